#pragma once

#include "tileweld/grid/TileGrid.h"
#include "tileweld/model/Image.h"
#include "tileweld/model/LdtkLayer.h"
#include "tileweld/model/MapObject.h"

#include <variant>

namespace tileweld {

enum class CellEncoding { Csv, Xml, Base64, Base64Zlib, Base64Gzip, Base64Zstd };

struct TileLayer {
    TileGrid cells;
    CellEncoding encoding = CellEncoding::Csv; ///< In JSON, Csv is an array of numbers.

    bool operator==(const TileLayer&) const = default;
};

struct ObjectLayer {
    Shared<std::vector<Shared<MapObject>>> objects;
    std::string color;         ///< "#rrggbb", or empty.
    bool drawsByIndex = false; ///< Otherwise from the top down.

    bool operator==(const ObjectLayer&) const = default;
};

struct ImageLayer {
    Image image;
    bool repeatX = false;
    bool repeatY = false;

    bool operator==(const ImageLayer&) const = default;
};

struct Layer;

struct GroupLayer {
    std::vector<Layer> layers; ///< Bottom first.

    bool operator==(const GroupLayer& other) const;
};

struct Layer {
    int id = 0; ///< Positive and unique in its map, even where the file's is not.
    std::string name;
    std::string className;
    bool visible = true;
    bool locked = false;
    double opacity = 1;
    Vec2 offset; ///< Pixels.
    Vec2 parallax{1, 1};
    std::string tintColor; ///< "#rrggbb", "#aarrggbb", or empty.
    std::string blendMode; ///< Tiled's name for it; empty for normal.
    Properties properties;
    std::variant<TileLayer, ObjectLayer, ImageLayer, GroupLayer> content;
    Preserved preserved;
    std::optional<LdtkLayer> ldtk;

    /// Null if the layer is of another kind.
    template <typename Kind>
    const Kind* as() const
    {
        return std::get_if<Kind>(&content);
    }
    template <typename Kind>
    Kind* as()
    {
        return std::get_if<Kind>(&content);
    }

    bool operator==(const Layer&) const = default;
};

inline bool GroupLayer::operator==(const GroupLayer& other) const
{
    return layers == other.layers;
}

} // namespace tileweld
