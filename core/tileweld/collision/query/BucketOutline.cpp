#include "tileweld/collision/query/BucketOutline.h"

namespace tileweld {
namespace {

/// One bucket of a group, in map space.
class PlacedBucket {
public:
    PlacedBucket(const BucketGrid& grid, const Chunk& chunk, Cell bucket) : m_window(grid.windowOf(bucket))
    {
        const Cell at = bucket - firstCellOf(chunkOf(bucket));
        m_isFull = chunk.isFull(at.x, at.y);
        if (chunk.isPartial(at.x, at.y)) {
            m_parcel = chunk.parcelAt(at.x, at.y);
            m_edges = m_parcel->edges;
            m_shift = m_window.min - m_parcel->window.min;
        }
    }

    const Window& window() const { return m_window; }
    bool isFull() const { return m_isFull; }

    template <typename Visit>
    void forEachEdge(const Visit& visit) const
    {
        for (const Segment& edge : m_edges) {
            visit(edge + m_shift);
        }
    }

    /// Whether it is solid just inside a point of its border. Nothing if an edge crosses the border there.
    std::optional<bool> isSolidAt(double x, double y) const
    {
        if (m_parcel == nullptr) {
            return m_isFull;
        }
        // As Parcel::contains, whose rule would put the bottom side in the next bucket.
        const double level = y == m_window.max.y ? y - 0.5 : y;
        const auto hasVertical = [&](Point end) { return end.x >= m_window.max.x && end.y <= level; };
        bool isInside = m_parcel->parity;
        bool isCrossed = false;
        forEachEdge([&](const Segment& edge) {
            isInside ^= hasVertical(edge.from) != hasVertical(edge.to);
            if (const auto [top, bottom] = std::minmax(edge.from, edge.to);
                top.y <= level && level < bottom.y) {
                const int side = orientation(top, bottom, x, y);
                isInside ^= side > 0;
                isCrossed |= side == 0;
            }
        });
        return isCrossed ? std::nullopt : std::optional(isInside);
    }

private:
    Window m_window;
    bool m_isFull = false;
    const Parcel* m_parcel = nullptr;
    std::span<const Segment> m_edges;
    Point m_shift{};
};

/// The outline starts and ends only at a corner of the bucket or at an end of an edge: an edge that merely
/// crosses the side changes both buckets alike.
void forEachOpenPart(const Segment& side, const PlacedBucket& own, const PlacedBucket& beyond,
                     const std::function<void(const Segment&)>& visit)
{
    const Window span = windowAround(side);
    for (Point start = span.min; start != span.max;) {
        Point end = span.max;
        const auto stopAtEnds = [&](const Segment& edge) {
            for (const Point point : {edge.from, edge.to}) {
                end = span.contains(point) && start < point ? std::min(end, point) : end;
            }
        };
        own.forEachEdge(stopAtEnds);
        beyond.forEachEdge(stopAtEnds);
        const double x = (static_cast<double>(start.x) + end.x) / 2;
        const double y = (static_cast<double>(start.y) + end.y) / 2;
        if (own.isSolidAt(x, y) == true && beyond.isSolidAt(x, y) == false) {
            visit(side.from < side.to ? Segment{start, end} : Segment{end, start});
        }
        start = end;
    }
}

} // namespace

void forEachOutlinePart(const Field& field, const Chunk& chunk, Cell bucket, const Window& area,
                        const std::function<void(const Segment&)>& visit)
{
    const PlacedBucket own(field.grid(), chunk, bucket);
    own.forEachEdge(visit);

    const auto [min, max] = own.window();
    const std::array<Point, 4> corners{min, {max.x, min.y}, max, {min.x, max.y}};
    constexpr std::array<Cell, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Segment side{corners[index], corners[(index + 1) % corners.size()]};
        if (!area.contains(windowAround(side).clamp(area.min))) {
            continue;
        }
        const Cell next = bucket + steps[index];
        const PlacedBucket beyond(
            field.grid(), chunkOf(next) == chunkOf(bucket) ? chunk : field.chunkAt(chunkOf(next)), next);
        if (!beyond.isFull()) {
            forEachOpenPart(side, own, beyond, visit);
        }
    }
}

} // namespace tileweld
