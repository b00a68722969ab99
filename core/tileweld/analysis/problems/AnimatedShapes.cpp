#include "tileweld/analysis/problems/AnimatedShapes.h"

#include "tileweld/analysis/problems/TileUses.h"
#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/edit/objects/PlacedObject.h"

#include <set>

namespace tileweld::problems {
namespace {

/// The same for the same shapes in another order, or from another corner.
std::set<std::tuple<std::string, ShapeKind, std::set<Point>>> essenceOf(const std::vector<Shape>& shapes)
{
    std::set<std::tuple<std::string, ShapeKind, std::set<Point>>> essence;
    for (const Shape& shape : shapes) {
        essence.emplace(shape.group, shape.kind, std::set(shape.points.begin(), shape.points.end()));
    }
    return essence;
}

/// The tile of the first frame that collides otherwise than that one.
std::optional<int> differingFrame(const Map& map, const LayerShapes& layer, Gid gid)
{
    const TileRef placed = map.tileOf(gid);
    const Tile* tile = placed.tileset != nullptr ? placed.tileset->findTile(placed.id) : nullptr;
    for (const AnimationFrame& frame :
         tile != nullptr ? std::span(tile->animation) : std::span<const AnimationFrame>()) {
        if (essenceOf(layer.ofTile(map.tilesets[placed.tilesetIndex].firstGid + frame.tileId)) !=
            essenceOf(layer.ofTile(gid))) {
            return frame.tileId;
        }
    }
    return std::nullopt;
}

bool hasAnimations(const Map& map)
{
    return std::ranges::any_of(map.tilesets, [](const MapTileset& entry) {
        return std::ranges::any_of(entry.tileset->tiles,
                                   [](const auto& tile) { return !tile.second.animation.empty(); });
    });
}

} // namespace

std::vector<Problem> findAnimatedShapes(const Map& map, Progress* progress)
{
    std::map<Culprit, Problem> notes;
    for (const LayerShapes& layer : hasAnimations(map) ? collidingLayers(map) : std::vector<LayerShapes>()) {
        const auto* tiles = layer.layer().as<TileLayer>();
        if (tiles == nullptr) {
            continue;
        }
        Progress::report(progress, 0);
        std::map<Gid, std::optional<int>> frames;
        tiles->cells.forEachTile([&](Cell cell, Gid gid) {
            const auto [frame, isNew] = frames.try_emplace(withoutFlags(gid));
            if (isNew) {
                frame->second = differingFrame(map, layer, frame->first);
            }
            if (!frame->second) {
                return;
            }
            const Culprit culprit = culpritOf(map.tileOf(gid));
            Problem& note = notes[culprit];
            if (note.count++ == 0) {
                note.message = culpritName(map, culprit) + " is animated, and its frame with tile " +
                               std::to_string(*frame->second) + " has other shapes: ";
            }
            if (note.places.size() < Problem::mostPlaces) {
                const Vec2 middle = centreOf(map.grid.boundsOf(CellRect::of(cell))) + layer.offset();
                note.places.push_back({middle, middle});
            }
        });
    }
    std::vector<Problem> problems;
    for (auto& [culprit, note] : notes) {
        note.kind = ProblemKind::AnimatedShape;
        note.message += counted(note.kind, note.count);
        note.culprits = {culprit};
        problems.push_back(std::move(note));
    }
    return problems;
}

} // namespace tileweld::problems
