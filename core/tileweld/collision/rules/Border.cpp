#include "tileweld/collision/rules/Border.h"
#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {

std::vector<Shape> borderShapes(const Map& map)
{
    const Bounds inner =
        std::ranges::any_of(map.withLevels(), [](const Map* level) { return hasBorder(*level); })
            ? map.bounds()
            : Bounds{};
    if (inner.isEmpty()) {
        return {};
    }
    const Bounds outer{inner.left - map.grid.tileWidth, inner.top - map.grid.tileHeight,
                       inner.right + map.grid.tileWidth, inner.bottom + map.grid.tileHeight};
    if (!isWithinCoordinateLimit(outer)) {
        throw Error({map.path, "the border", "a collision shape lies too far out; " + coordinateLimitText()});
    }
    const auto side = [](double left, double top, double right, double bottom) {
        return Shape{std::string(defaultGroup),
                     ShapeKind::Area,
                     {toLattice({left, top}), toLattice({right, top}), toLattice({right, bottom}),
                      toLattice({left, bottom})}};
    };
    return {side(outer.left, outer.top, outer.right, inner.top),
            side(outer.left, inner.top, inner.left, inner.bottom),
            side(inner.right, inner.top, outer.right, inner.bottom),
            side(outer.left, inner.bottom, outer.right, outer.bottom)};
}

} // namespace tileweld
