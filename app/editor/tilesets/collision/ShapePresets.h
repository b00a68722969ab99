#pragma once

#include "tilesets/collision/TileShapes.h"

#include <QIcon>
#include <QString>

namespace tileweld {

struct ShapePreset {
    QString id;
    QString text;
    std::vector<Vec2> outline; ///< In a tile of 1 by 1.

    /// On an isometric tileset it lies on the grid's diamond.
    TileShapes shapesFor(const Tileset& tileset, int tileId) const;
    QIcon icon() const;
};

/// The full tile comes first.
std::vector<ShapePreset> shapePresets();

} // namespace tileweld
