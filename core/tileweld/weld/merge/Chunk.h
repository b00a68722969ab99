#pragma once

#include "tileweld/weld/bucket/Parcel.h"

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
    std::array<std::uint16_t, chunkSize> firstParcelOfRow{};
    std::vector<const Parcel*> parcels; ///< Of the partial buckets, row by row.
    /// The parcels that long edges make unique, by index in the chunk. The others live in the ContentPool.
    std::vector<std::pair<int, std::shared_ptr<const Parcel>>> ownParcels;
    std::vector<LineSegment> lines; ///< All that come near the chunk, whole and sorted.

    bool isFull(int x, int y) const { return (full[y] >> x & 1) != 0; }
    bool isPartial(int x, int y) const { return (partial[y] >> x & 1) != 0; }
    const Parcel* parcelAt(int x, int y) const
    {
        return parcels[firstParcelOfRow[y] + countColumns(partial[y] & ((RowMask{1} << x) - 1))];
    }

    /// While it is being built, in the order of the buckets.
    void append(Cell at, const Parcel& parcel)
    {
        if (!parcel.edges.empty()) {
            partial[at.y] |= RowMask{1} << at.x;
            parcels.push_back(&parcel);
        } else if (parcel.isCornerSolid) {
            full[at.y] |= RowMask{1} << at.x;
        }
    }

    /// The chunk that is all solid, or all empty.
    static const Chunk& uniform(bool isSolid);
};

} // namespace tileweld
