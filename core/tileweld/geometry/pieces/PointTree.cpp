#include "tileweld/geometry/pieces/PointTree.h"

#include "tileweld/geometry/Predicates.h"

namespace tileweld {
namespace {

constexpr std::size_t pointsPerLeaf = 8;

} // namespace

struct PointTree::Query {
    std::array<Point, 3> corners; ///< Clockwise, or in a line.
    Box bounds;
    const std::function<bool(std::uint32_t)>& matches;

    bool touches(const Box& box) const
    {
        if (box.high.x < bounds.low.x || box.low.x > bounds.high.x || box.high.y < bounds.low.y ||
            box.low.y > bounds.high.y) {
            return false;
        }
        const auto reachesInside = [&box](Point from, Point to) {
            const Point innermost{to.y > from.y ? box.low.x : box.high.x,
                                  to.x > from.x ? box.high.y : box.low.y};
            return orientation(from, to, innermost) >= 0;
        };
        return reachesInside(corners[0], corners[1]) && reachesInside(corners[1], corners[2]) &&
               reachesInside(corners[2], corners[0]);
    }
};

PointTree::PointTree(std::span<const Point> points) : m_boxes(4 * points.size() / pointsPerLeaf + 2)
{
    m_entries.reserve(points.size());
    for (const Point point : points) {
        m_entries.push_back({point, static_cast<std::uint32_t>(m_entries.size())});
    }
    if (!m_entries.empty()) {
        build(m_entries, 1);
    }
}

void PointTree::build(std::span<Entry> entries, std::size_t node)
{
    Box box{entries.front().point, entries.front().point};
    for (const auto& [point, index] : entries) {
        box = {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
               {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
    }
    m_boxes[node] = box;
    if (entries.size() <= pointsPerLeaf) {
        return;
    }
    const bool isWide = std::int64_t{box.high.x} - box.low.x > std::int64_t{box.high.y} - box.low.y;
    const std::size_t half = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [isWide](const Entry& entry) { return isWide ? entry.point.x : entry.point.y; });
    build(entries.first(half), 2 * node);
    build(entries.subspan(half), 2 * node + 1);
}

bool PointTree::anyInTriangle(std::array<Point, 3> corners,
                              const std::function<bool(std::uint32_t)>& matches) const
{
    if (orientation(corners[0], corners[1], corners[2]) < 0) {
        std::swap(corners[0], corners[2]);
    }
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    return search(m_entries, 1, {corners, {{left.x, top.y}, {right.x, bottom.y}}, matches});
}

bool PointTree::search(std::span<const Entry> entries, std::size_t node, const Query& query) const
{
    if (!query.touches(m_boxes[node])) {
        return false;
    }
    if (entries.size() <= pointsPerLeaf) {
        return std::ranges::any_of(entries, [&](const Entry& entry) {
            return query.touches({entry.point, entry.point}) && query.matches(entry.index);
        });
    }
    const std::size_t half = entries.size() / 2;
    return search(entries.first(half), 2 * node, query) || search(entries.subspan(half), 2 * node + 1, query);
}

} // namespace tileweld
