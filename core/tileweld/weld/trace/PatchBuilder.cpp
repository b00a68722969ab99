#include "tileweld/weld/trace/PatchBuilder.h"

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/trace/ChunkScanner.h"
#include "tileweld/weld/trace/Sketcher.h"

#include <utility>

namespace tileweld {
namespace {

template <typename Value>
void keepDistinct(std::vector<Value>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

Trapezoid rectangle(const Bounds& bounds)
{
    return {bounds.top, bounds.bottom, bounds.left, bounds.right, bounds.left, bounds.right};
}

class PatchBuilder {
public:
    PatchBuilder(const Field& field, const CellRect& buckets, bool isUnmerged)
        : m_field(&field), m_buckets(buckets), m_isUnmerged(isUnmerged),
          m_cache(field.grid(), JunctionDetail::Border)
    {
    }

    Patch build()
    {
        const CellRect chunks = chunksOf(m_buckets);
        reserve();
        for (const int y : m_field->rowsWithJunctions(chunks.top, chunks.bottom)) {
            int gapStart = chunks.left;
            for (const int x : columnsWithJunctions(*m_field, y, chunks.left, chunks.right)) {
                fillGap(y, gapStart, x);
                addChunk({x, y});
                gapStart = x + 1;
            }
            fillGap(y, gapStart, chunks.right);
        }
        keepDistinct(m_longEdges);
        m_patch.edges.insert(m_patch.edges.end(), m_longEdges.begin(), m_longEdges.end());
        if (m_isUnmerged) {
            std::ranges::transform(m_patch.edges, std::back_inserter(m_patch.vertices), &Segment::from);
        }
        keepDistinct(m_patch.lines);
        keepDistinct(m_patch.oneWayLines);
        return std::move(m_patch);
    }

private:
    /// Growing by steps would copy a crowded patch twice over.
    void reserve()
    {
        constexpr std::size_t samples = 32;
        std::size_t edges = 0;
        const CellRect chunks = chunksOf(m_buckets);
        for (const int row : m_field->storedRows(chunks.top, chunks.bottom)) {
            for (const ChunkSlot& slot : m_field->row(row, chunks.left, chunks.right)) {
                const CellRect part = cellsOfChunk(slot.position).intersected(m_buckets);
                const std::vector<const Parcel*>& parcels = slot.chunk->parcels;
                const std::size_t stride = parcels.size() / samples + 1;
                std::size_t sampled = 0;
                for (std::size_t index = 0; index < parcels.size(); index += stride) {
                    sampled += parcels[index]->edges.size();
                }
                edges += sampled * stride * part.width() * part.height() / chunkSize / chunkSize;
            }
        }
        edges += edges / 4;
        m_patch.fill.reserve(2 * edges);
        m_patch.edges.reserve(edges);
        m_patch.vertices.reserve(edges);
    }

    void fillGap(int y, int left, int right)
    {
        if (left < right && m_field->mainlandAt({left, y}).isFull(0, 0)) {
            fill(cellsOfChunk({left, y}).united(cellsOfChunk({right - 1, y})).intersected(m_buckets));
        }
    }

    void fill(const CellRect& buckets)
    {
        m_patch.fill.push_back(rectangle(m_field->grid().boundsOf(buckets)));
    }

    void addChunk(Cell position)
    {
        const Chunk& chunk = m_field->mainlandAt(position);
        ChunkScanner scanner(*m_field, position);
        const Cell first = firstCellOf(position);
        const RowMask columns = columnsMask(m_buckets.left - first.x, m_buckets.right - first.x);
        const int endRow = std::min(chunkSize, m_buckets.bottom - first.y);
        const int firstRow = std::max(0, m_buckets.top - first.y);
        int firstEqualRow = firstRow;
        for (int y = firstRow; y < endRow; ++y) {
            if (y + 1 == endRow || chunk.full[y + 1] != chunk.full[y]) {
                fillRuns(chunk.full[y] & columns, first.x, first.y + std::exchange(firstEqualRow, y + 1),
                         first.y + y + 1);
            }
            forEachColumn(chunk.partial[y] & columns,
                          [&](int x) { addParcel(*chunk.parcelAt(x, y), first + Cell{x, y}); });
            if (m_isUnmerged) {
                continue;
            }
            scanner.moveTo(y, y > firstRow, m_cache);
            scanner.forEachJunction<false>(
                scanner.withEdges() & columns, m_cache,
                [&](int x, const Junction& junction) { addJunction(junction, first + Cell{x, y}); });
        }
        m_cache.trim();
        addLines(chunk);
        for (const Island* island : chunk.nearIslands()) {
            const CellRect shown = island->buckets.intersected(m_buckets);
            if (!shown.isEmpty() && chunkOf({shown.left, shown.top}) == position) {
                addIsland(*island);
            }
        }
    }

    void addLines(const Chunk& chunk)
    {
        const Bounds area = m_field->grid().boundsOf(m_buckets);
        const std::array lists{&m_patch.lines, &m_patch.oneWayLines, &m_longEdges};
        const auto add = [&](const Segment& segment, LineKind kind) {
            if (boundsBetween(toPixels(segment.from), toPixels(segment.to)).touches(area)) {
                lists[static_cast<std::size_t>(kind)]->push_back(segment);
            }
        };
        for (const LineSegment& line : chunk.lines) {
            add(line.segment, line.kind);
        }
        for (const TileEdges& tiles : chunk.tileEdges) {
            forEachColumn(tiles.columns, [&](int x) {
                for (const Segment& edge : tiles.edges) {
                    add(edge + m_field->grid().originOf(tiles.bucket + Cell{x, 0}), LineKind::ShapeEdge);
                }
            });
        }
    }

    void fillRuns(RowMask columns, int left, int top, int bottom)
    {
        while (columns != 0) {
            const int start = std::countr_zero(columns);
            const int end = start + std::countr_one(columns >> start);
            fill({left + start, top, left + end, bottom});
            columns &= ~columnsMask(start, end);
        }
    }

    void addFill(std::span<const Trapezoid> parts, Point corner)
    {
        const auto [x, y] = toPixels(corner);
        for (const Trapezoid& part : parts) {
            m_patch.fill.push_back({part.top + y, part.bottom + y, part.topLeft + x, part.topRight + x,
                                    part.bottomLeft + x, part.bottomRight + x});
        }
    }

    void addParcel(const Parcel& parcel, Cell bucket)
    {
        const Point corner = m_field->grid().originOf(bucket);
        const Sketch& sketch = m_sketcher.sketchOf(parcel);
        addFill(sketch.fill, corner);
        if (m_isUnmerged) {
            return;
        }
        for (const Point vertex : sketch.innerVertices) {
            m_patch.vertices.push_back(vertex + corner);
        }
        for (const Segment& edge : parcel.edges) {
            const bool isInside = parcel.window.contains(edge.from) && parcel.window.contains(edge.to);
            (isInside ? m_patch.edges : m_longEdges).push_back(edge + (corner - parcel.window.min));
        }
    }

    void addIsland(const Island& island)
    {
        const BucketGrid& grid = m_field->grid();
        const std::size_t first = m_patch.edges.size();
        for (const Island::Shore& shore : island.shores) {
            m_patch.vertices.insert(m_patch.vertices.end(), shore.vertices.begin(), shore.vertices.end());
            addShore(shore);
        }
        const CellRect& buckets = island.buckets;
        const Window window{grid.originOf({buckets.left, buckets.top}),
                            grid.originOf({buckets.right, buckets.bottom})};
        addFill(m_sketcher.fillOf({window, std::span(m_patch.edges).subspan(first)}), window.min);
    }

    /// In the parts that it would have on the mainland, so that chains do not depend on the order of edits.
    /// There a run along a bucket's side has no points but vertices, and each border cuts it.
    void addShore(const Island::Shore& shore)
    {
        const Point size = m_field->grid().size;
        Point last = shore.points[0];
        Ring vertices = shore.vertices.subspan(1);
        for (const Point point : shore.points.subspan(1)) {
            if (!vertices.empty() && point == vertices[0]) {
                vertices = vertices.subspan(1);
            } else if ((point.x == last.x && point.x % size.x == 0) ||
                       (point.y == last.y && point.y % size.y == 0)) {
                continue;
            }
            addShoreEdge({std::exchange(last, point), point});
        }
        addShoreEdge({last, shore.points[0]});
    }

    void addShoreEdge(Segment edge)
    {
        const BucketGrid& grid = m_field->grid();
        while (!isSlanted(edge) && edge.from != edge.to) {
            const Point back{edge.to.x < edge.from.x ? 1 : 0, edge.to.y < edge.from.y ? 1 : 0};
            const Point end = grid.windowOf(grid.bucketAt(edge.from - back)).clamp(edge.to);
            m_patch.edges.push_back({std::exchange(edge.from, end), end});
        }
        if (edge.from != edge.to) {
            m_patch.edges.push_back(edge);
        }
    }

    void addJunction(const Junction& junction, Cell bucket)
    {
        const Window window = m_field->grid().windowOf(bucket);
        for (const Junction::Node& node : junction.nodes) {
            if (node.kind != Junction::straight) {
                m_patch.vertices.push_back(node.at + window.min);
            }
        }
        for (const Junction::Edge& part : junction.edges) {
            m_patch.edges.push_back(part.segment + (window.min - junction.frame));
        }
    }

    const Field* m_field;
    CellRect m_buckets;
    bool m_isUnmerged;
    JunctionCache m_cache;
    Sketcher m_sketcher;
    std::vector<Segment> m_longEdges; ///< Each bucket that one passes through lists it.
    Patch m_patch;
};

} // namespace

Patch buildPatch(const Field& field, const CellRect& buckets, bool isUnmerged)
{
    return PatchBuilder(field, buckets, isUnmerged).build();
}

std::vector<Coverage> buildCoverage(const Field& field, const CellRect& buckets)
{
    std::vector<Coverage> coverage(
        buckets.isEmpty() ? 0 : static_cast<std::size_t>(buckets.width()) * buckets.height());
    const auto at = [&](Cell bucket) {
        return &coverage[static_cast<std::size_t>(bucket.y - buckets.top) * buckets.width() +
                         (bucket.x - buckets.left)];
    };
    const CellRect chunks = chunksOf(buckets);
    for (int chunkY = chunks.top; chunkY < chunks.bottom; ++chunkY) {
        for (int chunkX = chunks.left; chunkX < chunks.right; ++chunkX) {
            const Chunk& chunk = field.chunkAt({chunkX, chunkY});
            const CellRect part = cellsOfChunk({chunkX, chunkY}).intersected(buckets);
            for (int y = part.top; y < part.bottom; ++y) {
                const RowMask full = chunk.full[y & (chunkSize - 1)] >> (part.left & (chunkSize - 1));
                const RowMask partial = chunk.partial[y & (chunkSize - 1)] >> (part.left & (chunkSize - 1));
                Coverage* row = at({part.left, y});
                for (int x = 0; (full | partial) != 0 && x < part.width(); ++x) {
                    row[x] =
                        static_cast<Coverage>((full >> x & 1) * static_cast<RowMask>(Coverage::Full) +
                                              (partial >> x & 1) * static_cast<RowMask>(Coverage::Partial));
                }
            }
            for (const LineSegment& line : chunk.lines) {
                if (line.kind == LineKind::ShapeEdge) {
                    continue;
                }
                field.grid().forEachBucketNear(line.segment, [&](Cell bucket) {
                    if (part.contains(bucket)) {
                        *at(bucket) = std::max(*at(bucket), Coverage::Partial);
                    }
                });
            }
        }
    }
    return coverage;
}

} // namespace tileweld
