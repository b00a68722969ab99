#pragma once

#include "bucket/Piece.h"

#include <memory>

namespace tileweld {

enum class LineKind : std::uint8_t {
    Open,
    OneWay,
    ShapeEdge, ///< Of an area, kept only so that the per-tile method can be drawn.
};

/// One segment of a line.
struct LineSegment {
    Segment segment;
    LineKind kind = LineKind::Open;
    /// 0 where the line ends. Otherwise it tells this bend from another line's at the same point.
    std::uint64_t fromJoint = 0;
    std::uint64_t toJoint = 0;

    auto operator<=>(const LineSegment&) const = default;
};

/// One group's welded area in a square of buckets. It never changes once built.
struct Chunk {
    ChunkMask full{};
    ChunkMask partial{};
    std::array<std::uint16_t, chunkSize> firstPieceOfRow{};
    std::vector<const Piece*> pieces; ///< Of the partial buckets, row by row.
    /// The pieces that long edges make unique, by index in the chunk. The others live in the ContentPool.
    std::vector<std::pair<int, std::shared_ptr<const Piece>>> ownPieces;
    std::vector<LineSegment> lines; ///< All that come near the chunk, whole and sorted.

    bool isFull(int x, int y) const { return (full[y] >> x & 1) != 0; }
    bool isPartial(int x, int y) const { return (partial[y] >> x & 1) != 0; }
    const Piece* pieceAt(int x, int y) const
    {
        return pieces[firstPieceOfRow[y] + countColumns(partial[y] & ((RowMask{1} << x) - 1))];
    }

    /// While it is being built, in the order of the buckets.
    void append(Cell at, const Piece& piece)
    {
        if (!piece.edges.empty()) {
            partial[at.y] |= RowMask{1} << at.x;
            pieces.push_back(&piece);
        } else if (piece.isCornerSolid) {
            full[at.y] |= RowMask{1} << at.x;
        }
    }

    /// The chunk that is all solid, or all empty.
    static const Chunk& uniform(bool isSolid);
};

} // namespace tileweld
