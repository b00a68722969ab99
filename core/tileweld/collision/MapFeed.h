#pragma once

#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/model/MapDiff.h"
#include "tileweld/weld/merge/ShapeMerge.h"

namespace tileweld {

/// Turns a map, and then the changes to it, into placed shapes for a merge of its own.
class MapFeed {
public:
    /// Feeds the whole map.
    MapFeed(Shared<Map> map, int scale, Progress* progress);

    /// Feeds what has changed since. False, with nothing fed, if a tile or object that is still there may now
    /// give other shapes.
    bool advance(const MapDiff& changes, Progress* progress);

    ShapeMerge& merge() { return m_merge; }

private:
    void feedTiles(std::size_t index, std::span<const CellRect> areas, Progress* progress);
    void feedBorder(Progress* progress);

    Shared<Map> m_map;
    std::vector<LayerShapes> m_layers; ///< They point into the map. Its own come before its levels'.
    std::vector<Shape> m_border;
    ShapeMerge m_merge;
};

} // namespace tileweld
