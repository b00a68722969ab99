#pragma once

#include "tileweld/edit/shapes/TileShapes.h"

#include <QIcon>
#include <QString>

namespace tileweld {

struct ShapePreset {
    QString id;
    QString text;
    std::vector<Vec2> outline; ///< In a tile of 1 by 1.

    /// On an isometric tileset or map it lies on the cell's diamond.
    TileShapes shapesFor(const Tileset& tileset, int tileId, const Grid& grid = {}) const;
    QIcon icon() const;
};

/// The full tile comes first.
std::vector<ShapePreset> shapePresets();

} // namespace tileweld
