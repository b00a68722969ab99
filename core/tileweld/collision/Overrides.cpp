#include "tileweld/collision/Overrides.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"

#include "tileweld/collision/rules/Rules.h"
#include <set>

namespace tileweld {
namespace {

/// Tiles count whether or not they are placed, since a game may place them later.
void forEachOwner(const Map& map, const std::function<void(const Owner&)>& visit)
{
    for (const PlacedLayer& placed : map.flatLayers()) {
        visit(Owner::ofLayer(map, *placed.layer));
    }
    map.forEachObject([&](const MapObject& object) { visit(Owner::ofObject(map, object)); });
    for (const MapTileset& entry : map.tilesets) {
        for (const auto& [id, tile] : entry.tileset->tiles) {
            visit(Owner::ofTile(map, &tile));
            for (const MapObject& shape : tile.shapes) {
                visit(Owner::ofShape(map, shape));
            }
        }
    }
}

/// A layer whose name looks like a selector is still that layer.
Selector checkedSelector(const Map& map, const std::string& text)
{
    const std::vector<const Map*> levels = map.withLevels();
    const bool isLayerName = std::ranges::any_of(levels, [&](const Map* level) {
        return std::ranges::count(level->flatLayers(), text,
                                  [](const PlacedLayer& placed) { return placed.layer->name; }) > 0;
    });
    Selector selector = isLayerName ? Selector{.name = text} : Selector::parse(text);
    bool isUsed = isLayerName;
    std::set<std::string> known;
    for (auto level = levels.begin(); level != levels.end() && !isUsed; ++level) {
        const std::vector<Selector> meanings = meaningsOf(selector, **level);
        forEachOwner(**level, [&](const Owner& owner) {
            isUsed = isUsed || std::ranges::any_of(
                                   meanings, [&](const Selector& each) { return owner.isSelectedBy(each); });
            for (Selector other : isUsed ? std::vector<Selector>() : owner.selectors()) {
                other.value = isSameSettingName(other.name, selector.name) ? other.value : std::nullopt;
                if (selector.kind == Selector::Kind::Bare ? other.kind != Selector::Kind::Property
                                                          : other.kind == selector.kind) {
                    known.insert(other.text());
                }
            }
        });
    }
    if (!isUsed) {
        throw Error(
            {map.path, "",
             inQuotes(text) + " selects nothing; " +
                 (known.empty() ? "the map has none of that kind" : "there are " + listed(known, inQuotes))});
    }
    return selector;
}

/// A group may have no shapes until a tile is placed.
std::set<std::string> groupsNamedIn(const Map& map)
{
    std::set<std::string> groups;
    for (const Map* level : map.withLevels()) {
        const Rules rules(*level);
        forEachOwner(*level, [&](const Owner& owner) {
            groups.insert(
                rules.groupOf(rules.of(owner), owner.kind == Owner::Kind::Shape ? owner.className : ""));
        });
    }
    return groups;
}

void requireGroups(const Map& map, const std::vector<std::string>& names)
{
    std::set<std::string> known = groupsNamedIn(map);
    if (std::ranges::all_of(names, [&](const std::string& name) { return known.contains(name); })) {
        return;
    }
    for (const CollisionGroup& group : merge(map).groups) {
        known.insert(group.name());
    }
    for (const std::string& name : names) {
        if (!known.contains(name)) {
            throw Error({map.path, "",
                         "no collision group is called " + inQuotes(name) + "; the collision groups are " +
                             listed(known, inQuotes)});
        }
    }
}

} // namespace

Map withOverrides(Map map, const Overrides& overrides)
{
    const auto changeEach = [&map](const auto& change) {
        change(map);
        for (Shared<Map>& level : map.levels) {
            change(level.edit());
        }
    };
    std::vector<Rule> flags;
    for (const auto& [selectors, settings] : {std::pair(&overrides.solid, OwnSettings{.collides = true}),
                                              {&overrides.ignored, {.collides = false}},
                                              {&overrides.oneWay, {.oneWay = true}}}) {
        for (const std::string& text : *selectors) {
            flags.push_back({checkedSelector(map, text), settings});
        }
    }
    for (const auto& [text, group] : overrides.groups) {
        flags.push_back({checkedSelector(map, text), {.group = std::string(trimmed(group))}});
    }
    changeEach([&](Map& each) {
        if (overrides.method) {
            setSetting(each.properties, setting::method,
                       std::string(methodNames[static_cast<std::size_t>(*overrides.method)]));
        }
        if (overrides.border) {
            setSetting(each.properties, setting::border, true);
        }
        if (overrides.weld) {
            setSetting(each.properties, setting::weld, *overrides.weld);
        }
        each.flags.insert(each.flags.end(), flags.begin(), flags.end());
    });
    if (!overrides.sensors.empty()) {
        requireGroups(map, overrides.sensors);
        changeEach([&](Map& each) { setSensors(each, overrides.sensors); });
    }
    return map;
}

} // namespace tileweld
