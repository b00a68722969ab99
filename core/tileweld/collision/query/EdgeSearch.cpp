#include "tileweld/collision/query/EdgeSearch.h"

#include "tileweld/collision/query/BucketOutline.h"
#include "tileweld/collision/query/Touching.h"

namespace tileweld {
namespace {

/// Takes in the buckets that a probe only touches, whatever the rounding.
constexpr double searchMargin = toPixels(4);

/// The buckets of a row that hold something and are not walled in by full ones.
RowMask columnsWithOutline(const Chunk& chunk, int y)
{
    const RowMask full = chunk.full[y];
    const RowMask walledIn =
        y == 0 || y == chunkSize - 1 ? 0 : full << 1 & full >> 1 & chunk.full[y - 1] & chunk.full[y + 1];
    return chunk.partial[y] | (full & ~walledIn);
}

} // namespace

void EdgeSearch::search(const CollisionGroup& group, OneWayRule oneWays, Vec2 heading)
{
    m_field = &group.field();
    m_oneWayRule = oneWays;
    m_direction = heading;
    narrowTo(partIn(wholePlane));

    const int step = m_direction.y < 0 ? -1 : 1;
    const CellRect chunks = chunksOf(m_buckets);
    for (std::optional<int> y =
             m_field->storedRowFrom(m_direction.y < 0 ? chunks.bottom - 1 : chunks.top, step);
         y && *y >= chunksOf(m_buckets).top && *y < chunksOf(m_buckets).bottom;
         y = m_field->storedRowFrom(*y + step, step)) {
        searchRow(*y);
    }
}

void EdgeSearch::narrowTo(const Bounds& area)
{
    m_buckets = {};
    if (const Bounds near = overlapOf(area, wholePlane); !near.isEmpty()) {
        const Bounds searched = grown(near, searchMargin);
        m_area = {toLattice({searched.left, searched.top}), toLattice({searched.right, searched.bottom})};
        m_buckets = m_field->grid().bucketsTouching(searched);
    }
}

CellRect EdgeSearch::bucketsUnderProbe(const CellRect& buckets) const
{
    const CellRect wanted = buckets.intersected(m_buckets);
    if (wanted.isEmpty()) {
        return {};
    }
    // Asking the probe would cost more than looking at so few.
    constexpr int fewBuckets = 3;
    if (wanted.width() <= fewBuckets && wanted.height() <= fewBuckets) {
        return wanted;
    }
    const Bounds part = partIn(grown(m_field->grid().boundsOf(wanted), searchMargin));
    return part.isEmpty() ? CellRect{}
                          : m_field->grid().bucketsTouching(grown(part, searchMargin)).intersected(wanted);
}

bool EdgeSearch::isStoppedByOneWay(const Segment& line) const
{
    return m_oneWayRule == OneWayRule::Hit ||
           (m_oneWayRule == OneWayRule::FromAbove && dotProduct(outwardNormal(line), m_direction) < 0);
}

void EdgeSearch::searchRow(int y)
{
    const CellRect chunks =
        chunksOf(bucketsUnderProbe({m_buckets.left, y * chunkSize, m_buckets.right, (y + 1) * chunkSize}));
    const std::span<const ChunkSlot> stored = m_field->row(y, chunks.left, chunks.right);
    for (std::size_t index = 0; index < stored.size(); ++index) {
        const ChunkSlot& slot = stored[m_direction.x < 0 ? stored.size() - 1 - index : index];
        if (!chunksOf(m_buckets).contains(slot.position)) {
            return;
        }
        searchChunk(slot.position, slot.chunk->withIslands());
    }
}

void EdgeSearch::searchChunk(Cell position, const Chunk& chunk)
{
    const CellRect buckets = bucketsUnderProbe(cellsOfChunk(position));
    if (buckets.isEmpty()) {
        return;
    }
    const Cell first = firstCellOf(position);
    const std::function<void(const Segment&)> meetOutline = [this](const Segment& edge) { meet({edge}); };
    for (int index = 0; index < buckets.height(); ++index) {
        const int y = m_direction.y < 0 ? buckets.bottom - 1 - index : buckets.top + index;
        RowMask columns = columnsWithOutline(chunk, y - first.y) &
                          columnsMask(buckets.left - first.x, buckets.right - first.x);
        if (columns != 0) {
            const CellRect row = bucketsUnderProbe({buckets.left, y, buckets.right, y + 1});
            columns &= columnsMask(row.left - first.x, row.right - first.x);
        }
        while (columns != 0) {
            const int x =
                m_direction.x < 0 ? chunkSize - 1 - std::countl_zero(columns) : std::countr_zero(columns);
            columns ^= RowMask{1} << x;
            if (m_buckets.contains({first.x + x, y})) {
                forEachOutlinePart(*m_field, chunk, {first.x + x, y}, m_area, meetOutline);
            }
        }
    }
    for (const LineSegment& line : chunk.lines) {
        if (line.kind != LineKind::ShapeEdge && !m_buckets.isEmpty() &&
            m_area.contains(windowAround(line.segment).clamp(m_area.min)) &&
            (line.kind == LineKind::Open || isStoppedByOneWay(line.segment))) {
            meet({line.segment, line.kind == LineKind::Open ? Surface::OpenLine : Surface::OneWayLine});
        }
    }
}

} // namespace tileweld
