#include "tileweld/analysis/problems/Repairs.h"

#include "tileweld/analysis/problems/ShapeFaults.h"
#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/EdgeSnap.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/model/Placement.h"

namespace tileweld::problems {
namespace {

using Culprits = std::set<Culprit>;

const std::vector<MapObject>& storedShapesOf(const Map& map, Culprit tile)
{
    return map.tilesets[tile.owner].tileset->findTile(tile.item)->shapes;
}

/// "tile 14", "object 5" or "3 tiles".
std::string describeParts(const Map& map, const Repair& repair)
{
    const std::size_t tiles = repair.tileShapes.size();
    const std::size_t objects = repair.objects.size();
    if (tiles + objects != 1) {
        return std::to_string(tiles + objects) + (objects == 0 ? " tiles"
                                                  : tiles == 0 ? " objects"
                                                               : " shapes");
    }
    return tiles == 1 ? "tile " + std::to_string(repair.tileShapes.begin()->first.item)
                      : "object " + std::to_string(objectOf(map, repair.objects.begin()->first).id);
}

Repair snapRepair(const Map& map, const TileSnaps& snaps, const Culprits& culprits)
{
    Repair repair;
    for (const auto& [tile, snap] : snaps) {
        if (!culprits.contains(tile) || snap.after == snap.before) {
            continue;
        }
        std::vector<MapObject>& shapes = repair.tileShapes[tile] = storedShapesOf(map, tile);
        const Transform projection = shapeProjection(*map.tilesets[tile.owner].tileset, tile.item);
        for (std::size_t index = 0; index < snap.after.size(); ++index) {
            if (const DrawnShape& meant = snap.after[index]; meant != snap.before[index]) {
                shapes[meant.index] = withPoints(shapes[meant.index], projection, meant.points);
            }
        }
    }
    repair.title = "Snap " + describeParts(map, repair) + " to the edge";
    return repair;
}

Repair roundingRepair(const Map& map, const TileSnaps& snaps, const Culprits& culprits)
{
    const double hairline = hairlineOf(map.grid);
    const double height = map.grid.tileHeight;
    const Vec2 cell{map.grid.orientation == Orientation::Isometric ? height : map.grid.tileWidth, height};
    Repair repair;
    for (const Culprit culprit : culprits) {
        if (culprit.type == Culprit::Type::Object) {
            const MapObject& object = objectOf(map, culprit);
            if (MapObject rounded = onWholePixels(object, cell, hairline); rounded != object) {
                repair.objects[culprit] = std::move(rounded);
            }
        } else if (snaps.contains(culprit) && map.grid.orientation == Orientation::Orthogonal) {
            // Elsewhere it would take points off the cell's slanted sides.
            std::vector<MapObject> shapes = storedShapesOf(map, culprit);
            for (const DrawnShape& shape : snaps.at(culprit).before) {
                shapes[shape.index] = onWholePixels(shapes[shape.index], cell, 0);
            }
            if (shapes != storedShapesOf(map, culprit)) {
                repair.tileShapes[culprit] = std::move(shapes);
            }
        }
    }
    repair.title = "Round " + describeParts(map, repair) + " to whole pixels";
    return repair;
}

Repair offsetRepair(const Map& map, const Culprits& culprits)
{
    Repair repair{.title = "Round the offset to whole pixels"};
    for (const Culprit culprit : culprits) {
        if (culprit.type == Culprit::Type::Layer) {
            const Vec2 offset = map.findLayer(culprit.owner)->offset;
            repair.layerOffsets[culprit] = {std::round(offset.x) + 0.0, std::round(offset.y) + 0.0};
        }
    }
    return repair;
}

Repair removalRepair(const Map& map, const Culprits& culprits)
{
    Repair repair{.title = culprits.size() == 1 ? "Remove the empty shape" : "Remove the empty shapes"};
    for (const Culprit culprit : culprits) {
        if (culprit.type == Culprit::Type::Object) {
            repair.objects[culprit] = std::nullopt;
            continue;
        }
        std::vector<MapObject>& shapes = repair.tileShapes[culprit] = storedShapesOf(map, culprit);
        std::size_t removed = 0;
        for (const DrawnShape& shape : drawnShapesOf(tileOf(map, culprit), 0)) {
            if (const auto fault = faultOf(shape); fault && fault->kind == ProblemKind::NoArea) {
                shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(shape.index - removed++));
            }
        }
    }
    return repair;
}

bool isAboutFit(ProblemKind kind)
{
    return kind <= ProblemKind::Step || kind == ProblemKind::NearMiss || kind == ProblemKind::ShortEdge;
}

Culprits allMisfits(const Examination& examination, bool withNeighbours)
{
    Culprits culprits;
    for (const Problem& problem : examination.problems) {
        if (isAboutFit(problem.kind)) {
            culprits.insert(problem.culprits.begin(), problem.culprits.end());
            if (withNeighbours) {
                culprits.insert(problem.neighbours.begin(), problem.neighbours.end());
            }
        }
    }
    // A neighbour on whole pixels is as it was meant.
    if (withNeighbours) {
        const Culprits blamed = allMisfits(examination, false);
        std::erase_if(culprits, [&](Culprit culprit) {
            const auto snap = examination.snaps.find(culprit);
            return !blamed.contains(culprit) && snap != examination.snaps.end() &&
                   snap->second.isOnWholePixels;
        });
    }
    return culprits;
}

} // namespace

bool Repair::doesSameAs(const Repair& other) const
{
    return std::tie(tileShapes, objects, layerOffsets, weld) ==
           std::tie(other.tileShapes, other.objects, other.layerOffsets, other.weld);
}

Map Repair::appliedTo(Map map) const
{
    for (const auto& [tile, shapes] : tileShapes) {
        map.tilesets[tile.owner].tileset.edit().tiles[tile.item].shapes = shapes;
    }
    std::map<int, int> removed; // By layer.
    for (const auto& [place, object] : objects) {
        std::vector<Shared<MapObject>>& list = map.findLayer(place.owner)->as<ObjectLayer>()->objects.edit();
        const auto position = list.begin() + (place.item - removed[place.owner]);
        if (object) {
            *position = *object;
        } else {
            list.erase(position);
            ++removed[place.owner];
        }
    }
    for (const auto& [layer, offset] : layerOffsets) {
        map.findLayer(layer.owner)->offset = offset;
    }
    if (weld) {
        setSetting(map.properties, setting::weld, *weld);
    }
    return map;
}

std::vector<Repair> shapeRepairs(const Map& map, const Examination& examination, const Problem& problem)
{
    const Culprits own(problem.culprits.begin(), problem.culprits.end());
    if (problem.kind == ProblemKind::NoArea) {
        return {removalRepair(map, own)};
    }
    if (!isAboutFit(problem.kind) || own.empty()) {
        return {};
    }
    const Culprits all = allMisfits(examination, true);
    Culprits near = own;
    std::ranges::set_intersection(problem.neighbours, all, std::inserter(near, near.end()));
    const TileSnaps aligned = withCornersAligned(examination.snaps, hairlineOf(map.grid));

    std::vector<Repair> repairs{offsetRepair(map, own)};
    for (const Culprits* culprits : std::array<const Culprits*, 3>{&own, &near, &all}) {
        repairs.push_back(snapRepair(map, examination.snaps, *culprits));
        Repair& alignment = repairs.emplace_back(snapRepair(map, aligned, *culprits));
        alignment.title = "Line up " + describeParts(map, alignment);
        repairs.push_back(roundingRepair(map, examination.snaps, *culprits));
    }
    return repairs;
}

Repair snapOfAllTiles(const Map& map, const Examination& examination, const Problem& problem)
{
    Repair repair = snapRepair(map, examination.snaps, allMisfits(examination, true));
    const auto isSnapped = [&](Culprit culprit) { return repair.tileShapes.contains(culprit); };
    repair.title = "Snap all " + describeParts(map, repair) + " that miss";
    return isAboutFit(problem.kind) && repair.tileShapes.size() > 1 &&
                   std::ranges::any_of(problem.culprits, isSnapped)
               ? repair
               : Repair();
}

Repair weldRepair(const Map& map, const Examination& examination, const Problem& problem)
{
    double widest = 0;
    for (const std::vector<Culprit>* culprits : {&problem.culprits, &problem.neighbours}) {
        for (const Culprit culprit : *culprits) {
            const auto snap = examination.snaps.find(culprit);
            widest = std::max(widest, snap != examination.snaps.end() ? snap->second.worst.distance : 0);
        }
    }
    constexpr double stepsPerPixel = 20;
    const double weld = std::ceil(widest * stepsPerPixel - 1e-8) / stepsPerPixel;
    if (!isAboutFit(problem.kind) || map.grid.orientation != Orientation::Orthogonal || weld <= weldOf(map)) {
        return {};
    }
    for (const auto& [tile, snap] : examination.snaps) {
        for (std::size_t shape = 0; shape < snap.before.size(); ++shape) {
            const DrawnShape& drawn = snap.before[shape];
            for (std::size_t index = 0; index < drawn.points.size() && !drawn.isRound(); ++index) {
                const Vec2 point = drawn.points[index];
                if (snap.after[shape].points[index] == point &&
                    distanceBetween(weldedPoint(point, tileSize(tileOf(map, tile)), weld), point) >
                        latticeStep) {
                    return {};
                }
            }
        }
    }
    return {.title = "Set the weld to " + formatNumber(weld) + " px", .weld = weld};
}

} // namespace tileweld::problems
