#pragma once

#include "tileweld/weld/PlacedTiles.h"
#include "tileweld/weld/merge/BucketLayout.h"
#include "tileweld/weld/merge/ContentPool.h"
#include <unordered_map>

namespace tileweld {

/// What one tile of one layer adds to the buckets, worked out once for cell (0, 0).
struct TileImprint {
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

    /// Under the per-tile method, an area's own edges.
    struct EdgesPart {
        int group;
        CellRect buckets;
        std::span<const Segment> edges; ///< From the corner of the first bucket.
    };

    std::vector<Part> parts;
    std::vector<EdgesPart> edges;
    std::vector<LinePart> lines;
    /// The shapes that have no parts, as they have a long edge or reach far. Relative to the cell's anchor.
    std::vector<ShapeEdges> looseShapes;
    int shapeCount = 0;
    Bounds bounds; ///< Relative to the cell's anchor.
};

/// What the layers of one merge share.
struct MergeContext {
    BucketLayout layout;
    Method method;
    std::shared_ptr<ContentPool> pool =
        std::make_shared<ContentPool>(layout.buckets(), layout.mostCrossings());
    GroupNames groups{};
};

/// The imprints of one layer, or of several whose tiles give the same shapes, made as the tiles are met.
class ImprintTable {
public:
    /// From any thread. The imprint stays in place.
    const TileImprint& imprintOf(Gid gid, const PlacedTiles& tiles, MergeContext& context, int worker);

    /// Around the parts of the imprints so far.
    const CellRect& reach() const { return m_reach; }

private:
    std::mutex m_mutex;
    std::unordered_map<Gid, TileImprint> m_imprints;
    CellRect m_reach;
};

} // namespace tileweld
