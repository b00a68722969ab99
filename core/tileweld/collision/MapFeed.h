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

    /// Feeds what has changed since. False, and of no more use, if a tile or object that is still there may
    /// now give other shapes. A level may lose all its layers, and get them back.
    bool advance(const MapDiff& changes, Progress* progress);

    ShapeMerge& merge() { return m_merge; }

private:
    struct FedLayer {
        LayerShapes shapes;
        std::size_t number = 0; ///< Of a tile layer, in the merge.
    };
    /// The map itself, or one of its levels.
    struct FedLevel {
        Shared<Map> map;
        std::vector<FedLayer> layers; ///< They point into `map`.
        /// It has lost all its layers since. They are kept, so that its return reuses their imprints.
        bool isAway = false;
    };

    bool advanceLevel(FedLevel& level, const MapDiff& changes, Progress* progress);
    void addLayer(FedLevel& level, LayerShapes shapes, Progress* progress);
    /// Adds (`count` 1) or takes away (-1) all of it.
    void feedWhole(const FedLayer& layer, int count, Progress* progress,
                   std::optional<std::size_t> alike = {});
    void feedBorder(Progress* progress);

    Shared<Map> m_map;
    std::vector<FedLevel> m_levels; ///< Its own layers come first.
    std::size_t m_tileLayerCount = 0;
    std::vector<Shape> m_border;
    ShapeMerge m_merge;
};

} // namespace tileweld
