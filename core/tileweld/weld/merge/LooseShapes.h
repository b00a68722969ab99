#pragma once

#include "tileweld/weld/merge/DirtyBuckets.h"
#include "tileweld/weld/merge/LongEdges.h"
#include "tileweld/weld/merge/ShapeEdges.h"

#include <tuple>

namespace tileweld {

/// A value, and how many times it is there. Taking one away is adding it -1 times.
template <typename Value>
struct Counted {
    Value value;
    int count;

    const Value& key() const { return value; }
};

/// The loose shapes' share of one chunk. Each list is sorted.
struct LooseChunk {
    /// Counted too, in the room that its alignment leaves.
    struct Edge {
        int bucket; ///< Its index in the chunk.
        int count;
        Segment segment;
        LongEdge* longEdge; ///< Null unless it is long.

        auto key() const { return std::tuple(bucket, segment.from.key(), segment.to.key()); }
    };

    std::vector<Edge> edges;
    std::vector<Counted<int>> windingSteps; ///< By the bucket's index.
    std::vector<Counted<LineSegment>> lines;
    std::array<int, chunkSize> windingBefore{}; ///< By row: the sum of the steps left of the chunk.
    bool isSolidBeyond = false;                 ///< In a gap after it, where all rows agree.
    bool isSettled = true;

    /// What one row of buckets has of the first two lists.
    struct Row {
        std::span<const Edge> edges;
        std::span<const Counted<int>> steps;
        RowMask withEdges = 0;
        RowMask inside = 0; ///< By each bucket's top-left corner.
    };
    Row row(int y) const;
};

/// One group's shapes that are not imprinted: objects, and tiles with a long edge. They are filed edge by
/// edge, and their inside is only a running winding number, so each costs its perimeter.
class LooseShapes {
public:
    explicit LooseShapes(const BucketGrid& grid) : m_grid(grid) {}

    /// Adds a shape `count` times. Nothing else may be called until settle().
    void add(const ShapeEdges& shape, Point offset, int count);
    void add(std::span<const Segment> edges, Point offset, int count);
    /// Marks the chunks that changed, and in them the buckets whose edges came or went. Returns the chunks.
    std::vector<Cell> settle(DirtyBuckets& dirty);

    const LooseChunk* chunkAt(Cell position) const;
    /// Whether a shape covers a chunk that has no LooseChunk.
    bool coversGap(Cell position) const;
    /// The buckets of a chunk that a shape is in or near.
    ChunkMask takenIn(Cell position) const;
    bool hasLongEdges() const { return !m_longEdges.empty(); }

private:
    void countLongEdge(const Segment& edge, int count);
    void file(const Segment& edge, LongEdge* longEdge, int count);
    LooseChunk& unsettledChunk(Cell position);
    void sumWindings(int row);

    BucketGrid m_grid;
    std::map<Cell, LooseChunk> m_chunks;
    LongEdges m_longEdges;

    struct Unsettled {
        Cell position;
        LooseChunk* chunk;
        std::size_t edgeCount; ///< How many of its edges were there before.
    };
    std::vector<Unsettled> m_unsettled;
    std::pair<Cell, LooseChunk*> m_lastUsed{};
    std::vector<LongEdge*> m_pendingEdges;
};

} // namespace tileweld
