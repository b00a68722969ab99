#include "tileweld/weld/merge/DotMatrix.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {
namespace {

constexpr DotMask allDots = (1U << dotCount) - 1;

/// The dots of its bucket that a parcel covers or touches.
DotMask dotsTouchedBy(const Parcel& parcel)
{
    const Window& window = parcel.window;
    DotMask dots = 0;
    for (int dot = 0; dot < dotCount; ++dot) {
        const Point at = window.min + toLattice(dotPosition(dot, toPixels(window.max - window.min)));
        const auto touches = [at](const Segment& edge) {
            return windowAround(edge).contains(at) && orientation(edge.from, edge.to, at) == 0;
        };
        // The right and bottom sides belong to the next bucket, so ask just inside them.
        const auto inside = [](Coord coordinate, Coord end) {
            return coordinate == end ? end - 0x1p-20 : coordinate;
        };
        if (std::ranges::any_of(parcel.edges, touches) ||
            parcel.contains(window.min, inside(at.x, window.max.x), inside(at.y, window.max.y))) {
            dots |= 1U << dot;
        }
    }
    return dots;
}

/// For a chunk's cells and a ring of cells round them: the dots that each sets itself.
class OwnDots {
public:
    OwnDots(const Field& exact, Cell position)
    {
        std::unordered_map<const Parcel*, DotMask> known;
        for (int y = -1; y <= chunkSize; ++y) {
            const Chunk* chunk = nullptr;
            for (int x = -1; x <= chunkSize; ++x) {
                const int column = x & (chunkSize - 1);
                const int row = y & (chunkSize - 1);
                chunk = x < 0 || column == 0 ? &exact.chunkAt(position + chunkOf({x, y})) : chunk;
                DotMask& dots = m_dots[y + 1][x + 1];
                dots = chunk->isFull(column, row) ? allDots : 0;
                if (chunk->isPartial(column, row)) {
                    const auto [entry, isNew] = known.try_emplace(chunk->parcelAt(column, row));
                    dots = entry->second = isNew ? dotsTouchedBy(*entry->first) : entry->second;
                }
            }
        }
    }

    /// With the border dots that the cell's neighbours set.
    DotMask sharedAt(int x, int y) const
    {
        const auto withSides = [&](int row) {
            constexpr DotMask leftColumn = 0b001'001'001;
            const DotMask* own = &m_dots[row + 1][x + 1];
            return own[0] | (own[-1] >> 2 & leftColumn) | (own[1] & leftColumn) << 2;
        };
        return withSides(y) | withSides(y - 1) >> 6 | (withSides(y + 1) << 6 & allDots);
    }

private:
    std::array<std::array<DotMask, chunkSize + 2>, chunkSize + 2> m_dots{};
};

} // namespace

std::vector<DotMask> sharedDots(const Field& exact, const CellRect& cells)
{
    std::map<Cell, OwnDots> chunks;
    std::vector<DotMask> dots;
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            const Cell chunk = chunkOf({x, y});
            const OwnDots& own = chunks.try_emplace(chunk, exact, chunk).first->second;
            dots.push_back(own.sharedAt(x & (chunkSize - 1), y & (chunkSize - 1)));
        }
    }
    return dots;
}

DotMatrix::DotMatrix(const Grid& cells, const BucketGrid& grid, ContentPool& pool)
    : m_cells(cells.infinite ? grid.bucketsTouching({-HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL})
                             : cells.cells()),
      m_isInfinite(cells.infinite)
{
    for (DotMask dots = 0; dots <= allDots; ++dots) {
        Content content;
        for (const std::vector<Vec2>& ring : dotOutlines(dots, toPixels(grid.size))) {
            for (std::size_t index = 0; index < ring.size(); ++index) {
                content.edges.push_back({toLattice(ring[index]), toLattice(ring[(index + 1) % ring.size()])});
                content.cornerWinding += windingCrossing(content.edges.back(), {0, 0});
            }
        }
        m_parcels[dots] = &pool.intern(std::move(content), 0)->parcel;
    }
}

Field DotMatrix::refreshed(const Field& dotted, const Field& exact, const DirtyBuckets& dirty,
                           Progress* progress) const
{
    std::vector<ChunkSlot> refreshedSlots;
    for (const auto& [position, mask] : dirty.chunks()) {
        refreshedSlots.push_back({position});
    }
    const auto refresh = [&](std::size_t index, int) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(refreshedSlots.size()));
        refreshedSlots[index] = slotAt(exact, refreshedSlots[index].position);
    };
    constexpr std::size_t chunksWorthAThread = 9;
    parallelFor(refreshedSlots.size(), refresh, chunksWorthAThread);
    return dotted.with(refreshedSlots);
}

void DotMatrix::shrinkCovers(ShapeChanges& changes, const BucketGrid& grid) const
{
    const Bounds area =
        grid.boundsOf({m_cells.left - 2, m_cells.top - 2, m_cells.right + 2, m_cells.bottom + 2});
    if (m_isInfinite || !isWithinCoordinateLimit(area)) {
        return;
    }
    const Window window{toLattice(Vec2{area.left, area.top}), toLattice(Vec2{area.right, area.bottom})};
    const std::array<Point, 4> corners{
        window.min, {window.max.x, window.min.y}, window.max, {window.min.x, window.max.y}};
    for (LooseChange& change : changes.loose) {
        int winding = 0;
        const bool staysOutside = std::ranges::none_of(change.shape->edges, [&](const Segment& edge) {
            winding += windingCrossing(edge + change.offset, window.min);
            return meetsInterior(edge + change.offset, window.grown());
        });
        if (staysOutside && winding != 0) {
            ShapeEdges& cover = changes.objectShapes.emplace_back(1, *change.shape).front();
            cover.edges = solidEdges(corners);
            cover.box = window;
            change = {&cover, {0, 0}, change.count};
        }
    }
}

ChunkSlot DotMatrix::slotAt(const Field& exact, Cell position) const
{
    const OwnDots dots(exact, position);
    const auto chunk = std::make_shared<Chunk>();
    chunk->lines = exact.chunkAt(position).lines;
    for (int y = 0; y < chunkSize; ++y) {
        chunk->firstParcelOfRow[y] = static_cast<std::uint16_t>(chunk->parcels.size());
        for (int x = 0; x < chunkSize; ++x) {
            if (m_cells.contains(firstCellOf(position) + Cell{x, y})) {
                chunk->append({x, y}, *m_parcels[dots.sharedAt(x, y)]);
            }
        }
    }
    // A finite map's solid chunks are all stored, as a gap could not stop at the map's edge.
    return {position, m_isInfinite && exact.chunkAt(position + Cell{1, 0}).isFull(0, 0), chunk};
}

} // namespace tileweld
