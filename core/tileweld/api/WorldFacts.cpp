#include "tileweld/api/WorldState.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/collision/query/Materials.h"
#include "tileweld/collision/rules/Facts.h"
#include "tileweld/model/FileValues.h"

namespace tileweld {
namespace {

void addPublicProperty(const Property& property, const std::string& name, std::vector<PropertyInfo>& list)
{
    const Properties& members = property.members();
    for (std::size_t index = 0; index < members.size(); ++index) {
        const bool isItem = property.as<ListValue>() != nullptr;
        addPublicProperty(members[index],
                          name + (isItem ? '[' + std::to_string(index) + ']' : '.' + members[index].name),
                          list);
    }
    if (property.as<ClassValue>() != nullptr || property.as<ListValue>() != nullptr) {
        return;
    }
    PropertyInfo& info = list.emplace_back(PropertyInfo{name, PropertyKind::Text, property.text()});
    const auto setNumber = [&](PropertyKind kind, auto number) {
        info.kind = kind;
        info.number = static_cast<double>(number);
    };
    if (const auto* isOn = property.as<bool>()) {
        setNumber(PropertyKind::Switch, *isOn);
    } else if (const auto* whole = property.as<std::int64_t>()) {
        setNumber(PropertyKind::Number, *whole);
    } else if (const auto* number = property.as<double>()) {
        setNumber(PropertyKind::Number, *number);
    } else if (const auto* object = property.as<ObjectValue>()) {
        setNumber(PropertyKind::Object, object->id);
    } else if (property.as<ColorValue>() != nullptr) {
        info.kind = PropertyKind::Color;
    } else if (property.as<FileValue>() != nullptr) {
        info.kind = PropertyKind::File;
    }
}

std::vector<PropertyInfo> publicProperties(const Properties& properties)
{
    std::vector<PropertyInfo> list;
    for (const Property& property : properties) {
        addPublicProperty(property, property.name, list);
    }
    return list;
}

Rebase rebaseTo(const std::filesystem::path& file)
{
    return [&file](Properties& properties, const std::filesystem::path& holder) {
        rebaseFileValues(properties, holder, file);
    };
}

} // namespace

std::vector<LevelInfo> World::levels() const
{
    std::vector<LevelInfo> list;
    for (const State::Level& level : m_state->levels) {
        const Map& map = *level.map;
        list.push_back(
            {level.name, toPublic(map.bounds()), level.isAdded,
             publicProperties(resolvedProperties(map, Owner::ofMap(map), rebaseTo(m_state->file)))});
    }
    return list;
}

std::vector<ObjectInfo> World::objects() const
{
    std::vector<ObjectInfo> list;
    for (int level = 0; level < std::ssize(m_state->levels); ++level) {
        forEachPlacedObject(
            *m_state->levels[level].map, [&](const LayerShapes& layer, const MapObject& object) {
                const ObjectFacts facts = factsOf(layer, object, rebaseTo(m_state->file));
                list.push_back({facts.id, level, facts.name, facts.className, facts.layer,
                                toPublic(facts.position), toPublic(facts.size), facts.rotation, facts.body,
                                publicProperties(facts.properties)});
            });
    }
    return list;
}

TileInfo World::tileInfo(int layer, TileId tile) const
{
    const Map& map = m_state->mapOf(m_state->layerAt(layer));
    const TileRef shown = map.tileOf(tile);
    if (shown.tileset == nullptr || !shown.tileset->hasTile(shown.id)) {
        throw m_state->error("", "no tileset has the tile " + std::to_string(withoutFlags(tile)));
    }
    const Tileset& tileset = *shown.tileset;
    const Owner owner = Owner::ofTile(map, tileset.findTile(shown.id), &tileset.path);
    const std::filesystem::path& image = tileset.imageOf(shown.id).path;
    const ImageRect part = tileset.imageRectOf(shown.id);
    return {tileset.name,
            shown.id,
            owner.className,
            image.empty() ? "" : toUtf8(image.lexically_proximate(m_state->file.parent_path())),
            {{1.0 * part.x, 1.0 * part.y}, {1.0 * part.x + part.width, 1.0 * part.y + part.height}},
            publicProperties(resolvedProperties(map, owner, rebaseTo(m_state->file)))};
}

const SourceIndex& World::State::sources() const
{
    const std::lock_guard lock(sourcesMutex);
    return sourceIndex ? *sourceIndex : sourceIndex.emplace(*merged);
}

std::optional<ContactSource> World::sourceOf(const RayContact& contact) const
{
    const SourceIndex& index = *withPublicErrors([&] { return &m_state->sources(); });
    const Surface surface = contact.kind == OutlineKind::Polyline ? Surface::OpenLine
                            : contact.kind == OutlineKind::OneWay ? Surface::OneWayLine
                                                                  : Surface::Outline;
    const std::optional<Source> found =
        index.sourceFacing(contact.group, fromPublic(contact.point), fromPublic(contact.normal), surface);
    if (!found) {
        return std::nullopt;
    }
    const Source& source = *found;
    const std::vector<const Map*> maps = index.map().withLevels();
    const Material material = materialOfSource(source);
    ContactSource result{.tile = source.gid,
                         .material = material.name,
                         .friction = material.friction,
                         .restitution = material.restitution};
    if (source.layer == nullptr) {
        return result;
    }
    result.level = static_cast<int>(std::ranges::find(maps, source.map) - maps.begin());
    const int id = source.layer->id;
    if (source.object != nullptr && id >= 0) {
        result.object = source.object->id;
        return result;
    }
    for (const State::EditableLayer& layer :
         std::ranges::equal_range(m_state->layers, result.level, {}, &State::EditableLayer::level)) {
        const Layer& own = *source.map->findLayer(layer.id);
        if (own.ldtk ? isPartOf(id, own) && valueOfPart(id) == layer.value : layer.id == id) {
            const Cell cell =
                own.ldtk ? ldtkCellOf(*source.map, own, source.cell, source.object) : source.cell;
            result.layer = static_cast<int>(&layer - m_state->layers.data());
            result.cell = {cell.x, cell.y};
        }
    }
    return result;
}

} // namespace tileweld
