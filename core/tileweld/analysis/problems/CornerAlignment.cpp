#include "tileweld/analysis/problems/TileSnaps.h"

namespace tileweld::problems {
namespace {

/// Where an outline reaches a side of its tile, away from the tile's corners.
struct SideCorner {
    double along;
    const TileSide* side;
    Vec2* point;
};

/// To the commonest place that is on a whole pixel, or else to the middle one's.
void alignCluster(std::span<const SideCorner> corners)
{
    std::map<double, int> votes;
    for (const SideCorner& corner : corners) {
        if (isWhole(*corner.point)) {
            ++votes[corner.along];
        }
    }
    const double middle = corners[corners.size() / 2].along;
    const double target =
        !votes.empty()
            ? std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first
        : corners.front().side->isLevelOrUpright() ? std::round(middle)
                                                   : middle;
    for (const SideCorner& corner : corners) {
        *corner.point = corner.side->pointAt(target);
    }
}

} // namespace

TileSnaps withCornersAligned(TileSnaps snaps, double hairline)
{
    std::map<Point, std::vector<SideCorner>> byDirection;
    for (auto& [tile, snap] : snaps) {
        for (DrawnShape& shape : snap.after) {
            for (Vec2& point : shape.points) {
                const TileSide* side = shape.isRound() ? nullptr : snap.frame.sideNear(point, 0);
                if (side != nullptr && snap.frame.sideNear(point, 0, side) == nullptr) {
                    byDirection[toLattice(side->ruler.direction)].push_back(
                        {side->ruler.along(point), side, &point});
                }
            }
        }
    }
    for (auto& [direction, corners] : byDirection) {
        std::ranges::stable_sort(corners, {}, &SideCorner::along);
        for (auto first = corners.begin(); first != corners.end();) {
            auto last = first;
            // A wall meets a slanted side at a slant, so its step is lower than the corners are apart.
            const double reach = first->side->isLevelOrUpright() ? hairline : 1.5 * hairline;
            while (last + 1 != corners.end() && last[1].along - last->along <= reach) {
                ++last;
            }
            if (const double spread = last->along - first->along; spread > 0 && spread <= 3 * hairline) {
                alignCluster({first, last + 1});
            }
            first = last + 1;
        }
    }
    return snaps;
}

} // namespace tileweld::problems
