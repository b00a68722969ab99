#include "Rim.h"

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

Rim::Rim(const Piece& piece)
{
    const Point size = piece.window.max - piece.window.min;
    const Point far = size + size;
    int atTopLeft = 0;
    for (int index = 0; index < std::ssize(piece.edges); ++index) {
        const Segment& edge = piece.edges[index];
        for (const auto& [end, other] : {edge, Segment{edge.to, edge.from}}) {
            const Point place = lastPlaceInside(end, other, piece.window);
            const auto addTo = [&, arm = Arm::between(end, other), at = end](Side& side, int position) {
                side.ports.push_back(
                    {position, arm, at == edge.from, piece.window.contains(at) ? Segment{} : edge, index});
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
    for (Side* side : {&top, &left, &right, &bottom, &corner}) {
        std::ranges::sort(side->ports, {}, &Port::key);
    }
    const auto isSolidAfter = [](const Side& side) {
        return side.isSolidBefore != (side.ports.size() % 2 != 0);
    };
    top.isSolidBefore = left.isSolidBefore = piece.isCornerSolid != (atTopLeft % 2 != 0);
    right.isSolidBefore = isSolidAfter(top);
    bottom.isSolidBefore = isSolidAfter(left);
    corner.isSolidBefore = isSolidAfter(bottom);
}

} // namespace tileweld
