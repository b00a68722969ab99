#include "tileweld/edit/project/ThreeWay.h"

#include "tileweld/base/Text.h"
#include "tileweld/edit/tilesets/Renumbering.h"

#include <utility>

namespace tileweld {
namespace {

template <typename Value>
struct Versions {
    const Value& base;
    const Value& ours;
    const Value& theirs;

    /// The same part of each.
    template <typename Select>
    auto part(const Select& select) const
    {
        using Part = std::remove_cvref_t<std::invoke_result_t<Select, const Value&>>;
        return Versions<Part>{std::invoke(select, base), std::invoke(select, ours),
                              std::invoke(select, theirs)};
    }
};

/// The keys of `skeleton` in its order, with those that only `other` has after their neighbours there.
template <typename Key>
std::vector<Key> interleavedKeys(const std::vector<Key>& skeleton, const std::vector<Key>& other)
{
    const std::set<Key> placed(skeleton.begin(), skeleton.end());
    std::map<std::optional<Key>, std::vector<Key>> followers;
    std::optional<Key> last;
    for (const Key& key : other) {
        if (placed.contains(key)) {
            last = key;
        } else {
            followers[last].push_back(key);
        }
    }
    std::vector<Key> keys = followers[std::nullopt];
    for (const Key& key : skeleton) {
        keys.push_back(key);
        std::ranges::copy(followers[key], std::back_inserter(keys));
    }
    return keys;
}

/// Merges the parts at one place.
class PartMerge {
public:
    PartMerge(std::set<std::string>& conflicts, std::string place)
        : m_conflicts(conflicts), m_place(std::move(place))
    {
    }

    template <typename Value>
    Value merged(const Versions<Value>& value) const
    {
        return value.theirs == value.base ? value.ours : changed(value);
    }

private:
    PartMerge inner(const std::string& part) const { return {m_conflicts, part + " of " + m_place}; }

    /// As one part.
    template <typename Value>
    Value whole(const Versions<Value>& value) const
    {
        if (value.theirs == value.base || value.theirs == value.ours) {
            return value.ours;
        }
        if (value.ours != value.base) {
            m_conflicts.insert(m_place);
        }
        return value.theirs;
    }

    /// Each of those fields is a part, and all the others together are one more.
    template <typename Value, typename... Field>
    Value byFields(const Versions<Value>& value, Field Value::*... fields) const
    {
        const auto rest = [&](Value copy) {
            ((copy.*fields = Field()), ...);
            return copy;
        };
        Value result = whole(Versions<Value>{rest(value.base), rest(value.ours), rest(value.theirs)});
        ((result.*fields = merged(value.part(fields))), ...);
        if constexpr (requires { result.preserved; }) {
            result.preserved = value.ours.preserved.form ? value.ours.preserved : value.theirs.preserved;
        }
        return result;
    }

    /// Items are matched by `keyOf`.
    template <typename Item>
    std::vector<Item> byKeys(const Versions<std::vector<Item>>& list, const auto& keyOf,
                             const auto& nameOf) const
    {
        using Key = std::remove_cvref_t<std::invoke_result_t<decltype(keyOf), const Item&>>;
        std::map<Key, std::array<const Item*, 3>> items; // Base, ours, theirs.
        std::array<std::vector<Key>, 3> orders;
        for (std::size_t side = 0;
             const std::vector<Item>* version : {&list.base, &list.ours, &list.theirs}) {
            for (const Item& item : *version) {
                orders[side].push_back(std::invoke(keyOf, item));
                if (std::exchange(items[orders[side].back()][side], &item) != nullptr) {
                    return whole(list);
                }
            }
            ++side;
        }
        const auto keptByThem = [&](std::vector<Key> keys) {
            std::erase_if(
                keys, [&](const Key& key) { return items[key][0] == nullptr || items[key][2] == nullptr; });
            return keys;
        };
        const bool isReordered = keptByThem(orders[0]) != keptByThem(orders[2]);
        std::vector<Item> result;
        for (const Key& key : interleavedKeys(orders[isReordered ? 2 : 1], orders[isReordered ? 1 : 2])) {
            const auto [base, ours, theirs] = items[key];
            const PartMerge part = inner(nameOf(ours != nullptr ? *ours : *theirs));
            const auto held = [](const Item* item) {
                return item != nullptr ? std::optional(*item) : std::nullopt;
            };
            if (base != nullptr && ours != nullptr && theirs != nullptr) {
                result.push_back(part.merged(Versions<Item>{*base, *ours, *theirs}));
            } else if (auto item =
                           part.whole(Versions<std::optional<Item>>{held(base), held(ours), held(theirs)})) {
                result.push_back(std::move(*item));
            }
        }
        return result;
    }

    template <typename Value>
    Value changed(const Versions<Value>& value) const
    {
        return whole(value);
    }

    /// By tile id. No entry is the same as an empty one.
    template <typename Entry>
    std::map<int, Entry> changed(const Versions<std::map<int, Entry>>& tiles) const
    {
        static const Entry none{};
        std::map<int, Entry> result = tiles.ours;
        for (const auto* version : {&tiles.base, &tiles.theirs}) {
            for (const auto& listed : *version) {
                const int id = listed.first;
                const auto entry = tiles.part(
                    [id](const auto& all) -> const Entry& { return all.contains(id) ? all.at(id) : none; });
                if (entry.theirs != entry.base) {
                    result[id] = inner("tile " + std::to_string(id)).changed(entry);
                }
                if (!tiles.theirs.contains(id) && result.contains(id) && result[id] == none) {
                    result.erase(id);
                }
            }
        }
        return result;
    }

    Properties changed(const Versions<Properties>& list) const
    {
        return byKeys(list, &Property::name,
                      [](const Property& item) { return "property " + inQuotes(item.name); });
    }
    Tile changed(const Versions<Tile>& tile) const
    {
        return byFields(tile, &Tile::className, &Tile::probability, &Tile::shapes, &Tile::animation,
                        &Tile::properties);
    }
    WangSet changed(const Versions<WangSet>& set) const
    {
        return byFields(set, &WangSet::colors, &WangSet::tiles, &WangSet::properties);
    }
    std::vector<WangSet> changed(const Versions<std::vector<WangSet>>& list) const
    {
        return byKeys(list, &WangSet::name,
                      [](const WangSet& item) { return "terrain set " + inQuotes(item.name); });
    }
    Tileset changed(const Versions<Tileset>& tileset) const
    {
        return byFields(tileset, &Tileset::name, &Tileset::className, &Tileset::tileOffset,
                        &Tileset::objectAlignment, &Tileset::rendersAtGridSize, &Tileset::preservesAspect,
                        &Tileset::transformations, &Tileset::tiles, &Tileset::wangSets, &Tileset::properties);
    }

    std::vector<Rule> changed(const Versions<std::vector<Rule>>& list) const
    {
        return byKeys(
            list, [](const Rule& rule) { return std::pair(rule.selector, rule.maps); },
            [](const Rule& rule) { return "the rule for " + inQuotes(rule.selector.text()); });
    }
    WorldLayout changed(const Versions<WorldLayout>& list) const
    {
        return byKeys(
            list, [](const WorldLevel& item) { return std::pair(item.file, item.iid); },
            [](const WorldLevel& item) { return "the place of " + inQuotes(item.name()); });
    }
    std::vector<GroupSettings> changed(const Versions<std::vector<GroupSettings>>& list) const
    {
        return byKeys(list, &GroupSettings::name,
                      [](const GroupSettings& item) { return "group " + inQuotes(item.name); });
    }
    PropertyType changed(const Versions<PropertyType>& type) const
    {
        return byFields(type, &PropertyType::name, &PropertyType::members, &PropertyType::values,
                        &PropertyType::uses, &PropertyType::color, &PropertyType::entity);
    }
    std::vector<PropertyType> changed(const Versions<std::vector<PropertyType>>& list) const
    {
        return byKeys(list, &PropertyType::id, [](const PropertyType& item) {
            return (item.isClass ? "class " : "enum ") + inQuotes(item.name);
        });
    }
    CharacterSettings changed(const Versions<CharacterSettings>& character) const
    {
        return inner("the character")
            .byFields(character, &CharacterSettings::width, &CharacterSettings::height,
                      &CharacterSettings::speed, &CharacterSettings::jumpHeight, &CharacterSettings::gravity,
                      &CharacterSettings::maxSlope);
    }

    WorldLevel changed(const Versions<WorldLevel>& level) const
    {
        return byFields(level, &WorldLevel::level);
    }

    template <typename Value>
    std::optional<Value> changed(const Versions<std::optional<Value>>& value) const
    {
        return value.base && value.ours && value.theirs
                   ? merged(Versions<Value>{*value.base, *value.ours, *value.theirs})
                   : whole(value);
    }

    template <typename Value>
    Shared<Value> changed(const Versions<Shared<Value>>& value) const
    {
        return changed(value.part(&Shared<Value>::operator*));
    }

    /// LDtk's definitions.
    template <typename Item>
        requires requires(Item item) { item.uid + 1; } && (!std::is_same_v<Item, WorldLevel>)
    std::vector<Item> changed(const Versions<std::vector<Item>>& list) const
    {
        return byKeys(list, &Item::uid,
                      [](const Item& item) { return "definition " + std::to_string(item.uid); });
    }

    RuleGroup changed(const Versions<RuleGroup>& group) const { return byFields(group, &RuleGroup::rules); }

    LayerDefinition changed(const Versions<LayerDefinition>& layer) const
    {
        return byFields(layer, &LayerDefinition::name, &LayerDefinition::opacity, &LayerDefinition::values,
                        &LayerDefinition::ruleGroups, &LayerDefinition::properties);
    }

    std::vector<Shared<LayerDefinition>>
    changed(const Versions<std::vector<Shared<LayerDefinition>>>& list) const
    {
        return byKeys(
            list, [](const auto& item) { return item->uid; },
            [](const auto& item) { return "layer " + inQuotes(item->name); });
    }

    LdtkTileset changed(const Versions<LdtkTileset>& tileset) const
    {
        return byFields(tileset, &LdtkTileset::tiles);
    }

    LdtkProject changed(const Versions<LdtkProject>& project) const
    {
        return byFields(project, &LdtkProject::layers, &LdtkProject::tilesets);
    }

    ProjectFile changed(const Versions<ProjectFile>& file) const
    {
        return byFields(file, &ProjectFile::types, &ProjectFile::rules, &ProjectFile::groups,
                        &ProjectFile::character, &ProjectFile::levels, &ProjectFile::ldtk,
                        &ProjectFile::ldtkNotes);
    }

    TileGrid changed(const Versions<TileGrid>& cells) const
    {
        TileGrid result = cells.ours;
        for (const CellRect& area : cells.theirs.differences(cells.base)) {
            for (Cell cell{0, area.top}; cell.y < area.bottom; ++cell.y) {
                for (cell.x = area.left; cell.x < area.right; ++cell.x) {
                    result.set(cell, whole(Versions<Gid>{cells.base.at(cell), cells.ours.at(cell),
                                                         cells.theirs.at(cell)}));
                }
            }
        }
        return result;
    }
    Shared<MapObject> changed(const Versions<Shared<MapObject>>& object) const
    {
        return byFields(object.part(&Shared<MapObject>::operator*), &MapObject::className, &MapObject::gid,
                        &MapObject::position, &MapObject::properties);
    }
    using LayerContent = decltype(Layer::content);
    LayerContent changed(const Versions<LayerContent>& content) const
    {
        if (content.base.index() != content.ours.index() || content.base.index() != content.theirs.index() ||
            std::holds_alternative<ImageLayer>(content.base)) {
            return whole(content);
        }
        const auto as = [&]<typename Kind>(const Kind*) {
            return content.part([](const LayerContent& any) -> const Kind& { return std::get<Kind>(any); });
        };
        if (const auto* kind = std::get_if<TileLayer>(&content.base)) {
            return TileLayer{merged(as(kind).part(&TileLayer::cells)),
                             merged(as(kind).part(&TileLayer::encoding))};
        }
        if (const auto* kind = std::get_if<ObjectLayer>(&content.base)) {
            const auto layer = as(kind);
            return ObjectLayer{
                byKeys(
                    layer.part([](const ObjectLayer& of) -> const auto& { return *of.objects; }),
                    [](const Shared<MapObject>& item) { return item->id; },
                    [](const Shared<MapObject>& item) { return "object " + std::to_string(item->id); }),
                merged(layer.part(&ObjectLayer::color)), merged(layer.part(&ObjectLayer::drawsByIndex))};
        }
        return GroupLayer{merged(as(std::get_if<GroupLayer>(&content.base)).part(&GroupLayer::layers))};
    }
    /// What follows from the definitions and the values is theirs, and is yet to be brought up to date.
    Layer changedInLdtk(const Versions<Layer>& layer) const
    {
        const auto own = layer.part([](const Layer& of) -> const LdtkLayer& { return *of.ldtk; });
        const auto frame = [](const LdtkLayer& of) {
            return std::tuple(of.size, of.offset, of.seed, of.optionalGroups, of.tilesetOverride);
        };
        Layer result = layer.theirs;
        LdtkLayer& ldtk = *result.ldtk;
        result.visible = merged(layer.part(&Layer::visible));
        result.locked = merged(layer.part(&Layer::locked));
        std::tie(ldtk.size, ldtk.offset, ldtk.seed, ldtk.optionalGroups, ldtk.tilesetOverride) =
            whole(Versions<decltype(frame(ldtk))>{frame(own.base), frame(own.ours), frame(own.theirs)});
        ldtk.values = merged(own.part(&LdtkLayer::values));
        if (ldtk.kind() == LayerDefinition::Kind::Tiles) {
            ldtk.tiles = merged(own.part(&LdtkLayer::tiles));
        } else if (ldtk.kind() == LayerDefinition::Kind::Entities) {
            result.content = merged(layer.part(&Layer::content));
        }
        return result;
    }

    Layer changed(const Versions<Layer>& layer) const
    {
        if (layer.base.ldtk && layer.ours.ldtk && layer.theirs.ldtk) {
            return changedInLdtk(layer);
        }
        return byFields(layer, &Layer::name, &Layer::visible, &Layer::properties, &Layer::content);
    }
    std::vector<Layer> changed(const Versions<std::vector<Layer>>& list) const
    {
        return byKeys(list, &Layer::id, [](const Layer& item) { return "layer " + inQuotes(item.name); });
    }
    Map changed(const Versions<Map>& map) const
    {
        return byFields(map, &Map::grid, &Map::nextLayerId, &Map::nextObjectId, &Map::layers,
                        &Map::properties, &Map::level);
    }

    std::set<std::string>& m_conflicts;
    std::string m_place;
};

} // namespace

Tileset ThreeWayMerge::merged(Tileset base, Tileset ours, Tileset theirs)
{
    const std::string place = "tileset " + inQuotes(ours.name);
    // Tiles are matched by id, so all three first take the numbering that the result will have.
    const Tileset target = remapsOf(theirs) != remapsOf(base) ? theirs : ours;
    const auto entriesLost = [&](Tileset& version) {
        const std::size_t entries = version.tiles.size();
        if (remapsOf(version) != remapsOf(target)) {
            renumberTiles(version, mappingOnto(target, remapsOf(version)));
        }
        return entries - version.tiles.size();
    };
    const std::size_t lostInBase = entriesLost(base);
    if (std::max(entriesLost(ours), entriesLost(theirs)) > lostInBase) {
        conflicts.insert("the tiles of " + place + " that a remap removes");
    }
    return PartMerge(conflicts, place).merged(Versions<Tileset>{base, ours, theirs});
}

ProjectFile ThreeWayMerge::merged(const ProjectFile& base, const ProjectFile& ours, const ProjectFile& theirs)
{
    return PartMerge(conflicts, toUtf8(ours.path.filename()))
        .merged(Versions<ProjectFile>{base, ours, theirs});
}

Map ThreeWayMerge::merged(const Map& base, const Map& ours, const Map& theirs)
{
    const auto withOurTilesets = [&](Map map) {
        map.tilesets = ours.tilesets;
        return map;
    };
    const std::string place = ours.path.empty() ? "a new map" : toUtf8(ours.path.filename());
    return PartMerge(conflicts, place)
        .merged(Versions<Map>{withOurTilesets(base), ours, withOurTilesets(theirs)});
}

} // namespace tileweld
