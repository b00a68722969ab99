#include "tileweld/weld/trace/Sketcher.h"

#include <utility>

namespace tileweld {

const Sketch& Sketcher::sketchOf(const Parcel& parcel)
{
    const auto sketchOwn = [&] {
        fillOf(parcel);
        findInnerVertices(parcel, m_own.innerVertices);
    };
    if (parcel.sketch == nullptr) {
        sketchOwn();
        return m_own;
    }
    std::call_once(parcel.sketch->isMade, [&] {
        sketchOwn();
        parcel.sketch->fill = m_own.fill;
        parcel.sketch->innerVertices = m_own.innerVertices;
    });
    return *parcel.sketch;
}

void Sketcher::findSlopes(const Parcel& parcel)
{
    const Vec2 corner = toPixels(parcel.window.min);
    const Vec2 size = toPixels(parcel.window.max) - corner;
    m_slopes.clear();
    m_heights.clear();
    for (const Segment& edge : parcel.edges) {
        const Vec2 from = toPixels(edge.from) - corner;
        const Vec2 to = toPixels(edge.to) - corner;
        if (const bool rises = to.y < from.y; from.y != to.y) {
            m_slopes.push_back(
                {rises ? to : from, std::max(from.y, to.y), (to.x - from.x) / (to.y - from.y), rises});
        }
        const auto addHeight = [&](Vec2 end) {
            const double x = std::clamp(end.x, 0.0, size.x);
            const double y = x == end.x ? end.y : from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
            if (y > 0 && y < size.y) {
                m_heights.push_back(y);
            }
        };
        addHeight(from);
        if (to.x <= 0 || to.x >= size.x) { // Otherwise another edge starts there.
            addHeight(to);
        }
    }
    std::ranges::sort(m_heights);
    m_heights.push_back(size.y);
    std::ranges::sort(m_slopes, {}, [](const Slope& slope) { return slope.top.y; });
}

const std::vector<Trapezoid>& Sketcher::fillOf(const Parcel& parcel)
{
    constexpr int leftSide = -1;
    constexpr int rightSide = -2;
    const double width = toPixels(parcel.window.max.x) - toPixels(parcel.window.min.x);
    findSlopes(parcel);
    m_own.fill.clear();
    m_open.clear();
    m_active.clear();
    int next = 0;
    double top = 0;
    for (const double bottom : m_heights) {
        if (bottom == top) {
            continue;
        }
        const double middle = (top + bottom) / 2;
        for (; next < std::ssize(m_slopes) && m_slopes[next].top.y <= middle; ++next) {
            m_active.push_back(next);
        }
        std::erase_if(m_active, [&](int slope) { return m_slopes[slope].bottom <= middle; });
        m_cuts.clear();
        for (const int index : m_active) {
            if (const Slope& slope = m_slopes[index]; slope.xAt(middle) > 0 && slope.xAt(middle) < width) {
                m_cuts.push_back({slope.xAt(top), slope.xAt(bottom), index});
            }
        }
        std::ranges::sort(m_cuts, {}, [](const Cut& cut) { return cut.top + cut.bottom; });
        const Point corner = parcel.window.min;
        if (m_cuts.empty() ? parcel.contains(corner, corner.x, corner.y + middle * unitsPerPixel)
                           : !m_slopes[m_cuts[0].slope].rises) {
            m_cuts.insert(m_cuts.begin(), {0, 0, leftSide});
        }
        m_cuts.push_back({width, width, rightSide});
        fillSlab(std::exchange(top, bottom), bottom);
    }
    return m_own.fill;
}

void Sketcher::fillSlab(double top, double bottom)
{
    std::vector<Trapezoid>& trapezoids = m_own.fill;
    m_above.swap(m_open);
    m_open.clear();
    auto unpassed = m_above.begin();
    for (std::size_t cut = 1; cut < m_cuts.size(); cut += 2) {
        const Cut& left = m_cuts[cut - 1];
        const Cut& right = m_cuts[cut];
        const auto above = std::find_if(unpassed, m_above.end(), [&](const OpenPart& part) {
            return part.leftSlope == left.slope && part.rightSlope == right.slope;
        });
        if (above == m_above.end()) {
            m_open.push_back({left.slope, right.slope, trapezoids.size()});
            trapezoids.push_back({top, bottom, left.top, right.top, left.bottom, right.bottom});
        } else {
            Trapezoid& part = trapezoids[m_open.emplace_back(*above).index];
            part = {part.top, bottom, part.topLeft, part.topRight, left.bottom, right.bottom};
            unpassed = above + 1;
        }
    }
}

void Sketcher::findInnerVertices(const Parcel& parcel, std::vector<Point>& vertices)
{
    vertices.clear();
    m_joints.find(parcel);
    for (const Segment& edge : parcel.edges) {
        if (m_joints.isInner(edge.to)) {
            const std::uint32_t next = m_joints.edgeFrom(edge.to);
            if (m_joints.sharesStart(next) || orientation(edge.from, edge.to, parcel.edges[next].to) != 0) {
                vertices.push_back(edge.to - parcel.window.min);
            }
        }
    }
}

} // namespace tileweld
