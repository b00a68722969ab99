#pragma once

#include "tileweld/grid/TileGrid.h"
#include "tileweld/model/LdtkProject.h"
#include "tileweld/model/TileStacks.h"

namespace tileweld {

struct Layer;

/// An LDtk layer as plain ones, on the map's own grid: a layer for each value, one for each height of its
/// stacks, and objects for what no cell can hold. They follow from it, so they take no part in comparisons.
struct LayerParts {
    /// Each layer has this many ids for its parts, all negative.
    static constexpr int idsPerLayer = 4096;

    std::vector<Layer> layers;
    Gid firstValueGid = 0; ///< Of its values' swatches, in the order of their definition.
    Gid firstTileGid = 0;  ///< Of its tileset; 0 if that has no picture.

    bool operator==(const LayerParts& /*other*/) const { return true; }
};

/// What a layer of an LDtk level holds. The cells of its TileLayer, which the tools paint, mirror the values
/// or the top of each stack.
struct LdtkLayer {
    Shared<LayerDefinition> definition;
    std::string iid;
    Cell size;   ///< In its own cells.
    Vec2 offset; ///< Pixels, on top of its definition's.
    int seed = 0;
    std::vector<int> optionalGroups; ///< The uids of those that are switched on here.
    int tilesetOverride = noUid;
    TileGrid values;
    TileStacks tiles; ///< Placed by hand, or by rules.
    LayerParts parts;

    LayerDefinition::Kind kind() const { return definition->kind; }
    int tileset() const { return tilesetOverride != noUid ? tilesetOverride : definition->tileset; }
    CellRect cells() const { return {0, 0, size.x, size.y}; }

    bool operator==(const LdtkLayer&) const = default;
};

} // namespace tileweld
