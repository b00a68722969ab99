#include "tileweld/collision/rules/Owner.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

bool isSameValue(const std::string& first, const std::string& second)
{
    const auto agree = [&](const auto& parse) {
        return parse(first).has_value() && parse(first) == parse(second);
    };
    return first == second || agree(parseNumber) || agree(parseSwitch);
}

/// An entity's iid and tags, under names that none of its fields has.
Properties identityOf(const MapObject& entity, const PropertyType* type)
{
    const auto isTaken = [&](std::string_view name) {
        return findSetting(entity.properties, name) != nullptr ||
               (type != nullptr && findSetting(type->members, name) != nullptr);
    };
    Properties identity;
    if (!isTaken("iid") && !isAssumedIid(entity.iid)) {
        identity.push_back({"iid", entity.iid});
    }
    if (type != nullptr && type->entity && !type->entity->tags.empty()) {
        identity.push_back({std::string(isTaken(setting::tags) ? setting::entityTags : setting::tags),
                            joinedByCommas(type->entity->tags)});
    }
    return identity;
}

} // namespace

Owner Owner::ofShape(const Map& map, const MapObject& shape)
{
    Owner owner(map, Kind::Shape);
    owner.inheritFromObject(shape);
    owner.finish(map, "object");
    return owner;
}

Owner Owner::ofMap(const Map& map)
{
    Owner owner(map, Kind::Layer);
    owner.className = map.className;
    owner.inherit(map.properties, "");
    owner.finish(map, "map");
    return owner;
}

Owner Owner::ofTile(const Map& map, const Tile* tile, const std::filesystem::path* file)
{
    Owner owner(map, Kind::Tile);
    owner.inheritFromTile(tile, "", file);
    owner.finish(map, "tile");
    return owner;
}

Owner Owner::ofObject(const Map& map, const MapObject& object)
{
    const TileRef tile = object.shape == ObjectShape::Tile ? map.tileOf(object.gid) : TileRef();
    Owner owner(map, tile.tileset != nullptr ? Kind::TileObject : Kind::PlainObject);
    owner.inheritFromObject(object);
    if (tile.tileset != nullptr) {
        owner.inheritFromTile(tile.tileset->findTile(tile.id), "its tile", &tile.tileset->path);
    }
    if (!object.iid.empty()) {
        owner.inherit(identityOf(object, findClass(owner.types, owner.className, "object")),
                      std::string(ldtkOrigin));
    }
    owner.finish(map, "object");
    return owner;
}

Owner Owner::ofLayer(const Map& map, const Layer& layer)
{
    Owner owner(map, Kind::Layer);
    owner.name = layer.name;
    owner.className = layer.className;
    const auto* group = layer.as<GroupLayer>();
    owner.isIntGridLayer = group != nullptr && !group->layers.empty() &&
                           findSetting(group->layers.front().properties, setting::intGridValue) != nullptr;
    owner.isIntGridLayer =
        owner.isIntGridLayer || (layer.ldtk && layer.ldtk->kind() == LayerDefinition::Kind::IntGrid);
    owner.inherit(layer.properties, "");
    owner.finish(map, "layer");
    return owner;
}

void Owner::inherit(const Properties& properties, std::string_view origin, const std::filesystem::path* file)
{
    Properties unhidden;
    std::ranges::copy_if(properties, std::back_inserter(unhidden), [this](const Property& property) {
        return std::ranges::none_of(sources, [&](const Source& nearer) {
            return std::ranges::count(nearer.properties, property.name, &Property::name) > 0;
        });
    });
    if (!unhidden.empty()) {
        sources.push_back({std::move(unhidden), std::string(origin), file});
    }
}

void Owner::inheritFromObject(const MapObject& object)
{
    className = trimmed(object.className);
    inherit(object.properties, "");
    if (object.objectTemplate) {
        inherit(object.objectTemplate->object.properties, "its template", &object.objectTemplate->path);
    }
}

void Owner::inheritFromTile(const Tile* tile, const std::string& origin, const std::filesystem::path* file)
{
    if (tile != nullptr) {
        className = className.empty() ? std::string(trimmed(tile->className)) : className;
        inherit(tile->properties, origin, file);
        inherit(tile->shapeLayerProperties, "the layer of the tile's shapes", file);
    }
}

void Owner::finish(const Map& map, std::string_view classUse)
{
    if (const PropertyType* type = findClass(types, className, classUse)) {
        inherit(type->members, "its class " + inQuotes(className), &map.typesFile()->path);
    }
    directSourceCount = sources.size();
    for (std::size_t index = 0; index < directSourceCount; ++index) {
        // NOLINTNEXTLINE(modernize-loop-convert): `sources` grows meanwhile.
        for (std::size_t member = 0; member < sources[index].properties.size(); ++member) {
            addMembersOf(sources[index].properties[member], 0);
        }
    }
}

void Owner::addMembersOf(const Property& property, int depth)
{
    if (property.as<ClassValue>() != nullptr && depth < limits::nesting) {
        const Properties members = allMembersOf(property, types);
        sources.push_back({members, "its property " + inQuotes(property.name)});
        for (const Property& member : members) {
            addMembersOf(member, depth + 1);
        }
    }
}

bool Owner::isIntGridValue() const
{
    return kind == Kind::Layer && find(setting::intGridValue);
}

std::optional<std::string> Owner::find(std::string_view propertyName) const
{
    for (const Source& source : sources) {
        if (const Property* property = findSetting(source.properties, propertyName)) {
            return property->as<ClassValue>() != nullptr ? property->customType
                                                         : std::string(trimmed(meaningOf(*property, types)));
        }
    }
    return std::nullopt;
}

std::string Owner::classOrType() const
{
    if (!className.empty() || kind == Kind::Layer) {
        return className;
    }
    const std::string stated = find("class").value_or("");
    return stated.empty() ? find("type").value_or("") : stated;
}

std::vector<std::string> Owner::tags() const
{
    std::vector<std::string> names;
    if (const std::string list = find(setting::entityTags).value_or(find(setting::tags).value_or(""));
        !list.empty()) {
        std::ranges::transform(commaSeparated(list), std::back_inserter(names),
                               [](std::string_view tag) { return std::string(tag); });
    }
    return names;
}

bool Owner::isSelectedBy(const Selector& selector) const
{
    switch (selector.kind) {
    case Selector::Kind::Layer:
        return kind == Kind::Layer && name == selector.name && !isIntGridValue();
    case Selector::Kind::Value:
        return isIntGridValue() && (name == selector.name || find(setting::intGridValue) == selector.name ||
                                    find(setting::intGridGroup) == selector.name);
    case Selector::Kind::Class:
        return classOrType() == selector.name;
    case Selector::Kind::Tag:
        return std::ranges::count(tags(), selector.name) > 0;
    case Selector::Kind::Property:
        if (const std::optional<std::string> meaning = find(selector.name)) {
            return selector.value ? isSameValue(*meaning, *selector.value)
                                  : !meaning->empty() && parseSwitch(*meaning) != false;
        }
        return false;
    case Selector::Kind::Bare:
        break;
    }
    return false;
}

std::vector<Selector> Owner::selectors() const
{
    std::vector<Selector> found;
    const auto add = [&](Selector::Kind selectorKind, const std::string& selected) {
        if (!selected.empty()) {
            found.push_back({selectorKind, selected});
        }
    };
    add(isIntGridValue() ? Selector::Kind::Value : Selector::Kind::Layer, name);
    add(Selector::Kind::Value, isIntGridValue() ? find(setting::intGridGroup).value_or("") : "");
    add(Selector::Kind::Class, classOrType());
    for (const std::string& tag : tags()) {
        add(Selector::Kind::Tag, tag);
    }
    for (const Source& source : sources) {
        for (const Property& property : source.properties) {
            const std::string meaning = meaningOf(property, types);
            const bool isSwitch = property.as<bool>() != nullptr || meaning == "true";
            const Selector selector{Selector::Kind::Property, property.name,
                                    isSwitch ? std::nullopt : std::optional(meaning)};
            if (!meaning.empty() && isSelectedBy(selector)) {
                found.push_back(selector);
            }
        }
    }
    return found;
}

} // namespace tileweld
