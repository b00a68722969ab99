#include "tileweld/analysis/setup/Explanation.h"

#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/geometry/CoordinateLimit.h"

#include <set>

namespace tileweld {
namespace {

void addReasons(const Resolved& settings, std::string_view ownClass, const char* ownerNoun,
                const Rules& rules, std::vector<std::string>& lines)
{
    const auto add = [&](const std::string& line) {
        if (std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
        }
    };
    if (settings.collides == false) {
        add("a shape is switched off by " + settings.reasons.collides);
        return;
    }
    if (settings.oneWay) {
        add((*settings.oneWay ? "one-way by " : "not one-way by ") + settings.reasons.oneWay);
    }
    Resolved unmoved = settings;
    unmoved.sensor.reset();
    const std::string group = rules.groupOf(unmoved, ownClass);
    if (!settings.group && group == trimmed(ownClass)) {
        add("in " + inQuotes(group) + " by the class of " + ownerNoun);
    } else if (settings.group || settings.wordGroup) {
        add("in " + inQuotes(group) + " by " + settings.reasons.group);
    }
    if (rules.groupOf(settings, ownClass) != group) {
        add("a sensor by " + settings.reasons.sensor);
    }
}

std::string verdictOn(const Map& map, const std::vector<Shape>& shapes)
{
    std::set<std::string> roles;
    for (const Shape& shape : shapes) {
        roles.insert((isSensor(map, shape.group)        ? "senses in "
                      : shape.kind == ShapeKind::OneWay ? "is one-way in "
                                                        : "blocks in ") +
                     inQuotes(shape.group));
    }
    return roles.empty() ? "does not collide" : listed(roles);
}

} // namespace

std::vector<std::string> explanationOf(const Map& map, const Source& source)
{
    if (source.layer == nullptr) {
        return {"blocks in " + inQuotes(defaultGroup), "added by the map's border setting"};
    }
    const std::vector<PlacedLayer> layers = map.flatLayers();
    const PlacedLayer& placed = *std::ranges::find(layers, source.layer, &PlacedLayer::layer);
    const TileRef ref = map.tileOf(source.gid);
    const Tile* tile = ref.tileset != nullptr ? ref.tileset->findTile(ref.id) : nullptr;
    const Rules rules(map, true);
    const Resolved ofLayer = rules.ofLayer(placed);
    const Resolved settings =
        (source.object != nullptr ? rules.ofObject(*source.object) : rules.ofTile(tile)).over(ofLayer);
    const LayerShapes layer(map, placed);
    const std::vector<Shape> shapes =
        source.object != nullptr ? layer.ofObject(*source.object) : layer.ofTile(source.gid);

    std::vector<std::string> lines{verdictOn(map, shapes)};
    const bool hasShapes = tile != nullptr && !tile->shapes.empty();
    if (ofLayer.collides == false || settings.collides == false) {
        lines.push_back("switched off by " +
                        (ofLayer.collides == false ? ofLayer : settings).reasons.collides);
    } else if (source.object != nullptr && settings.moves()) {
        lines.push_back("it moves in the game, by " + settings.reasons.body);
    } else if (hasShapes && (!shapes.empty() || settings.collides != true)) {
        lines.emplace_back("its tile has collision shapes");
        for (const MapObject& shape : tile->shapes) {
            addReasons(rules.ofShape(shape).over(settings), shape.className, "the shape", rules, lines);
        }
    } else if (!shapes.empty()) {
        lines.push_back(settings.collides == true ? "solid by " + settings.reasons.collides
                                                  : "its tile has dots");
        addReasons(settings, source.gid == 0 ? source.object->className : "", "the object", rules, lines);
    } else {
        lines.emplace_back(settings.collides == true ? "it has no area"
                           : source.gid != 0         ? "its tile has no shapes, and nothing makes it solid"
                                                     : "nothing makes it or its layer solid");
    }
    return lines;
}

std::string nameOf(const Map& map, const Source& source)
{
    if (source.layer == nullptr) {
        return "the border";
    }
    std::string name = "layer " + inQuotes(source.layer->name) +
                       (source.object != nullptr ? ", object " + std::to_string(source.object->id)
                                                 : ", cell (" + std::to_string(source.cell.x) + ", " +
                                                       std::to_string(source.cell.y) + ')');
    if (const TileRef tile = map.tileOf(source.gid); tile.tileset != nullptr) {
        name += ", tile " + std::to_string(tile.id) + " of " + inQuotes(tile.tileset->name);
    }
    return name;
}

std::vector<Source> thingsAt(const Map& map, Vec2 point)
{
    std::vector<Source> things;
    for (const Shared<Map>& level : map.levels) {
        std::ranges::reverse_copy(thingsAt(*level, point), std::back_inserter(things));
    }
    for (const PlacedLayer& placed :
         isWithinCoordinateLimit(Bounds::at(point)) ? map.flatLayers() : std::vector<PlacedLayer>()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            if (const Cell cell = map.grid.cellAt(point - placed.offset); tiles->cells.at(cell) != 0) {
                things.push_back(
                    {.layer = placed.layer, .cell = cell, .gid = tiles->cells.at(cell), .map = &map});
            }
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                constexpr double reachPx = 1; // So that a point or a line can be met.
                if (PlacedObject::onMap(map, object, placed.offset).distanceTo(point) <= reachPx) {
                    things.push_back(
                        {.layer = placed.layer, .object = &*object, .gid = object->gid, .map = &map});
                }
            }
        }
    }
    std::ranges::reverse(things);
    return things;
}

} // namespace tileweld
