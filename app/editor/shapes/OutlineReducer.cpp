#include "shapes/OutlineReducer.h"

#include "Predicates.h"
#include "Progress.h"

#include <map>
#include <set>

namespace tileweld {
namespace {

/// Pixels. More than a 1:1 or 2:1 staircase strays from its line, less than a step of one pixel.
constexpr double staircaseTolerance = 0.95;

double distanceToChord(Point point, Point from, Point to)
{
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    const double along =
        std::clamp(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y), 0.0, 1.0);
    return std::hypot(point.x - from.x - along * x, point.y - from.y - along * y);
}

/// Whether `point` ends a run along a side. The last step of a slope that aims at the tile's corner does
/// not count: keeping it would leave a ledge of one pixel between two slopes.
bool endsSideRun(Point before, Point point, Point after, Point size)
{
    const auto sides = [&](Point p) {
        return int{p.x == 0 || p.x == size.x} + int{p.y == 0 || p.y == size.y};
    };
    const auto length = [&](Point p) { return std::abs(p.x - point.x) + std::abs(p.y - point.y); };
    const bool lastStep =
        (sides(before) == 2 || sides(after) == 2) && std::int64_t{length(before)} * length(after) <= 2;
    return sides(point) == 2 || (sides(point) == 1 && !lastStep);
}

class OutlineReducer {
public:
    OutlineReducer(const std::vector<PixelRing>& rings, Point tileSize)
    {
        for (const PixelRing& ring : rings) {
            const std::size_t first = m_nodes.size();
            const std::size_t count = ring.size();
            for (std::size_t i = 0; i < count; ++i) {
                const std::size_t before = (i + count - 1) % count;
                const std::size_t after = (i + 1) % count;
                m_alive.insert({ring[i], first + i});
                m_nodes.push_back({ring[i], m_ringSizes.size(), first + before, first + after, first + after,
                                   endsSideRun(ring[before], ring[i], ring[after], tileSize)});
            }
            m_ringSizes.push_back(count);
        }
    }

    /// False if it removed nothing. A point that was in another's way may be free in the next pass.
    bool reduce(std::size_t budget, Progress* progress)
    {
        const std::size_t before = m_alive.size();
        for (const auto& [point, index] : m_alive) {
            enqueue(index);
        }
        while (!m_queue.empty()) {
            const auto [error, index] = *m_queue.begin();
            if (error > staircaseTolerance && m_alive.size() <= budget) {
                break;
            }
            if (progress != nullptr && progress->isCancelled()) {
                throw Cancelled();
            }
            m_queue.erase(m_queue.begin());
            if (canRemove(m_nodes[index])) {
                remove(index);
            }
        }
        return m_alive.size() < before;
    }

    std::vector<PixelRing> rings() const
    {
        std::vector<PixelRing> rings(m_ringSizes.size());
        for (const auto& [point, start] : m_alive) {
            const std::size_t ring = m_nodes[start].ring;
            for (std::size_t i = start; rings[ring].size() < m_ringSizes[ring]; i = m_nodes[i].next) {
                rings[ring].push_back(m_nodes[i].point);
            }
        }
        return rings;
    }

private:
    struct Node {
        Point point;
        std::size_t ring;
        std::size_t previous;
        std::size_t next;
        std::size_t originalNext;
        bool pinned;
        double error = 0;
    };

    /// Ranks a point by how far the original outline would lie from the edge that replaces it.
    void enqueue(std::size_t index)
    {
        Node& node = m_nodes[index];
        if (node.pinned) {
            return;
        }
        m_queue.erase({node.error, index});
        const Point from = m_nodes[node.previous].point;
        const Point to = m_nodes[node.next].point;
        node.error = 0;
        if (orientation(from, node.point, to) != 0) {
            for (std::size_t i = node.previous; i != node.next; i = m_nodes[i].originalNext) {
                node.error = std::max(node.error, distanceToChord(m_nodes[i].point, from, to));
            }
        }
        m_queue.insert({node.error, index});
    }

    /// The new edge can only cross another if a point lies in the triangle that it cuts off.
    bool canRemove(const Node& node) const
    {
        const Point a = m_nodes[node.previous].point;
        const Point b = node.point;
        const Point c = m_nodes[node.next].point;
        const int turn = orientation(a, b, c);
        if (turn == 0 || m_ringSizes[node.ring] == 3) {
            return turn == 0;
        }
        const auto first = m_alive.upper_bound(std::min({a, b, c}));
        const auto last = m_alive.lower_bound(std::max({a, b, c}));
        return std::none_of(first, last, [&](const auto& entry) {
            const Point p = entry.first;
            return p != a && p != b && p != c && orientation(a, b, p) != -turn &&
                   orientation(b, c, p) != -turn && orientation(c, a, p) != -turn;
        });
    }

    void remove(std::size_t index)
    {
        const Node& node = m_nodes[index];
        m_nodes[node.previous].next = node.next;
        m_nodes[node.next].previous = node.previous;
        --m_ringSizes[node.ring];
        m_alive.erase(node.point);
        enqueue(node.previous);
        enqueue(node.next);
    }

    std::vector<Node> m_nodes;
    std::vector<std::size_t> m_ringSizes;
    std::map<Point, std::size_t> m_alive;
    std::set<std::pair<double, std::size_t>> m_queue;
};

} // namespace

std::vector<PixelRing> reduceOutlines(const std::vector<PixelRing>& rings, Point tileSize, int budget,
                                      Progress* progress)
{
    OutlineReducer reducer(rings, tileSize);
    while (reducer.reduce(static_cast<std::size_t>(budget), progress)) {
    }
    return reducer.rings();
}

} // namespace tileweld
