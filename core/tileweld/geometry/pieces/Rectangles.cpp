#include "tileweld/geometry/pieces/AxisCuts.h"
#include "tileweld/geometry/pieces/ConvexFaces.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <array>
#include <optional>

namespace tileweld {
namespace {

using RectangleAndRest = std::array<std::vector<Point>, 3>;

/// The part of a convex ring from index `first` to index `last`, closed over two further points.
std::vector<Point> capOfRing(Ring ring, std::size_t first, std::size_t last, Segment base)
{
    std::vector<Point> points{base.to};
    for (std::size_t index = first; index != last; index = (index + 1) % ring.size()) {
        points.push_back(ring[index]);
    }
    points.insert(points.end(), {ring[last], base.from});
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return cornersOf(points);
}

/// The rectangle between a convex ring's two opposite edges that run along one axis, and what is left on
/// either side. Nothing if there are no such edges, or if that would make a sliver.
std::optional<RectangleAndRest> splitOffRectangle(Ring ring, Coord Point::* along, Coord Point::* across)
{
    std::optional<std::size_t> forward;
    std::optional<std::size_t> backward;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const RingCorner corner = cornerOf(ring, index);
        if (corner.at.*across == corner.after.*across) {
            (corner.at.*along < corner.after.*along ? forward : backward) = index;
        }
    }
    if (!forward || !backward) {
        return std::nullopt;
    }
    const std::size_t forwardEnd = (*forward + 1) % ring.size();
    const std::size_t backwardEnd = (*backward + 1) % ring.size();
    std::vector<Point> box{ring[*forward], ring[forwardEnd], ring[*backward], ring[backwardEnd]};
    box[0].*along = box[3].*along = std::max(box[0].*along, box[3].*along);
    box[1].*along = box[2].*along = std::min(box[1].*along, box[2].*along);
    if (box[0].*along >= box[1].*along) {
        return std::nullopt;
    }
    RectangleAndRest parts{box, capOfRing(ring, forwardEnd, *backward, {box[2], box[1]}),
                           capOfRing(ring, backwardEnd, *forward, {box[0], box[3]})};
    const auto isSliver = [](Ring part) { return !part.empty() && thicknessOf(part) < unitsPerPixel; };
    if (std::ranges::any_of(parts, isSliver)) {
        return std::nullopt;
    }
    return parts;
}

void addRectanglesOfConvex(Ring ring, const PieceSink& sink)
{
    if (isAxisRectangle(ring)) {
        sink.pieces.addPolygon(ring);
        return;
    }
    std::optional<RectangleAndRest> parts = splitOffRectangle(ring, &Point::x, &Point::y);
    std::optional<RectangleAndRest> upright = splitOffRectangle(ring, &Point::y, &Point::x);
    if (upright && (!parts || doubledArea(upright->front()) > doubledArea(parts->front()))) {
        parts = std::move(upright);
    }
    if (!parts) {
        addWithinVertexLimit(ring, sink);
        return;
    }
    for (const std::vector<Point>& part : *parts) {
        if (!part.empty()) {
            addRectanglesOfConvex(part, sink);
        }
    }
}

} // namespace

void addRectangles(const Polygon& polygon, const PieceSink& sink)
{
    const std::vector<Segment> cuts = axisCuts(polygon, sink.progress);
    for (const Polygon face : convexFaces(polygon, cuts, WallRule::Keep, sink.progress)) {
        addRectanglesOfConvex(face.outer(), sink);
    }
}

} // namespace tileweld
