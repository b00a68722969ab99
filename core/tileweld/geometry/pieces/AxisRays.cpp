#include "tileweld/geometry/pieces/AxisRays.h"

#include "tileweld/geometry/Predicates.h"

#include <queue>
#include <set>

namespace tileweld {
namespace {

/// Orders downward segments that span a common row, and points of that row among them.
struct LeftToRight {
    using is_transparent = void; // NOLINT(readability-identifier-naming)

    bool operator()(const Segment& edge, Point point) const { return sideOf(edge, point) < 0; }
    bool operator()(Point point, const Segment& edge) const { return sideOf(edge, point) > 0; }
    bool operator()(const Segment& one, const Segment& other) const
    {
        return one.from.y >= other.from.y ? sideOf(other, one) > 0 : sideOf(one, other) < 0;
    }

    /// Positive on the side of lesser x.
    static int sideOf(const Segment& edge, Point point) { return orientation(edge.from, edge.to, point); }
    static int sideOf(const Segment& edge, const Segment& later)
    {
        const int side = sideOf(edge, later.from);
        return side != 0 ? side : sideOf(edge, later.to);
    }
};

std::optional<Point> doubledPointInRow(const Segment& edge, Coord y)
{
    const std::int64_t height = std::int64_t{edge.to.y} - edge.from.y;
    const std::int64_t scaled = (std::int64_t{edge.to.x} - edge.from.x) * (std::int64_t{y} - edge.from.y);
    if (scaled % height != 0) {
        return std::nullopt;
    }
    return Point{static_cast<Coord>(edge.from.x + scaled / height), y};
}

/// Answers level rays, which must come from the top down.
class RowSweep {
public:
    explicit RowSweep(std::vector<Segment> obstacles) : m_waiting(std::move(obstacles))
    {
        for (Segment& edge : m_waiting) {
            edge = {std::min(edge.from, edge.to), std::max(edge.from, edge.to)};
            m_ends.insert(m_ends.end(), {edge.from, edge.to});
        }
        std::ranges::stable_sort(m_ends, {}, &Point::key);
        std::ranges::stable_sort(m_waiting, std::greater(), [](const Segment& edge) { return edge.from.y; });
    }

    std::optional<Point> firstHit(Point origin, int direction)
    {
        moveToRow(origin.y);
        const Point* end = nextInRow(m_ends, std::ranges::equal_range(m_ends, origin), direction);
        const auto [first, last] = m_spanning.equal_range(origin);
        if (first != last) {
            return std::nullopt; // The ray starts in mid-edge, and may be on its far side.
        }
        const Segment* edge = nextInRow(m_spanning, std::pair{first, last}, direction);
        if (end != nullptr && end->y == origin.y &&
            (edge == nullptr || LeftToRight::sideOf(*edge, *end) * direction >= 0)) {
            return *end;
        }
        return edge != nullptr ? doubledPointInRow(*edge, origin.y) : std::nullopt;
    }

private:
    using Spanning = std::multiset<Segment, LeftToRight>;
    struct EndsLater {
        bool operator()(Spanning::iterator one, Spanning::iterator other) const
        {
            return one->to.y > other->to.y;
        }
    };

    template <typename Sorted, typename Range>
    static const typename Sorted::value_type* nextInRow(const Sorted& sorted, const Range& here,
                                                        int direction)
    {
        const auto [first, last] = here;
        if (direction > 0) {
            return last == sorted.end() ? nullptr : &*last;
        }
        return first == sorted.begin() ? nullptr : &*std::prev(first);
    }

    void moveToRow(Coord y)
    {
        for (; !m_leaving.empty() && m_leaving.top()->to.y <= y; m_leaving.pop()) {
            m_spanning.erase(m_leaving.top());
        }
        for (; !m_waiting.empty() && m_waiting.back().from.y < y; m_waiting.pop_back()) {
            if (m_waiting.back().to.y > y) {
                m_leaving.push(m_spanning.insert(m_waiting.back()));
            }
        }
    }

    std::vector<Segment> m_waiting; ///< The topmost last.
    std::vector<Point> m_ends;      ///< Sorted.
    Spanning m_spanning;            ///< Those that pass through the row without ending in it.
    std::priority_queue<Spanning::iterator, std::vector<Spanning::iterator>, EndsLater> m_leaving;
};

} // namespace

void castAxisRays(Axis axis, std::vector<AxisRay> rays, std::span<const Segment> obstacles)
{
    if (rays.empty()) {
        return;
    }
    const auto turned = [axis](Point point) { return axis == AlongX ? point : Point{point.y, point.x}; };
    std::vector<Segment> edges;
    edges.reserve(obstacles.size());
    for (const Segment& obstacle : obstacles) {
        edges.push_back({turned(obstacle.from), turned(obstacle.to)});
    }
    RowSweep sweep(std::move(edges));
    std::ranges::stable_sort(rays, {}, [&](const AxisRay& ray) { return turned(ray.origin).y; });
    for (const AxisRay& ray : rays) {
        const std::optional<Point> hit = sweep.firstHit(turned(ray.origin), ray.direction);
        *ray.hit = hit ? std::optional(turned(*hit)) : std::nullopt;
    }
}

} // namespace tileweld
