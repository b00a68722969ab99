#include "tileweld/weld/trace/Rim.h"

#include "tileweld/weld/bucket/Hash.h"

#include <optional>

namespace tileweld {
namespace {

Point transposed(Point point)
{
    return {point.y, point.x};
}

/// Where an edge whose `end` lies beside the window crosses that side, in half units from the window's
/// corner.
std::optional<Point> exitSideways(Point end, Point other, const Window& window)
{
    if (end.x >= window.min.x && end.x <= window.max.x) {
        return std::nullopt;
    }
    const Coord x = window.clamp(end).x;
    const auto [west, east] = end.x < other.x ? std::pair(end, other) : std::pair(other, end);
    const auto [dx, dy] = Arm::between(west, east);
    const std::int64_t rise = (std::int64_t{x} - west.x) * dy;
    const std::int64_t y = 2 * (floorDiv(rise, dx) + west.y - window.min.y) + (rise % dx != 0 ? 1 : 0);
    if (y < 0 || y > 2 * (std::int64_t{window.max.y} - window.min.y)) {
        return std::nullopt;
    }
    return Point{2 * (x - window.min.x), static_cast<Coord>(y)};
}

/// Where the edge ends or leaves the window, in half units from the window's corner.
Point lastPlaceInside(Point end, Point other, const Window& window)
{
    if (window.contains(end)) {
        return (end - window.min) + (end - window.min);
    }
    if (const std::optional<Point> exit = exitSideways(end, other, window)) {
        return *exit;
    }
    return transposed(
        exitSideways(transposed(end), transposed(other), {transposed(window.min), transposed(window.max)})
            .value());
}

} // namespace

std::uint64_t Side::hash() const
{
    std::uint64_t sum = isSolidBefore ? 1 : 0;
    for (const Port& port : ports) {
        sum = mixHash(mixHash(mixHash(sum, port.position), port.arm.x), port.arm.y);
    }
    return sum;
}

Rim RimBuilder::build(const Parcel& parcel, Arena& arena)
{
    auto& [top, left, right, bottom, corner] = m_ports;
    const Point size = parcel.window.max - parcel.window.min;
    const Point far = size + size;
    const Window interior = parcel.window.interior();
    int atTopLeft = 0;
    for (int index = 0; index < std::ssize(parcel.outerEdges()); ++index) {
        const Segment& edge = parcel.edges[index];
        for (const auto& [end, other] : {edge, Segment{edge.to, edge.from}}) {
            if (interior.contains(end)) {
                continue;
            }
            const Point place = lastPlaceInside(end, other, parcel.window);
            const auto addTo = [&, arm = Arm::between(end, other), at = end](std::vector<Port>& ports,
                                                                             int position) {
                ports.push_back(
                    {position, arm, at == edge.from, parcel.window.contains(at) ? Segment{} : edge, index});
            };
            if (place == far) {
                addTo(corner, 0);
            } else if (place.x == far.x) {
                addTo(right, place.y);
            } else if (place.y == far.y) {
                addTo(bottom, place.x);
            } else if (place.y == 0) {
                addTo(top, place.x);
                atTopLeft += place.x == 0 ? 1 : 0;
            } else if (place.x == 0) {
                addTo(left, place.y);
            }
        }
    }

    const auto finish = [&](std::vector<Port>& ports, bool isSolidBefore) {
        if (ports.empty()) {
            return Side{isSolidBefore, {}};
        }
        std::ranges::sort(ports, {}, [](const Port& port) { return port.key(); });
        const Side side{isSolidBefore, arena.copy(ports)};
        ports.clear();
        return side;
    };
    const auto isSolidAfter = [](const Side& side) {
        return side.isSolidBefore != (side.ports.size() % 2 != 0);
    };
    Rim rim;
    rim.top = finish(top, parcel.isCornerSolid != (atTopLeft % 2 != 0));
    rim.left = finish(left, rim.top.isSolidBefore);
    rim.right = finish(right, isSolidAfter(rim.top));
    rim.bottom = finish(bottom, isSolidAfter(rim.left));
    rim.corner = finish(corner, isSolidAfter(rim.bottom));
    return rim;
}

} // namespace tileweld
