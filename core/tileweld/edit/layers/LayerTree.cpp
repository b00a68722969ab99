#include "tileweld/edit/layers/LayerTree.h"

#include "tileweld/base/Limits.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/grid/CellRegion.h"

namespace tileweld {

namespace {

std::vector<Layer>& editLayersIn(Map& map, int groupId)
{
    return groupId == 0 ? map.layers : map.findLayer(groupId)->as<GroupLayer>()->layers;
}

std::vector<const Layer*> groupsAround(const Map& map, int id)
{
    const std::vector<PlacedLayer> layers = map.allLayers();
    return std::ranges::find(layers, id, [](const PlacedLayer& placed) { return placed.layer->id; })->groups;
}

int levelsOfLayers(const Layer& layer)
{
    int inner = 0;
    if (const auto* group = layer.as<GroupLayer>()) {
        for (const Layer& member : group->layers) {
            inner = std::max(inner, levelsOfLayers(member));
        }
    }
    return inner + 1;
}

/// A file nests deeper than its groups do: by two levels for each in JSON, and more for what a layer holds.
bool fitsNesting(std::size_t groupsAbove, const Layer& layer)
{
    return static_cast<int>(groupsAbove) + levelsOfLayers(layer) <= limits::nesting / 4;
}

void renumberLayer(Map& map, Layer& layer, std::vector<MapObject*>& objects)
{
    layer.id = map.nextLayerId++;
    if (auto* group = layer.as<GroupLayer>()) {
        for (Layer& member : group->layers) {
            renumberLayer(map, member, objects);
        }
    } else if (auto* objectLayer = layer.as<ObjectLayer>()) {
        for (Shared<MapObject>& object : objectLayer->objects.edit()) {
            objects.push_back(&object.edit());
        }
    }
}

void inheritFromGroup(Layer& member, const Layer& group)
{
    member.offset = member.offset + group.offset;
    member.parallax = Transform::scaling(group.parallax)(member.parallax);
    member.opacity *= group.opacity;
    member.visible = member.visible && group.visible;
    member.locked = member.locked || group.locked;
    if (member.tintColor.empty()) {
        member.tintColor = group.tintColor;
    }
    const OwnSettings own = settingsOf(member.properties);
    const Map bare;
    const Resolved given = Rules(bare).of(Owner::ofLayer(bare, group));
    if (!own.collides && given.collides) {
        setCollides(member.properties, given.collides);
    }
    if (!own.oneWay && given.oneWay) {
        setSetting(member.properties, setting::oneWay, *given.oneWay);
    }
    if (!own.sensor && given.sensor) {
        setSetting(member.properties, "sensor", *given.sensor);
    }
    if (!own.group && (given.group || given.wordGroup)) {
        setSetting(member.properties, setting::group, given.group ? *given.group : *given.wordGroup);
    }
}

} // namespace

LayerPlace placeOfLayer(const Map& map, int id)
{
    const std::vector<const Layer*> groups = groupsAround(map, id);
    const int groupId = groups.empty() ? 0 : groups.back()->id;
    const std::vector<Layer>& siblings = layersIn(map, groupId);
    return {groupId, static_cast<int>(std::ranges::find(siblings, id, &Layer::id) - siblings.begin())};
}

const std::vector<Layer>& layersIn(const Map& map, int groupId)
{
    return groupId == 0 ? map.layers : map.findLayer(groupId)->as<GroupLayer>()->layers;
}

LayerPlace placeAboveLayer(const Map& map, int id)
{
    if (map.findLayer(id) == nullptr) {
        return {0, static_cast<int>(map.layers.size())};
    }
    const LayerPlace place = placeOfLayer(map, id);
    return {place.groupId, place.index + 1};
}

bool isLayerLocked(const Map& map, int id)
{
    return map.findLayer(id)->locked || std::ranges::any_of(groupsAround(map, id), &Layer::locked);
}

std::vector<int> tileLayersAmong(const Map& map, const std::vector<int>& ids)
{
    const auto isListed = [&](const Layer* layer) { return std::ranges::count(ids, layer->id) > 0; };
    std::vector<int> found;
    for (const PlacedLayer& placed : map.allLayers()) {
        if (placed.layer->as<TileLayer>() != nullptr &&
            (isListed(placed.layer) || std::ranges::any_of(placed.groups, isListed))) {
            found.push_back(placed.layer->id);
        }
    }
    return found;
}

int insertNewLayer(Map& map, Layer layer, LayerPlace place)
{
    std::vector<MapObject*> objects;
    renumberLayer(map, layer, objects);
    renumberObjects(map, objects);
    std::vector<Layer>& siblings = editLayersIn(map, place.groupId);
    return siblings.insert(siblings.begin() + place.index, std::move(layer))->id;
}

Layer takeLayer(Map& map, int id)
{
    const LayerPlace place = placeOfLayer(map, id);
    std::vector<Layer>& siblings = editLayersIn(map, place.groupId);
    Layer layer = std::move(siblings[place.index]);
    siblings.erase(siblings.begin() + place.index);
    return layer;
}

bool canMoveLayer(const Map& map, int id, LayerPlace place)
{
    if (place.groupId == 0) {
        return true;
    }
    const Layer* layer = map.findLayer(id);
    const std::vector<const Layer*> groups = groupsAround(map, place.groupId);
    return place.groupId != id && std::ranges::find(groups, layer) == groups.end() &&
           fitsNesting(groups.size() + 1, *layer);
}

void moveLayer(Map& map, int id, LayerPlace place)
{
    if (const LayerPlace old = placeOfLayer(map, id);
        old.groupId == place.groupId && old.index < place.index) {
        --place.index;
    }
    Layer layer = takeLayer(map, id);
    std::vector<Layer>& siblings = editLayersIn(map, place.groupId);
    siblings.insert(siblings.begin() + place.index, std::move(layer));
}

std::optional<LayerPlace> neighbouringPlace(const Map& map, int id, bool upwards)
{
    const LayerPlace place = placeOfLayer(map, id);
    const std::vector<Layer>& siblings = layersIn(map, place.groupId);
    const int next = place.index + (upwards ? 1 : -1);
    if (next < 0 || next >= std::ssize(siblings)) {
        if (place.groupId == 0) {
            return std::nullopt;
        }
        return upwards ? placeAboveLayer(map, place.groupId) : placeOfLayer(map, place.groupId);
    }
    if (const auto* group = siblings[next].as<GroupLayer>()) {
        const LayerPlace inside{siblings[next].id, upwards ? 0 : static_cast<int>(group->layers.size())};
        if (canMoveLayer(map, id, inside)) {
            return inside;
        }
    }
    return LayerPlace{place.groupId, upwards ? next + 1 : next};
}

bool canGroupLayer(const Map& map, int id)
{
    return fitsNesting(groupsAround(map, id).size() + 1, *map.findLayer(id));
}

int groupLayer(Map& map, int id, const std::string& groupName)
{
    const int groupId =
        insertNewLayer(map, {.name = groupName, .content = GroupLayer{}}, placeOfLayer(map, id));
    moveLayer(map, id, {groupId, 0});
    return groupId;
}

void dissolveGroup(Map& map, int id)
{
    const LayerPlace place = placeOfLayer(map, id);
    Layer group = takeLayer(map, id);
    std::vector<Layer>& members = group.as<GroupLayer>()->layers;
    for (Layer& member : members) {
        inheritFromGroup(member, group);
    }
    std::vector<Layer>& siblings = editLayersIn(map, place.groupId);
    siblings.insert(siblings.begin() + place.index, members.begin(), members.end());
}

const Layer* mergeTargetOf(const Map& map, int id)
{
    const LayerPlace place = placeOfLayer(map, id);
    if (place.index == 0) {
        return nullptr;
    }
    const Layer& upper = layersIn(map, place.groupId)[place.index];
    const Layer& lower = layersIn(map, place.groupId)[place.index - 1];
    const bool holdsContent = upper.as<TileLayer>() != nullptr || upper.as<ObjectLayer>() != nullptr;
    return holdsContent && upper.content.index() == lower.content.index() && upper.offset == lower.offset &&
                   !lower.locked
               ? &lower
               : nullptr;
}

void mergeLayerDown(Map& map, int id)
{
    const int lowerId = mergeTargetOf(map, id)->id;
    const Layer upper = takeLayer(map, id);
    Layer& lower = *map.findLayer(lowerId);
    if (const auto* tiles = upper.as<TileLayer>()) {
        CellRegion::usedIn(tiles->cells).copy(tiles->cells, lower.as<TileLayer>()->cells);
    } else {
        std::ranges::copy(*upper.as<ObjectLayer>()->objects,
                          std::back_inserter(lower.as<ObjectLayer>()->objects.edit()));
    }
}

} // namespace tileweld
