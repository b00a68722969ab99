#pragma once

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/merge/Island.h"

#include <atomic>
#include <memory>
#include <mutex>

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

/// Under the per-tile method: the edges of a tile's shape, in some cells of a row.
struct TileEdges {
    std::span<const Segment> edges; ///< From the corner of `bucket` plus a column.
    Cell bucket;
    RowMask columns;
};

struct ChunkIslands;

/// One group's welded area in a square of buckets. It never changes once built.
struct Chunk {
    ChunkMask full{};
    ChunkMask partial{};
    std::array<std::uint16_t, chunkSize> firstParcelOfRow{};
    std::vector<const Parcel*> parcels; ///< Of the partial buckets, row by row.
    /// The parcels that long edges make unique, and their edges. The others live in the ContentPool.
    std::vector<Parcel> ownParcels;
    std::vector<Segment> ownEdges;
    std::vector<LineSegment> lines; ///< All that come near the chunk, whole and sorted.
    std::vector<TileEdges> tileEdges;
    std::shared_ptr<ChunkIslands> islands; ///< Null unless some come near. Nothing above includes them.

    /// The chunk with its islands in its parcels. The first to ask, from any thread, has it made.
    const Chunk& withIslands() const;
    std::span<const Island* const> nearIslands() const;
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

    /// The same for a parcel that will not last. The chunk is then of no use until it is finished.
    void appendCopy(Cell at, const Parcel& parcel)
    {
        append(at, parcel);
        if (!parcel.edges.empty()) {
            parcels.back() = nullptr;
            ownParcels.push_back(parcel);
            ownEdges.insert(ownEdges.end(), parcel.edges.begin(), parcel.edges.end());
        }
    }
    /// Points at the copies, which must not move from then on.
    void finish()
    {
        auto own = ownParcels.begin();
        const Segment* edges = ownEdges.data();
        for (auto parcel = parcels.begin(); own != ownParcels.end(); ++parcel) {
            if (*parcel == nullptr) {
                own->edges = {edges, own->edges.size()};
                edges += own->edges.size();
                *parcel = &*own++;
            }
        }
    }

    /// The chunk that is all solid, or all empty.
    static const Chunk& uniform(bool isSolid);
};

/// Tracing and drawing take islands whole. Only hit tests and queries need them by bucket.
struct ChunkIslands {
    std::vector<const Island*> all;
    BucketGrid grid;
    Cell position;
    std::once_flag once{};
    std::atomic<bool> isLaidOver = false;
    Chunk laidOver{};

    void layOver(const Chunk& mainland);
};

inline std::span<const Island* const> Chunk::nearIslands() const
{
    return islands ? std::span(islands->all) : std::span<const Island*>();
}

inline const Chunk& Chunk::withIslands() const
{
    if (!islands) {
        return *this;
    }
    if (!islands->isLaidOver.load(std::memory_order_acquire)) {
        islands->layOver(*this);
    }
    return islands->laidOver;
}

} // namespace tileweld
