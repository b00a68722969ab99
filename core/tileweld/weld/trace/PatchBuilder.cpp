#include "tileweld/weld/trace/PatchBuilder.h"

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/trace/ChunkScanner.h"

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

/// The solid part of a parcel, in pixels from its bucket's corner.
std::vector<Trapezoid> trapezoidsOf(const Parcel& parcel)
{
    const Vec2 corner = toPixels(parcel.window.min);
    const Vec2 size = toPixels(parcel.window.max) - corner;
    struct Slope {
        Vec2 from;
        Vec2 to;
        double xAt(double y) const { return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); }
    };
    std::vector<Slope> slopes;
    std::vector<double> heights{0, size.y};
    for (const Segment& edge : parcel.edges) {
        const Slope slope{toPixels(edge.from) - corner, toPixels(edge.to) - corner};
        slopes.push_back(slope);
        for (const Vec2 end : {slope.from, slope.to}) {
            const double x = std::clamp(end.x, 0.0, size.x);
            const Slope transposed{{slope.from.y, slope.from.x}, {slope.to.y, slope.to.x}};
            heights.push_back(std::clamp(x == end.x ? end.y : transposed.xAt(x), 0.0, size.y));
        }
    }
    keepDistinct(heights);

    std::vector<Trapezoid> trapezoids;
    std::vector<std::pair<double, double>> cuts; // At the slab's top and bottom.
    for (std::size_t index = 1; index < heights.size(); ++index) {
        const double top = heights[index - 1];
        const double bottom = heights[index];
        const double middle = (top + bottom) / 2;
        cuts.clear();
        for (const Slope& slope : slopes) {
            if ((slope.from.y > middle) != (slope.to.y > middle) && slope.xAt(middle) > 0 &&
                slope.xAt(middle) < size.x) {
                cuts.emplace_back(slope.xAt(top), slope.xAt(bottom));
            }
        }
        std::ranges::sort(cuts, {}, [](const auto& cut) { return cut.first + cut.second; });
        if (parcel.contains(parcel.window.min, parcel.window.min.x, (corner.y + middle) * unitsPerPixel)) {
            cuts.insert(cuts.begin(), {0, 0});
        }
        cuts.emplace_back(size.x, size.x);
        for (std::size_t cut = 1; cut < cuts.size(); cut += 2) {
            trapezoids.push_back(
                {top, bottom, cuts[cut - 1].first, cuts[cut].first, cuts[cut - 1].second, cuts[cut].second});
        }
    }
    return trapezoids;
}

class PatchBuilder {
public:
    PatchBuilder(const Field& field, const CellRect& buckets, bool isUnmerged)
        : m_field(&field), m_buckets(buckets), m_isUnmerged(isUnmerged), m_cache(field.grid())
    {
    }

    Patch build()
    {
        const CellRect chunks = chunksOf(m_buckets);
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
    void fillGap(int y, int left, int right)
    {
        if (left < right && m_field->chunkAt({left, y}).isFull(0, 0)) {
            fill(cellsOfChunk({left, y}).united(cellsOfChunk({right - 1, y})).intersected(m_buckets));
        }
    }

    void fill(const CellRect& buckets)
    {
        m_patch.fill.push_back(rectangle(m_field->grid().boundsOf(buckets)));
    }

    void addChunk(Cell position)
    {
        const Chunk& chunk = m_field->chunkAt(position);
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
                          [&](int x) { fillParcel(*chunk.parcelAt(x, y), first + Cell{x, y}); });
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
    }

    void addLines(const Chunk& chunk)
    {
        const Bounds area = m_field->grid().boundsOf(m_buckets);
        const std::array lists{&m_patch.lines, &m_patch.oneWayLines, &m_longEdges};
        for (const LineSegment& line : chunk.lines) {
            if (boundsOf(std::array{line.segment.from, line.segment.to}).touches(area)) {
                lists[static_cast<std::size_t>(line.kind)]->push_back(line.segment);
            }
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

    void fillParcel(const Parcel& parcel, Cell bucket)
    {
        const auto [x, y] = toPixels(m_field->grid().originOf(bucket));
        const auto cut = [&] {
            return m_arena.add<std::span<const Trapezoid>>(m_arena.copy(trapezoidsOf(parcel)));
        };
        for (const Trapezoid& part : m_trapezoids.find({&parcel}, cut)) {
            m_patch.fill.push_back({part.top + y, part.bottom + y, part.topLeft + x, part.topRight + x,
                                    part.bottomLeft + x, part.bottomRight + x});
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
            const Segment edge = part.segment + (window.min - junction.frame);
            (window.contains(edge.from) && window.contains(edge.to) ? m_patch.edges : m_longEdges)
                .push_back(edge);
        }
    }

    const Field* m_field;
    CellRect m_buckets;
    bool m_isUnmerged;
    JunctionCache m_cache;
    Arena m_arena;
    Interner<ParcelKey, std::span<const Trapezoid>> m_trapezoids;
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
