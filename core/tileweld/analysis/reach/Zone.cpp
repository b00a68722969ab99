#include "tileweld/analysis/reach/Zone.h"

#include <algorithm>

namespace tileweld::reach {

Zone::Zone(std::vector<Vec2> points)
{
    std::sort(points.begin(), points.end(),
              [](Vec2 one, Vec2 other) { return one.x != other.x ? one.x < other.x : one.y < other.y; });
    const auto turnsRightTo = [this](Vec2 point) {
        const Vec2 last = m_corners.back() - m_corners[m_corners.size() - 2];
        const Vec2 next = point - m_corners.back();
        return last.x * next.y > last.y * next.x;
    };
    // Andrew's monotone chain: the upper side, and then the lower.
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t first = m_corners.size();
        for (const Vec2 point : points) {
            while (m_corners.size() >= first + 2 && !turnsRightTo(point)) {
                m_corners.pop_back();
            }
            m_corners.push_back(point);
            m_bounds.include(point);
        }
        m_corners.pop_back();
        std::ranges::reverse(points);
    }
}

Zone Zone::touching(std::span<const Vec2> points, const Bounds& box)
{
    std::vector<Vec2> all;
    for (const Vec2 point : points) {
        all.insert(all.end(), {point - Vec2{box.left, box.top}, point - Vec2{box.right, box.top},
                               point - Vec2{box.left, box.bottom}, point - Vec2{box.right, box.bottom}});
    }
    return Zone(std::move(all));
}

Span Zone::spanAt(double y) const
{
    Span span;
    for (std::size_t index = 0; index < m_corners.size(); ++index) {
        const Vec2 from = m_corners[index];
        const Vec2 to = m_corners[index + 1 == m_corners.size() ? 0 : index + 1];
        if (from.y == y || (from.y < y && y < to.y) || (to.y < y && y < from.y)) {
            const double x = from.y == y ? from.x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            span = {std::min(span.left, x), std::max(span.right, x)};
        }
    }
    return span;
}

bool Zone::holds(Vec2 point) const
{
    constexpr double rounding = clearance / 10;
    return grown(m_bounds, rounding).touches(Bounds::at(point)) &&
           spanAt(std::clamp(point.y, m_bounds.top, m_bounds.bottom)).grown(rounding).holds(point.x);
}

Zone Zone::beyond(Vec2 point, Vec2 normal, double margin) const
{
    std::vector<Vec2> kept;
    for (std::size_t index = 0; index < m_corners.size(); ++index) {
        const Vec2 from = m_corners[index];
        const Vec2 to = m_corners[(index + 1) % m_corners.size()];
        const double before = dotProduct(from - point, normal) - margin;
        const double after = dotProduct(to - point, normal) - margin;
        if (before >= 0) {
            kept.push_back(from);
        }
        if ((before < 0) != (after < 0)) {
            kept.push_back(from + (to - from) * (before / (before - after)));
        }
    }
    return Zone(std::move(kept));
}

} // namespace tileweld::reach
