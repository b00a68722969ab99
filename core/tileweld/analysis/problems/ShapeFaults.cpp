#include "tileweld/analysis/problems/ShapeFaults.h"

#include "tileweld/analysis/problems/Measures.h"
#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/model/Placement.h"
#include "tileweld/weld/bucket/Welder.h"

namespace tileweld::problems {
namespace {

/// A ring that only touches itself, such as one cut open to reach a hole, has none.
std::optional<Point> crossingOf(const std::vector<Point>& ring)
{
    std::vector<Point> sorted = ring;
    std::ranges::sort(sorted);
    Wide filled = 0;
    double perimeter = 0;
    for (const Segment& edge : solidEdges(ring)) {
        if (!std::ranges::binary_search(sorted, edge.from)) {
            return edge.from;
        }
        filled += cross(ring.front(), edge.from, edge.to);
        perimeter += distanceBetween(toPixels(edge.from), toPixels(edge.to)) * unitsPerPixel;
    }
    // It may yet cross at one of its own points. Then part of it counts against the rest.
    const double lost =
        std::abs(static_cast<double>(filled) - std::abs(static_cast<double>(doubledArea(ring))));
    if (lost <= 2 * perimeter) {
        return std::nullopt;
    }
    const auto repeated = std::ranges::adjacent_find(sorted);
    return repeated != sorted.end() ? *repeated : ring.front();
}

std::string describeFault(ProblemKind kind, ObjectShape type)
{
    if (kind == ProblemKind::SelfCrossing) {
        return " crosses itself";
    }
    return type == ObjectShape::Polyline ? " has no length" : " has no area";
}

void addTileFaults(const Map& map, Culprit tile, const TileUse& use, std::vector<Problem>& problems)
{
    ProblemKinds seen;
    for (const DrawnShape& shape : drawnShapesOf(tileOf(map, tile), 0)) {
        const std::optional<ShapeFault> fault = faultOf(shape);
        if (!fault || seen[static_cast<std::size_t>(fault->kind)]) {
            continue;
        }
        seen.set(static_cast<std::size_t>(fault->kind));
        Problem& problem = problems.emplace_back(Problem{.kind = fault->kind,
                                                         .message = shapeName(map, {&tile, 1}, shape.type) +
                                                                    describeFault(fault->kind, shape.type) +
                                                                    ": " + counted(fault->kind, use.count),
                                                         .count = use.count,
                                                         .culprits = {tile}});
        for (const Transform& placement : use.placements) {
            problem.places.push_back({placement(fault->point), placement(fault->point)});
        }
    }
}

void addObjectFaults(const Map& map, const PlacedLayer& placed, std::vector<Problem>& problems,
                     Progress* progress)
{
    const Rules rules(map);
    const Resolved layerSettings = rules.ofLayer(placed);
    const std::vector<Shared<MapObject>>& objects = *placed.layer->as<ObjectLayer>()->objects;
    for (int index = 0; layerSettings.collides != false && index < std::ssize(objects); ++index) {
        Progress::report(progress, 0);
        const MapObject& object = *objects[index];
        // Before Tiled had points, a named rectangle without a size was the way to mark a spot.
        const bool isMarker = object.shape == ObjectShape::Rectangle && object.size == Vec2{} &&
                              !(object.name.empty() && object.className.empty());
        if (!isOutlined(object) || isMarker || rules.ofObject(object).over(layerSettings).collides != true) {
            continue;
        }
        const Transform toMap =
            objectTransform(object, map.grid.projection()).then(Transform::translation(placed.offset));
        DrawnShape shape{0, object.shape, objectOutline(object, toMap)};
        if (shape.points.empty()) {
            shape.points.push_back(toMap.origin);
        }
        if (const std::optional<ShapeFault> fault = faultOf(shape)) {
            const Culprit culprit{Culprit::Type::Object, placed.layer->id, index};
            problems.push_back({.kind = fault->kind,
                                .message = culpritName(map, culprit) + describeFault(fault->kind, shape.type),
                                .count = 1,
                                .places = {{fault->point, fault->point}},
                                .culprits = {culprit}});
        }
    }
}

} // namespace

std::optional<ShapeFault> faultOf(const DrawnShape& shape)
{
    std::vector<Point> points;
    for (const Vec2 point : shape.points) {
        if (!isWithinCoordinateLimit(Bounds::at(point))) {
            return std::nullopt;
        }
        points.push_back(toLattice(point));
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const bool isOpen = shape.type == ObjectShape::Polyline && points.front() != points.back();
    if (isOpen) {
        return std::nullopt;
    }
    if (points.size() > 1 && points.back() == points.front()) {
        points.pop_back();
    }
    if (points.size() < 3 || std::ranges::all_of(points, [&](Point point) {
            return orientation(points[0], points[1], point) == 0;
        })) {
        return ShapeFault{ProblemKind::NoArea, shape.points.front()};
    }
    const bool canCross = shape.type == ObjectShape::Polygon || shape.type == ObjectShape::Polyline;
    if (const std::optional<Point> crossing = canCross ? crossingOf(points) : std::nullopt) {
        return ShapeFault{ProblemKind::SelfCrossing, toPixels(*crossing)};
    }
    return std::nullopt;
}

std::vector<Problem> findShapeFaults(const Map& map, const TileUses& uses, Progress* progress)
{
    std::vector<Problem> problems;
    for (const auto& [tile, use] : uses.tiles) {
        Progress::report(progress, 0);
        addTileFaults(map, tile, use, problems);
    }
    for (const PlacedLayer& placed : map.flatLayers()) {
        if (placed.layer->as<ObjectLayer>() != nullptr) {
            addObjectFaults(map, placed, problems, progress);
        }
    }
    return problems;
}

} // namespace tileweld::problems
