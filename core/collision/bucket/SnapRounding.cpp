#include "SnapRounding.h"

#include "Error.h"
#include "Limits.h"
#include "Predicates.h"

namespace tileweld {
namespace {

constexpr std::size_t pointsPerLeaf = 48;

Point roundedCrossing(const Segment& first, const Segment& second)
{
    Wide before = cross(second.from, second.to, first.from);
    Wide whole = before - cross(second.from, second.to, first.to);
    if (whole < 0) {
        before = -before;
        whole = -whole;
    }
    const auto between = [&](Coord from, Coord to) {
        return static_cast<Coord>(from + floorDiv(2 * before * (std::int64_t{to} - from) + whole, 2 * whole));
    };
    return {between(first.from.x, first.to.x), between(first.from.y, first.to.y)};
}

bool straddles(const Segment& line, const Segment& edge)
{
    return orientation(line.from, line.to, edge.from) * orientation(line.from, line.to, edge.to) < 0;
}

/// The edges run downwards and are sorted.
template <typename Visit>
void forEachCrossing(std::span<const Segment> edges, const Visit& visit)
{
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const Segment& edge = edges[index];
        const auto [left, right] = std::minmax(edge.from.x, edge.to.x);
        for (const Segment& other : edges.subspan(index + 1)) {
            if (other.from.y >= edge.to.y) {
                break;
            }
            if (std::max(other.from.x, other.to.x) > left && std::min(other.from.x, other.to.x) < right &&
                straddles(edge, other) && straddles(other, edge)) {
                visit(edge, other);
            }
        }
    }
}

void refuseTooManyCrossings(std::span<const Segment> edges)
{
    const auto count = static_cast<std::int64_t>(edges.size());
    if (count * count / 2 <= limits::resultVertices) {
        return;
    }
    std::int64_t crossings = 0;
    forEachCrossing(edges, [&](const Segment&, const Segment&) {
        if (++crossings > limits::resultVertices) {
            throw Error({{},
                         "",
                         "the collision shapes cross too often; the limit is " +
                             std::to_string(limits::resultVertices) + " vertices"});
        }
    });
}

/// Whether the edge meets the squares around the points of `area`.
bool meetsSquares(const Segment& edge, const Window& area)
{
    const auto [left, right] = std::minmax(edge.from.x, edge.to.x);
    const auto [top, bottom] = std::minmax(edge.from.y, edge.to.y);
    if (area.max.x < left || area.min.x > right || area.max.y < top || area.min.y > bottom) {
        return false;
    }
    const std::int64_t dx = std::int64_t{edge.to.x} - edge.from.x;
    const std::int64_t dy = std::int64_t{edge.to.y} - edge.from.y;
    const Wide least =
        2 * cross(edge.from, edge.to, {dy > 0 ? area.max.x : area.min.x, dx > 0 ? area.min.y : area.max.y});
    const Wide most =
        2 * cross(edge.from, edge.to, {dy > 0 ? area.min.x : area.max.x, dx > 0 ? area.max.y : area.min.y});
    const std::int64_t halfSquare = std::abs(dx) + std::abs(dy);
    // Of its corners a square owns only the top-left one.
    return (least < halfSquare && most > -halfSquare) || 2 * cross(edge.from, edge.to, area.min) == dx - dy;
}

} // namespace

void HotPixels::find(const Window& window, std::span<const Segment> edges, std::span<const Point> others)
{
    m_window = window;
    m_points.assign(others.begin(), others.end());
    m_edgesByTop.clear();
    for (const Segment& edge : edges) {
        m_points.push_back(edge.from);
        m_points.push_back(edge.to);
        m_edgesByTop.push_back({std::min(edge.from, edge.to), std::max(edge.from, edge.to)});
    }
    std::ranges::sort(m_edgesByTop);
    m_edgesByTop.erase(std::unique(m_edgesByTop.begin(), m_edgesByTop.end()), m_edgesByTop.end());
    refuseTooManyCrossings(m_edgesByTop);
    forEachCrossing(m_edgesByTop, [this](const Segment& first, const Segment& second) {
        m_points.push_back(roundedCrossing(first, second));
    });

    std::erase_if(m_points, [&](Point point) { return !window.contains(point); });
    std::ranges::sort(m_points);
    m_points.erase(std::unique(m_points.begin(), m_points.end()), m_points.end());
    buildTree(0, m_points.size(), true);
}

void HotPixels::buildTree(std::size_t first, std::size_t end, bool splitsX)
{
    if (end - first <= pointsPerLeaf) {
        return;
    }
    const std::size_t middle = (first + end) / 2;
    Point* points = m_points.data();
    std::ranges::nth_element(points + first, points + middle, points + end, {},
                             splitsX ? &Point::x : &Point::y);
    buildTree(first, middle, !splitsX);
    buildTree(middle + 1, end, !splitsX);
}

void HotPixels::addMetBy(const Segment& edge, std::vector<Point>& points) const
{
    search(edge, 0, m_points.size(), true, m_window, points);
}

void HotPixels::search(const Segment& edge, std::size_t first, std::size_t end, bool splitsX, Window area,
                       std::vector<Point>& points) const
{
    const auto addIfMet = [&](Point point) {
        if (meetsSquares(edge, {point, point}) && point != edge.from && point != edge.to) {
            points.push_back(point);
        }
    };
    if (end - first <= pointsPerLeaf) {
        std::for_each(m_points.data() + first, m_points.data() + end, addIfMet);
    } else if (meetsSquares(edge, area)) {
        const std::size_t middle = (first + end) / 2;
        const Coord Point::* axis = splitsX ? &Point::x : &Point::y;
        Window after = area;
        (splitsX ? area.max.x : area.max.y) = m_points[middle].*axis;
        (splitsX ? after.min.x : after.min.y) = m_points[middle].*axis;
        addIfMet(m_points[middle]);
        search(edge, first, middle, !splitsX, area, points);
        search(edge, middle + 1, end, !splitsX, after, points);
    }
}

void makePath(const Segment& edge, std::vector<Point>& points)
{
    std::ranges::sort(points, {}, [&](Point point) { return progressAlong(edge, point); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    points.insert(points.begin(), edge.from);
    points.push_back(edge.to);
}

} // namespace tileweld
