#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// All that the tiles of one LDtk layer follow from. It points into the map.
struct AutoLayer {
    /// Nothing if the layer has no rules to run: it is of another kind, or lacks its source or its tileset.
    static std::optional<AutoLayer> of(const Map& map, const Layer& layer);

    const LdtkLayer* layer = nullptr;
    const LdtkLayer* source = nullptr;
    const LdtkLayer* killer = nullptr; ///< May be null.
    const LdtkTileset* tileset = nullptr;
    std::vector<const AutoRule*> rules; ///< Those that run in this level, the first first.

    /// Whether the same values would give the same tiles.
    bool drawsAlike(const AutoLayer& other) const;
    /// How many cells away a changed value can change a tile.
    int reach() const;
    /// Puts what the rules draw for the cells of `areas` in place of what `tiles` has there. It matches 64
    /// cells at a time, on all cores. Throws Cancelled, or Error past the limit.
    void draw(std::span<const CellRect> areas, TileStacks& tiles, Progress* progress = nullptr) const;
    /// The same for the cells in which they may draw something else than `old`, this layer as it was.
    void drawChanges(const std::optional<AutoLayer>& old, TileStacks& tiles,
                     Progress* progress = nullptr) const;
};

/// Whether the rules of that group run on that layer of the level.
bool runsIn(const RuleGroup& group, const Map& map, const LdtkLayer& layer);

} // namespace tileweld
