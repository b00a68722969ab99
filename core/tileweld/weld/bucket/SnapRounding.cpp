#include "tileweld/weld/bucket/SnapRounding.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/geometry/Predicates.h"

#include <random>

namespace tileweld {
namespace {

constexpr std::size_t pointsPerLeaf = 96;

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
                crossEachOther(edge, other)) {
                visit(edge, other);
            }
        }
    }
}

/// A sweep compares the edges that share a height. In a long stretch of ground that is nearly all of them.
bool isBetterSweptSideways(const Window& window, std::span<const Segment> edges)
{
    if (edges.size() <= pointsPerLeaf) {
        return false;
    }
    const Vec2 size = toPixels(window.max) - toPixels(window.min);
    double balance = 0;
    for (const Segment& edge : edges) {
        const Vec2 step = toPixels(edge.to) - toPixels(edge.from);
        balance += std::abs(step.y) / size.y - std::abs(step.x) / size.x;
    }
    return balance > 0;
}

/// Counting to the limit takes seconds, so a sample of the pairs settles what is far past it.
bool surelyCrossTooOften(std::span<const Segment> edges)
{
    constexpr int sampleSize = 1 << 18;
    // With this many in the sample, the margin is ten standard deviations.
    constexpr int leastCrossings = 900;
    constexpr double margin = 1.5;
    int crossings = 0;
    std::mt19937 random(static_cast<std::uint32_t>(edges.size()));
    for (int pair = 0; pair < sampleSize; ++pair) {
        const Segment& first = edges[random() % edges.size()];
        const Segment& second = edges[random() % edges.size()];
        crossings += crossEachOther(first, second) ? 1 : 0;
    }
    const auto count = static_cast<double>(edges.size());
    return crossings >= leastCrossings &&
           count * count / 2 * crossings / sampleSize > margin * limits::resultVertices;
}

void refuseTooManyCrossings(std::span<const Segment> edges)
{
    const auto count = static_cast<std::int64_t>(edges.size());
    if (count * count / 2 <= limits::resultVertices) {
        return;
    }
    std::int64_t crossings = surelyCrossTooOften(edges) ? limits::resultVertices : 0;
    forEachCrossing(edges, [&](const Segment&, const Segment&) {
        if (++crossings > limits::resultVertices) {
            throw Error({{},
                         "",
                         "the collision shapes cross too often; the limit is " +
                             std::to_string(limits::resultVertices) + " vertices"});
        }
    });
}

/// Whether the edge may meet the squares around the points of `area`.
bool comesNear(const Segment& edge, const Window& area)
{
    const Window around = windowAround(edge);
    if (area.max.x < around.min.x || area.min.x > around.max.x || area.max.y < around.min.y ||
        area.min.y > around.max.y) {
        return false;
    }
    return separatesCorners(edge, area.grown());
}

void addPointsMet(const Segment edge, std::span<const Point> candidates, std::vector<Point>& points)
{
    for (const Point point : candidates) {
        if (bendsAt(edge, point)) {
            points.push_back(point);
        }
    }
}

} // namespace

Point roundedCrossing(const Segment& first, const Segment& second)
{
    Wide before = cross(second.from, second.to, first.from);
    Wide whole = before - cross(second.from, second.to, first.to);
    if (whole < 0) {
        before = -before;
        whole = -whole;
    }
    const auto between = [&](Coord from, Coord to) {
        const Wide dividend = 2 * before * (std::int64_t{to} - from) + whole;
        // A wide division takes several times as long.
        constexpr std::int64_t narrow = std::int64_t{1} << 61;
        if (dividend > -narrow && dividend < narrow && whole < narrow) [[likely]] {
            return static_cast<Coord>(
                from + floorDiv(static_cast<std::int64_t>(dividend), 2 * static_cast<std::int64_t>(whole)));
        }
        return static_cast<Coord>(from + floorDiv(dividend, Wide{2 * whole}));
    };
    return {between(first.from.x, first.to.x), between(first.from.y, first.to.y)};
}

void HotPixels::find(const Window& window, std::span<const Segment> edges, std::span<const Point> others)
{
    m_window = window;
    const auto addIfInside = [this](Point point) {
        // Consecutive edges mostly share an end.
        if (m_window.contains(point) && (m_points.empty() || m_points.back() != point)) {
            m_points.push_back(point);
        }
    };
    m_points.clear();
    std::ranges::for_each(others, addIfInside);
    m_edgesByTop.clear();
    const bool isTurned = isBetterSweptSideways(window, edges);
    const auto turned = [isTurned](Point point) { return isTurned ? Point{point.y, point.x} : point; };
    for (const Segment& edge : edges) {
        addIfInside(edge.from);
        addIfInside(edge.to);
        const Point from = turned(edge.from);
        const Point to = turned(edge.to);
        m_edgesByTop.push_back({std::min(from, to), std::max(from, to)});
    }
    std::ranges::sort(m_edgesByTop,
                      [](const Segment& first, const Segment& second) { return first < second; });
    m_edgesByTop.erase(std::unique(m_edgesByTop.begin(), m_edgesByTop.end()), m_edgesByTop.end());
    if (m_mostCrossings == limits::resultVertices) {
        refuseTooManyCrossings(m_edgesByTop);
    }
    m_hasCrossings = false;
    std::int64_t crossingsInside = 0;
    forEachCrossing(m_edgesByTop, [&](const Segment& first, const Segment& second) {
        const Point crossing = turned(roundedCrossing(first, second));
        if (m_window.contains(crossing) && ++crossingsInside > m_mostCrossings) {
            throw Error({{},
                         "",
                         "too many collision shapes are piled up; the limit is " +
                             std::to_string(limits::crossingsInCell) + " crossings in a cell"});
        }
        addIfInside(crossing);
        m_hasCrossings = true;
    });

    // A few repeats cost less than sorting them out; a path drops them anyway.
    if (m_points.size() > pointsPerLeaf) {
        std::ranges::sort(m_points);
        m_points.erase(std::unique(m_points.begin(), m_points.end()), m_points.end());
    }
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
    if (end - first <= pointsPerLeaf) {
        addPointsMet(edge, std::span(m_points).subspan(first, end - first), points);
    } else if (comesNear(edge, area)) {
        const std::size_t middle = (first + end) / 2;
        const Coord Point::* axis = splitsX ? &Point::x : &Point::y;
        Window after = area;
        (splitsX ? area.max.x : area.max.y) = m_points[middle].*axis;
        (splitsX ? after.min.x : after.min.y) = m_points[middle].*axis;
        addPointsMet(edge, {&m_points[middle], 1}, points);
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
