#include "tileweld/geometry/pieces/Simplify.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/PointTree.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <queue>
#include <utility>

namespace tileweld {
namespace {

/// Removes vertices from rings and lines one at a time, the least missed first. A vertex may go only if the
/// triangle that it spans with its neighbours holds no other, which is what keeps the topology.
class Simplifier {
public:
    explicit Simplifier(double tolerancePx) : m_tolerance(tolerancePx * unitsPerPixel) {}

    void addContour(std::span<const Point> points, bool isRing)
    {
        const auto first = static_cast<std::uint32_t>(m_points.size());
        const auto size = static_cast<std::uint32_t>(points.size());
        const std::uint32_t fewest = isRing ? 3 : points.front() == points.back() ? 4 : 2;
        for (std::uint32_t index = 0; index < size; ++index) {
            m_nodes.push_back({.previous = first + (index + size - 1) % size,
                               .next = first + (index + 1) % size,
                               .contour = static_cast<std::uint32_t>(m_contours.size()),
                               .isFixed = !isRing && (index == 0 || index + 1 == size)});
        }
        m_contours.push_back({first, size, size - std::min(size, fewest)});
        m_points.insert(m_points.end(), points.begin(), points.end());
    }

    void run(Progress* progress)
    {
        fixTouchingPoints();
        const PointTree tree(m_points);
        std::vector<std::uint32_t> blocked;
        for (std::uint32_t vertex = 0; vertex < m_points.size(); ++vertex) {
            offer(vertex);
        }
        // A vertex that was in the way may have gone since. A few more rounds catch nearly all of those.
        constexpr int rounds = 4;
        for (int round = 0; round < rounds; ++round) {
            for (const std::uint32_t vertex : std::exchange(blocked, {})) {
                offer(vertex);
            }
            while (!m_queue.empty()) {
                Progress::report(progress, static_cast<double>(round) / rounds);
                const Removal removal = m_queue.top();
                m_queue.pop();
                if (!isCurrent(removal)) {
                    continue;
                }
                if (isBlocked(removal.vertex, tree)) {
                    blocked.push_back(removal.vertex);
                } else {
                    remove(removal.vertex);
                }
            }
        }
    }

    std::vector<Point> remainderOf(std::size_t contour) const
    {
        std::vector<Point> points;
        for (std::uint32_t step = 0; step < m_contours[contour].size; ++step) {
            if (!m_nodes[m_contours[contour].first + step].isRemoved) {
                points.push_back(m_points[m_contours[contour].first + step]);
            }
        }
        return points;
    }

private:
    struct Contour {
        std::uint32_t first;
        std::uint32_t size;
        std::uint32_t spare; ///< How many more vertices it can lose.
    };
    struct Node {
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t contour;
        bool isFixed = false;
        bool isShared = false;
        bool isRemoved = false;
    };
    struct Removal {
        std::uint32_t error; ///< In whole lattice units.
        std::uint32_t span;  ///< Original edges. Short first, or a staircase would take quadratic time.
        std::uint32_t vertex;

        auto operator<=>(const Removal&) const = default;
    };

    void fixTouchingPoints()
    {
        std::vector<std::pair<std::int64_t, std::uint32_t>> sorted;
        sorted.reserve(m_points.size());
        for (const Point point : m_points) {
            sorted.emplace_back(point.key(), static_cast<std::uint32_t>(sorted.size()));
        }
        std::ranges::stable_sort(sorted);
        for (std::size_t index = 1; index < sorted.size(); ++index) {
            if (sorted[index - 1].first == sorted[index].first) {
                for (Node* node : {&m_nodes[sorted[index - 1].second], &m_nodes[sorted[index].second]}) {
                    node->isFixed = node->isShared = true;
                }
            }
        }
    }

    std::uint32_t spanAround(const Node& node) const
    {
        const std::uint32_t size = m_contours[node.contour].size;
        return (node.next + size - node.previous) % size;
    }

    void offer(std::uint32_t vertex)
    {
        const Node& node = m_nodes[vertex];
        if (node.isFixed || node.isRemoved) {
            return;
        }
        const Contour& contour = m_contours[node.contour];
        const Segment shortcut{m_points[node.previous], m_points[node.next]};
        const std::uint32_t span = spanAround(node);
        double error = distanceToSegment(m_points[vertex], shortcut);
        for (std::uint32_t step = 1; step < span && error <= m_tolerance; ++step) {
            const Point original =
                m_points[contour.first + (node.previous - contour.first + step) % contour.size];
            error = std::max(error, distanceToSegment(original, shortcut));
        }
        if (error <= m_tolerance) {
            m_queue.push({static_cast<std::uint32_t>(error), span, vertex});
        }
    }

    bool isCurrent(const Removal& removal) const
    {
        const Node& node = m_nodes[removal.vertex];
        return !node.isRemoved && m_contours[node.contour].spare > 0 && spanAround(node) == removal.span;
    }

    bool isBlocked(std::uint32_t vertex, const PointTree& tree) const
    {
        const Node& node = m_nodes[vertex];
        const Point before = m_points[node.previous];
        const Point after = m_points[node.next];
        if (m_nodes[node.previous].isShared && m_nodes[node.next].isShared &&
            orientation(before, m_points[vertex], after) != 0) {
            return true; // Another ring may have this very shortcut as an edge.
        }
        return tree.anyInTriangle({before, m_points[vertex], after}, [&](std::uint32_t other) {
            return other != vertex && !m_nodes[other].isRemoved && m_points[other] != before &&
                   m_points[other] != after;
        });
    }

    void remove(std::uint32_t vertex)
    {
        Node& node = m_nodes[vertex];
        node.isRemoved = true;
        --m_contours[node.contour].spare;
        m_nodes[node.previous].next = node.next;
        m_nodes[node.next].previous = node.previous;
        offer(node.previous);
        offer(node.next);
    }

    double m_tolerance;
    std::vector<Point> m_points;
    std::vector<Node> m_nodes;
    std::vector<Contour> m_contours;
    std::priority_queue<Removal, std::vector<Removal>, std::greater<>> m_queue;
};

} // namespace

PolygonSet simplified(const PolygonSet& polygons, double tolerancePx, Progress* progress)
{
    Simplifier simplifier(tolerancePx);
    for (const Polygon polygon : polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            simplifier.addContour(polygon.ring(index), true);
        }
    }
    simplifier.run(progress);

    PolygonSet result;
    std::size_t contour = 0;
    for (const Polygon polygon : polygons) {
        result.addPolygon(simplifier.remainderOf(contour++));
        for (std::size_t index = 0; index < polygon.holeCount(); ++index) {
            result.addHole(simplifier.remainderOf(contour++));
        }
    }
    return inCanonicalOrder({&result, 1});
}

std::vector<Line> simplified(const std::vector<Line>& lines, double tolerancePx, Progress* progress)
{
    Simplifier simplifier(tolerancePx);
    for (const Line& line : lines) {
        simplifier.addContour(line, false);
    }
    simplifier.run(progress);

    std::vector<Line> result(lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        result[index] = simplifier.remainderOf(index);
    }
    std::ranges::sort(result);
    return result;
}

} // namespace tileweld
