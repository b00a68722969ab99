#include "tileweld/export/BoxCover.h"

#include "tileweld/export/PieceBorders.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <optional>

namespace tileweld {
namespace {

/// The edges of a solid, in a tree of bounds: each range has its own at its middle, and a half on each side.
class OutsideEdges {
public:
    explicit OutsideEdges(const PolygonSet& pieces)
    {
        const PieceBorders borders(pieces);
        for (const Polygon piece : pieces) {
            for (std::size_t index = 0; index < piece.outer().size(); ++index) {
                const RingCorner corner = cornerOf(piece.outer(), index);
                for (const Segment part : borders.outsideParts({corner.at, corner.after})) {
                    m_nodes.push_back({part, {}});
                }
            }
        }
        build(m_nodes);
    }

    bool touch(const TurnedBox& box) const { return touch(m_nodes, box, box.toMap()(box.reach)); }

private:
    struct Node {
        Segment edge;
        Bounds bounds;
    };

    static void build(std::span<Node> nodes)
    {
        if (nodes.empty()) {
            return;
        }
        Bounds all;
        for (const Node& node : nodes) {
            all.include(boundsBetween(toPixels(node.edge.from), toPixels(node.edge.to)));
        }
        const std::size_t half = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [isWide = all.width() > all.height()](const Node& node) {
                                     return isWide ? node.edge.from.x : node.edge.from.y;
                                 });
        nodes[half].bounds = all;
        build(nodes.first(half));
        build(nodes.subspan(half + 1));
    }

    static bool touch(std::span<const Node> nodes, const TurnedBox& box, const Bounds& around)
    {
        const std::size_t half = nodes.size() / 2;
        return !nodes.empty() && nodes[half].bounds.touches(around) &&
               (touches(nodes[half].edge, box) || touch(nodes.first(half), box, around) ||
                touch(nodes.subspan(half + 1), box, around));
    }

    static bool touches(Segment edge, const TurnedBox& box)
    {
        const std::array ends{toPixels(edge.from), toPixels(edge.to)};
        return boundsBetween(box.local(ends[0]), box.local(ends[1])).touches(box.reach) &&
               TurnedBox::around(ends, ends[0], ends[1])
                   .reach.touches(TurnedBox::around(box.corners(), ends[0], ends[1]).reach);
    }

    std::vector<Node> m_nodes;
};

class BoxCover {
public:
    BoxCover(const PolygonSet& pieces, double tolerancePx) : m_pieces(&pieces), m_tolerancePx(tolerancePx) {}

    void add(Ring piece)
    {
        std::vector<Vec2> points;
        for (const Point point : piece) {
            points.push_back(toPixels(point));
        }
        if (piece.size() == 4 && isAxisRectangle(piece)) {
            m_boxes.push_back({{1, 0}, boundsOf(piece)});
        } else {
            addConvex(points);
        }
    }

    std::vector<TurnedBox> take() { return std::move(m_boxes); }

private:
    void addConvex(std::vector<Vec2> points)
    {
        if (addOneBox(points)) {
            return;
        }
        if (points.size() > 3) {
            const auto opposite = points.begin() + static_cast<std::ptrdiff_t>(points.size() / 2);
            addConvex({points.begin(), opposite + 1});
            points.erase(points.begin() + 1, opposite);
            addConvex(points);
            return;
        }
        const auto sideOpposite = [&points](std::size_t index) {
            return distanceBetween(points[(index + 1) % 3], points[(index + 2) % 3]);
        };
        const std::size_t widest =
            std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}}, {}, sideOpposite);
        const Vec2 apex = points[widest];
        const Vec2 next = points[(widest + 1) % 3];
        const Vec2 last = points[(widest + 2) % 3];
        if (dotProduct(next - apex, last - apex) == 0) {
            addRightTriangle(apex, next, last);
        } else {
            const Vec2 foot = nearestOnSegment(apex, next, last);
            addRightTriangle(foot, apex, next);
            addRightTriangle(foot, last, apex);
        }
    }

    /// The largest box inside it leaves two triangles of half its size.
    void addRightTriangle(Vec2 square, Vec2 next, Vec2 last)
    {
        if (addOneBox(std::array{square, next, last})) {
            return;
        }
        const Vec2 towardsNext = (square + next) * 0.5;
        const Vec2 towardsLast = (square + last) * 0.5;
        const Vec2 middle = (next + last) * 0.5;
        m_boxes.push_back(TurnedBox::around(std::array{square, middle}, square, next));
        addRightTriangle(towardsNext, next, middle);
        addRightTriangle(towardsLast, middle, last);
    }

    /// The first box that is flush with a side, holds all the points, and stays in the solid. Such a box
    /// has its centre among the points, so it can only leave the solid across an edge.
    bool addOneBox(std::span<const Vec2> points)
    {
        if (!m_outside) {
            m_outside.emplace(*m_pieces);
        }
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 next = points[(index + 1) % points.size()];
            const TurnedBox box = TurnedBox::around(points, points[index], next);
            const TurnedBox core{box.axis, grown(box.reach, -m_tolerancePx / 2)};
            if (next != points[index] && (core.reach.isEmpty() || !m_outside->touch(core))) {
                m_boxes.push_back(box);
                return true;
            }
        }
        return false;
    }

    const PolygonSet* m_pieces;
    double m_tolerancePx;
    std::optional<OutsideEdges> m_outside; ///< Not made for a level without slopes.
    std::vector<TurnedBox> m_boxes;
};

} // namespace

std::vector<TurnedBox> boxesCovering(const PolygonSet& pieces, double tolerancePx, Progress* progress)
{
    BoxCover cover(pieces, tolerancePx);
    for (const Polygon piece : pieces) {
        Progress::report(progress, 1);
        cover.add(piece.outer());
    }
    return cover.take();
}

} // namespace tileweld
