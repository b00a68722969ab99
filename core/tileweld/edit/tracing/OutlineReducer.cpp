#include "tileweld/edit/tracing/OutlineReducer.h"

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/Predicates.h"

#include "tileweld/geometry/pieces/Rings.h"
#include <map>
#include <set>
#include <utility>

namespace tileweld {
namespace {

/// Pixels. More than a 1:1 or 2:1 staircase strays from its line, less than a step of one pixel.
constexpr double staircaseTolerance = 0.95;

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

    void polish(Point tileSize)
    {
        for (const auto& [point, index] : std::map(m_alive)) {
            if (!m_nodes[index].pinned) {
                recentre(index);
            }
        }
        for (const auto& [point, index] : std::map(m_alive)) {
            sharpenTip(index, tileSize);
        }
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

    /// How far the original outline lies from an edge between two of its points.
    double errorBetween(std::size_t from, std::size_t to) const
    {
        double error = 0;
        for (std::size_t i = from; i != to; i = m_nodes[i].originalNext) {
            error = std::max(error,
                             distanceToSegment(m_nodes[i].point, {m_nodes[from].point, m_nodes[to].point}));
        }
        return error;
    }

    void enqueue(std::size_t index)
    {
        Node& node = m_nodes[index];
        if (node.pinned) {
            return;
        }
        m_queue.erase({node.error, index});
        const bool isStraight =
            orientation(m_nodes[node.previous].point, node.point, m_nodes[node.next].point) == 0;
        node.error = isStraight ? 0 : errorBetween(node.previous, node.next);
        m_queue.insert({node.error, index});
    }

    /// Whether no other point lies in the triangle that `tip` makes with the node's neighbours.
    bool isClearAround(const Node& node, Point tip) const
    {
        const Point a = m_nodes[node.previous].point;
        const Point c = m_nodes[node.next].point;
        const int outside = -orientation(a, tip, c);
        const auto first = m_alive.lower_bound(std::min({a, tip, c}));
        const auto last = m_alive.upper_bound(std::max({a, tip, c}));
        return std::none_of(first, last, [&](const auto& entry) {
            const Point p = entry.first;
            return p != a && p != node.point && p != c && orientation(a, tip, p) != outside &&
                   orientation(tip, c, p) != outside && orientation(c, a, p) != outside;
        });
    }

    /// The new edge can only cross another if a point lies in the triangle that it cuts off.
    bool canRemove(const Node& node) const
    {
        return orientation(m_nodes[node.previous].point, node.point, m_nodes[node.next].point) == 0 ||
               (m_ringSizes[node.ring] > 3 && isClearAround(node, node.point));
    }

    bool canMove(const Node& node, Point to) const
    {
        const Point a = m_nodes[node.previous].point;
        const Point c = m_nodes[node.next].point;
        const auto isInTheWay = [&](const auto& entry) {
            const Segment edge{entry.first, m_nodes[m_nodes[entry.second].next].point};
            return edge.from != node.point && edge.to != node.point &&
                   (runsInto(edge, {a, to}) || runsInto(edge, {to, c}) || runsInto({to, c}, edge));
        };
        return orientation(a, to, c) * orientation(a, node.point, c) > 0 && isClearAround(node, node.point) &&
               isClearAround(node, to) && std::ranges::none_of(m_alive, isInTheWay);
    }

    /// Points go in the order of their errors, which can leave the survivors lopsided. This puts one on
    /// the point of the original outline that suits its two edges best.
    void recentre(std::size_t index)
    {
        constexpr std::size_t mostTries = 64;
        const Node node = m_nodes[index];
        std::vector<std::size_t> between;
        for (std::size_t i = m_nodes[node.previous].originalNext; i != node.next;
             i = m_nodes[i].originalNext) {
            between.push_back(i);
        }
        const auto errorAt = [&](std::size_t i) {
            return std::max(errorBetween(node.previous, i), errorBetween(i, node.next));
        };
        std::size_t best = index;
        double least = errorAt(index);
        for (std::size_t i = 0; i < between.size(); i += between.size() / mostTries + 1) {
            if (const double error = errorAt(between[i]);
                error < least && canMove(node, m_nodes[between[i]].point)) {
                best = between[i];
                least = error;
            }
        }
        m_nodes[node.previous].next = m_nodes[node.next].previous = best;
        m_nodes[best].previous = node.previous;
        m_nodes[best].next = node.next;
        m_alive.erase(node.point);
        m_alive[m_nodes[best].point] = best;
    }

    /// A gentle slope's tip is too thin to be opaque, so it ends a pixel short of the tile's corner.
    void sharpenTip(std::size_t index, Point size)
    {
        Node& node = m_nodes[index];
        const Point corner{node.point.x * 2 < size.x ? 0 : size.x, node.point.y * 2 < size.y ? 0 : size.y};
        const Point step = corner - node.point;
        const auto liesBehind = [&](std::size_t other) {
            const Point offset = m_nodes[other].point - node.point;
            return offset.x * step.x + offset.y * step.y < -2;
        };
        if (std::abs(step.x) + std::abs(step.y) == 1 && liesBehind(node.previous) && liesBehind(node.next) &&
            canMove(node, corner)) {
            m_alive.erase(std::exchange(node.point, corner));
            m_alive[corner] = index;
        }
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
    reducer.polish(tileSize);
    return reducer.rings();
}

} // namespace tileweld
