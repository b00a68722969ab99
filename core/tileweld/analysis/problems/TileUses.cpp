#include "tileweld/analysis/problems/TileUses.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/model/Placement.h"

#include <unordered_map>

namespace tileweld::problems {
namespace {

struct CellTally {
    std::size_t count = 0;
    std::vector<Cell> cells; ///< The first Problem::mostPlaces.
};

std::map<Gid, CellTally> tallyCells(const TileGrid& grid, Progress* progress)
{
    std::unordered_map<Gid, CellTally> tallies;
    Gid lastGid = 0;
    CellTally* last = &tallies[lastGid];
    for (const Cell position : grid.chunks()) {
        Progress::report(progress, 0);
        const CellRect cells = cellsOfChunk(position);
        const TileGrid::Gids& chunk = *grid.chunk(position);
        for (int index = 0; index < std::ssize(chunk); ++index) {
            if (chunk[index] != lastGid) {
                lastGid = chunk[index];
                last = &tallies[lastGid];
            }
            if (last->count++ < Problem::mostPlaces) {
                last->cells.push_back({cells.left + index % chunkSize, cells.top + index / chunkSize});
            }
        }
    }
    std::erase_if(tallies, [](const auto& entry) { return withoutFlags(entry.first) == 0; });
    return {std::make_move_iterator(tallies.begin()), std::make_move_iterator(tallies.end())};
}

const Tile* entryOf(const TileRef& tile)
{
    return tile.tileset != nullptr ? tile.tileset->findTile(tile.id) : nullptr;
}

bool isSwitchedOff(const LayerShapes& layer, const Tile* tile)
{
    return tile != nullptr && layer.rules().ofTile(tile).collides == false;
}

bool hasShapes(const Tile* tile)
{
    return tile != nullptr && !tile->shapes.empty();
}

/// Tiles that say `collides` false, and sensors, show that someone has thought about them.
std::optional<Problem> mixedLayerNote(const Map& map, const LayerShapes& layer,
                                      const std::map<Gid, CellTally>& tallies)
{
    CellTally blocking;
    CellTally bare;
    for (const auto& [gid, tally] : tallies) {
        const std::vector<Shape> shapes = layer.ofTile(gid);
        const bool blocks =
            std::ranges::any_of(shapes, [&](const Shape& shape) { return !isSensor(map, shape.group); });
        if (blocks || (shapes.empty() && !isSwitchedOff(layer, entryOf(map.tileOf(gid))))) {
            CellTally& sum = blocks ? blocking : bare;
            sum.count += tally.count;
            sum.cells.insert(sum.cells.end(), tally.cells.begin(), tally.cells.end());
        }
    }
    if (blocking.count == 0 || bare.count == 0) {
        return std::nullopt;
    }

    const bool areBareFewer = bare.count <= blocking.count;
    CellTally& fewer = areBareFewer ? bare : blocking;
    const std::string verb = fewer.count == 1 ? (areBareFewer ? "does not collide" : "collides")
                                              : (areBareFewer ? "do not collide" : "collide");
    Problem note{.kind = ProblemKind::MixedLayer,
                 .message = "on layer " + inQuotes(layer.layer().name) + (areBareFewer ? ", " : ", only ") +
                            std::to_string(fewer.count) + " of " +
                            std::to_string(blocking.count + bare.count) + " tiles " + verb,
                 .count = fewer.count,
                 .culprits = {{Culprit::Type::Layer, layer.layer().id}}};
    std::ranges::sort(fewer.cells);
    for (const Cell cell : std::span(fewer.cells).first(std::min(fewer.cells.size(), Problem::mostPlaces))) {
        const Bounds bounds = map.grid.boundsOf(CellRect::of(cell));
        const Vec2 middle =
            Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5 + layer.offset();
        note.places.push_back({middle, middle});
    }
    return note;
}

} // namespace

Transform placementInCell(const Map& map, Gid gid, Cell cell)
{
    return tileInCell(map.grid, map.tileOf(gid), gid).then(Transform::translation(map.grid.anchor(cell)));
}

TileUses::TileUses(const Map& map, Progress* progress)
{
    for (const PlacedLayer& placed : map.flatLayers()) {
        const LayerShapes layer(map, placed);
        const Transform offset = Transform::translation(placed.offset);
        if (const auto* cells = placed.layer->as<TileLayer>(); cells != nullptr && layer.canCollide()) {
            const std::map<Gid, CellTally> tallies = tallyCells(cells->cells, progress);
            for (const auto& [gid, tally] : tallies) {
                if (!hasShapes(entryOf(map.tileOf(gid))) || isSwitchedOff(layer, entryOf(map.tileOf(gid)))) {
                    continue;
                }
                TileUse& use = tiles[culpritOf(map.tileOf(gid))];
                use.count += tally.count;
                use.isInCells = true;
                const std::size_t room = Problem::mostPlaces - use.placements.size();
                for (const Cell cell : std::span(tally.cells).first(std::min(tally.cells.size(), room))) {
                    use.placements.push_back(placementInCell(map, gid, cell).then(offset));
                }
            }
            if (std::optional<Problem> note = mixedLayerNote(map, layer, tallies)) {
                mixedLayers.push_back(std::move(*note));
            }
        } else if (const auto* objects = placed.layer->as<ObjectLayer>();
                   objects != nullptr && layer.canCollide()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                const TileRef tile = map.tileOf(object->gid);
                if (object->shape != ObjectShape::Tile || !hasShapes(entryOf(tile))) {
                    continue;
                }
                if (const Resolved own = layer.rules().ofObject(*object);
                    own.collides == false || own.moves()) {
                    continue;
                }
                if (TileUse& use = tiles[culpritOf(tile)]; use.count++ < Problem::mostPlaces) {
                    use.placements.push_back(tileInObject(map.grid, tile, *object).then(offset));
                }
            }
        }
    }
}

} // namespace tileweld::problems
