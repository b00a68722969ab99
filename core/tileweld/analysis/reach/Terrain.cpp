#include "tileweld/analysis/reach/Terrain.h"

#include "tileweld/geometry/Clipping.h"

#include <algorithm>

namespace tileweld::reach {

std::vector<Vec2> Terrain::pointsOf(std::uint32_t foothold) const
{
    if (const Hold* hold = holdOf(foothold)) {
        return hold->zone.corners();
    }
    std::vector<Vec2> points{treads[floors[foothold].first].from};
    for (const Tread& tread : treadsOf(foothold)) {
        if (points.size() > 1 &&
            distanceToSegment(points.back(), points[points.size() - 2], tread.to) < clearance) {
            points.pop_back();
        }
        points.push_back(tread.to);
    }
    return points;
}

std::span<const std::uint32_t> Terrain::flatsIn(const Room& room, Span span) const
{
    const auto first = std::partition_point(room.flats.begin(), room.flats.end(), [&](std::uint32_t tread) {
        return treads[tread].to.x < span.left;
    });
    return {first, std::find_if(first, room.flats.end(),
                                [&](std::uint32_t tread) { return treads[tread].from.x > span.right; })};
}

bool Terrain::isOnLadder(Vec2 feet) const
{
    bool isFound = false;
    forEachIn(ladderTree, grown(Bounds::at(feet), clearance),
              [&](std::uint32_t index) { isFound = isFound || ladders[index].holds(feet); });
    return isFound;
}

bool Terrain::isDeadlyAt(Vec2 feet) const
{
    const Bounds body = grown(moved(box, feet), deadlyMargin + toPixels(2));
    bool isFound = false;
    forEachIn(deadlyTree, body, [&](std::uint32_t index) {
        isFound =
            isFound || segmentPartIn(toPixels(deadlyEdges[index].from), toPixels(deadlyEdges[index].to), body)
                           .has_value();
    });
    return isFound;
}

} // namespace tileweld::reach
