#pragma once

#include "ContentPool.h"
#include "Lattice.h"

namespace tileweld {

/// What one tile of one layer adds to the buckets, worked out once for cell (0, 0).
struct TileStamp {
    struct Part {
        int group;
        Cell bucket;
        const Content* content;
    };
    struct LinePart {
        int group;
        Cell bucket; ///< One for each chunk that the line could come near.
        LineSegment line;
    };

    std::vector<Part> parts;
    std::vector<LinePart> lines;
    /// The shapes that have no parts, as they have a long edge or reach far. Relative to the cell's anchor.
    std::vector<ShapeEdges> looseShapes;
    int shapeCount = 0;
    Bounds bounds; ///< Relative to the cell's anchor.
};

/// What the layers of one merge share.
struct MergeContext {
    Lattice lattice;
    Method method;
    std::shared_ptr<ContentPool> pool = std::make_shared<ContentPool>(lattice.buckets());
    GroupNames groups{};
};

/// The stamps of one layer, made as its tiles are met.
class StampTable {
public:
    /// From any thread. The stamp stays in place.
    const TileStamp& stampOf(Gid gid, const LayerShapes& layer, MergeContext& context);

    /// Around the parts of the stamps so far.
    const CellRect& reach() const { return m_reach; }

private:
    std::mutex m_mutex;
    std::unordered_map<Gid, TileStamp> m_stamps;
    CellRect m_reach;
};

} // namespace tileweld
