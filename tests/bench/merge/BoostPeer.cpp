#include "tests/bench/merge/Peers.h"
#include "tests/bench/merge/Timing.h"

#include <boost/polygon/polygon.hpp>

namespace tileweld::bench {
namespace {

namespace gtl = boost::polygon;

template <typename Test>
bool allEdges(const std::vector<Line>& rings, const Test& test)
{
    return std::ranges::all_of(rings, [&](const Line& ring) {
        return test(ring.front() - ring.back()) &&
               std::ranges::adjacent_find(ring, [&](Point from, Point to) { return !test(to - from); }) ==
                   ring.end();
    });
}

bool isLevelOrUpright(Point step)
{
    return step.x == 0 || step.y == 0;
}

template <typename Set, typename Input, typename Output>
PeerRun uniteInSet(const std::vector<Line>& rings)
{
    // Rectangles go in as such, which every set takes fastest.
    std::vector<gtl::rectangle_data<Coord>> rectangles;
    std::vector<Input> polygons;
    for (const Line& ring : rings) {
        if (ring.size() == 4 && allEdges({ring}, isLevelOrUpright)) {
            rectangles.emplace_back(ring[0].x, ring[0].y, ring[2].x, ring[2].y);
            continue;
        }
        std::vector<gtl::point_data<Coord>> points;
        for (const Point point : ring) {
            points.emplace_back(point.x, point.y);
        }
        polygons.emplace_back().set(points.begin(), points.end());
    }

    Set set;
    std::vector<Output> result;
    PeerRun run{millisecondsOf([&] {
        for (const auto& rectangle : rectangles) {
            set.insert(rectangle);
        }
        for (const Input& polygon : polygons) {
            set.insert(polygon);
        }
        set.get(result);
    })};
    for (const Output& polygon : result) {
        run.area += static_cast<double>(gtl::area(polygon)) / (unitsPerPixel * unitsPerPixel);
    }
    return run;
}

} // namespace

std::optional<PeerRun> uniteWithBoost(const std::vector<Line>& rings)
{
    if (allEdges(rings, isLevelOrUpright)) {
        return uniteInSet<gtl::polygon_90_set_data<Coord>, gtl::polygon_90_data<Coord>,
                          gtl::polygon_90_with_holes_data<Coord>>(rings);
    }
    if (allEdges(rings,
                 [](Point step) { return isLevelOrUpright(step) || std::abs(step.x) == std::abs(step.y); })) {
        return uniteInSet<gtl::polygon_45_set_data<Coord>, gtl::polygon_45_data<Coord>,
                          gtl::polygon_45_with_holes_data<Coord>>(rings);
    }
    return uniteInSet<gtl::polygon_set_data<Coord>, gtl::polygon_data<Coord>,
                      gtl::polygon_with_holes_data<Coord>>(rings);
}

} // namespace tileweld::bench
