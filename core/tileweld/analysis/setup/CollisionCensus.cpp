#include "tileweld/analysis/setup/CollisionCensus.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/edit/rules/Roles.h"
#include <cctype>

namespace tileweld {
namespace {

void tallyTiles(const PlacedLayer& placed, std::span<const CellRect> areas, int sign,
                std::unordered_map<Gid, std::int64_t>& uses)
{
    std::vector<Gid> row;
    for (const CellRect& area : areas) {
        row.resize(static_cast<std::size_t>(area.width()));
        for (int y = area.top; y < area.bottom; ++y) {
            placed.layer->as<TileLayer>()->cells.readRow({area.left, y}, row);
            for (const Gid gid : row) {
                if (gid != 0) {
                    uses[withoutFlags(gid)] += sign;
                }
            }
        }
    }
    std::erase_if(uses, [](const auto& entry) { return entry.second == 0; });
}

bool mentions(const Selector& selector, std::initializer_list<std::string_view> words)
{
    const std::string spelled = selector.name + ' ' + selector.value.value_or("");
    const std::string name = asciiLowercase(spelled);
    return std::ranges::any_of(words, [&](std::string_view word) {
        // Short words only at the start of one: "ice" is in "device", and "ground" in "background".
        std::size_t at = name.find(word);
        while (at != std::string::npos && at > 0 &&
               std::isalpha(static_cast<unsigned char>(name[at - 1])) != 0 &&
               std::isupper(static_cast<unsigned char>(spelled[at])) == 0) {
            at = name.find(word, at + 1);
        }
        return at != std::string::npos;
    });
}

std::optional<Role> roleSuggestedBy(const Selector& selector)
{
    if (mentions(selector,
                 {"background", "backdrop", "bg", "deco", "scenery", "foreground", "parallax", "sky"})) {
        return Role::Nothing;
    }
    if (mentions(selector, {"platform", "oneway", "one_way", "one-way", "ledge", "bridge"})) {
        return Role::OneWay;
    }
    if (mentions(selector, {"acid", "spike", "lava", "hazard", "poison", "death", "deadly", "kill", "damage",
                            "water", "ladder", "climb", "trigger", "sensor"})) {
        return Role::Sensor;
    }
    if (mentions(selector, {"ice", "mud"})) {
        return Role::Group;
    }
    if (mentions(selector,
                 {"solid", "colli", "wall", "ground", "terrain", "block", "brick", "obstacle", "floor"})) {
        return Role::Solid;
    }
    return std::nullopt;
}

/// Adds up the markers of one map.
class MarkerTally {
public:
    explicit MarkerTally(const Map& map) : m_map(map) {}

    void startLayer(const PlacedLayer& placed)
    {
        m_layerId = placed.layer->id;
        m_ofLayer = Owner::ofLayer(m_map, *placed.layer).selectors();
        for (const Layer* group : placed.groups) {
            if (Owner::ofLayer(m_map, *group).isIntGridLayer) {
                std::erase_if(m_ofLayer, [](const Selector& selector) {
                    return selector.kind == Selector::Kind::Layer;
                });
                m_ofLayer.push_back({Selector::Kind::Layer, group->name});
            }
        }
    }

    /// `object` is null for cells.
    void add(Gid gid, const MapObject* object, std::int64_t times, const std::vector<Shape>& shapes)
    {
        const TileRef ref = m_map.tileOf(gid);
        const Tile* tile = ref.tileset != nullptr ? ref.tileset->findTile(ref.id) : nullptr;
        std::map<Selector, std::vector<const Shape*>> marked;
        const auto mark = [&](const std::vector<Selector>& selectors, int tileShape) {
            for (const Selector& selector : selectors) {
                std::vector<const Shape*>& own = marked[selector];
                for (const Shape& shape : shapes) {
                    if (tileShape < 0 || shape.tileShape == tileShape) {
                        own.push_back(&shape);
                    }
                }
            }
        };
        mark(m_ofLayer, -1);
        mark((object != nullptr ? Owner::ofObject(m_map, *object) : Owner::ofTile(m_map, tile)).selectors(),
             -1);
        for (int index = 0; tile != nullptr && index < std::ssize(tile->shapes); ++index) {
            mark(Owner::ofShape(m_map, tile->shapes[index]).selectors(), index);
        }
        for (const auto& [selector, own] : marked) {
            Marker& marker = m_markers.try_emplace(selector, Marker{selector}).first->second;
            addShapes(marker, own, times);
            if (object != nullptr) {
                marker.objectIds.insert(object->id);
            } else {
                marker.tiles[m_layerId].insert(gid);
            }
            constexpr std::size_t mostSamples = 3;
            if (gid != 0 && marker.samples.size() < mostSamples &&
                std::ranges::count(marker.samples, gid) == 0) {
                marker.samples.push_back(gid);
            }
        }
    }

    CollisionCounts finish()
    {
        std::map<std::string, int> valueCounts;
        for (const auto& [selector, marker] : m_markers) {
            valueCounts[selector.name] += selector.value ? 1 : 0;
        }
        const bool hasCollisionLayer = std::ranges::any_of(
            m_map.layers, [](const Layer& layer) { return isOneOf(layer.name, {"collision", "collider"}); });
        const bool hasWalls = std::ranges::any_of(m_markers, [](const auto& entry) {
            return entry.second.colliding > 0 && mentions(entry.first, {"wall"});
        });
        std::multimap<std::tuple<bool, bool, bool, bool, std::int64_t>, Marker> ranked;
        CollisionCounts result;
        for (auto& [selector, marker] : m_markers) {
            result.groups.insert(marker.groups.begin(), marker.groups.end());
            // A property with many values is data, such as a text or an id, and marks nothing.
            constexpr int mostValues = 6;
            constexpr std::size_t longestValue = 24;
            const bool isData =
                valueCounts[selector.name] > mostValues ||
                selector.value.value_or("").size() > longestValue ||
                (isSettingName(selector.name) && !isOneOf(selector.name, {setting::oneWay})) ||
                isOneOf(selector.name, {"iid", "data", "class", "type"});
            if (selector.kind != Selector::Kind::Property || !isData) {
                const std::optional<Role> named = roleSuggestedBy(selector);
                // Beside a layer that is there to collide, one called Ground is only its picture. So is a
                // floor
                // among walls, which is seen from above.
                const bool isPicture = named == Role::Solid && !mentions(selector, {"colli", "solid"}) &&
                                       (hasCollisionLayer || (hasWalls && mentions(selector, {"floor"})));
                marker.suggestion = named && !isPicture && isNews(*named, marker) ? named : std::nullopt;
                const std::tuple rank(!marker.suggestion, marker.colliding == 0,
                                      !named || named == Role::Nothing,
                                      selector.kind == Selector::Kind::Property, -marker.count);
                ranked.emplace(rank, std::move(marker));
            }
        }
        for (auto& [rank, marker] : ranked) {
            result.markers.push_back(std::move(marker));
        }
        return result;
    }

private:
    void addShapes(Marker& marker, const std::vector<const Shape*>& shapes, std::int64_t times)
    {
        const auto senses = [this](const Shape* shape) {
            const auto [known, isNew] = m_senses.try_emplace(shape->group);
            if (isNew) {
                known->second = isSensor(m_map, shape->group);
            }
            return known->second;
        };
        marker.count += times;
        if (!shapes.empty()) {
            marker.colliding += times;
            marker.sensing += std::ranges::all_of(shapes, senses) ? times : 0;
            marker.oneWay += std::ranges::all_of(
                                 shapes, [](const Shape* shape) { return shape->kind == ShapeKind::OneWay; })
                                 ? times
                                 : 0;
        }
        for (const Shape* shape : shapes) {
            marker.groups.insert(shape->group);
        }
    }

    /// Whether the marker does not have that role yet, and nobody has said otherwise.
    bool isNews(Role named, const Marker& marker) const
    {
        const bool isSo = named == marker.role() || (named == Role::Solid && marker.colliding > 0);
        return !isSo && chosenSettings(m_map, marker.selector) == OwnSettings();
    }

    const Map& m_map;
    int m_layerId = 0;
    std::vector<Selector> m_ofLayer;
    std::map<Selector, Marker> m_markers;
    std::map<std::string, bool> m_senses;
};

} // namespace

std::optional<Role> Marker::role() const
{
    if (colliding == 0) {
        return Role::Nothing;
    }
    if (sensing > 0 || oneWay > 0) {
        return sensing == colliding  ? Role::Sensor
               : oneWay == colliding ? std::optional(Role::OneWay)
                                     : std::nullopt;
    }
    if (groups.size() == 1 && *groups.begin() != defaultGroup) {
        return Role::Group;
    }
    return colliding == count ? std::optional(Role::Solid) : std::nullopt;
}

CollisionCounts CollisionCensus::count(const MapDiff& changes, Progress* progress)
{
    const MapDiff diff = changes.since(m_map);
    m_map = diff.after();
    for (const LayerDiff& layer : diff.flatLayers()) {
        for (const auto& [placed, sign] : {std::pair(&layer.before, -1), std::pair(&layer.after, 1)}) {
            if (placed->layer != nullptr) {
                tallyTiles(*placed, layer.cells, sign, m_tileUses[placed->layer->id]);
            }
        }
    }

    MarkerTally tally(*m_map);
    for (const PlacedLayer& placed : m_map->flatLayers()) {
        const LayerShapes layer(*m_map, placed);
        tally.startLayer(placed);
        const auto add = [&](Gid gid, const MapObject* object, std::int64_t times) {
            Progress::report(progress, 0);
            try {
                tally.add(gid, object, times,
                          object != nullptr ? layer.ofObject(*object) : layer.ofTile(gid));
            } catch (const Error&) {
                tally.add(gid, object, times, {}); // The merge meets the same error, and reports it.
            }
        };
        if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                add(withoutFlags(object->gid), &*object, 1);
            }
        }
        std::vector<std::pair<Gid, std::int64_t>> uses(m_tileUses[placed.layer->id].begin(),
                                                       m_tileUses[placed.layer->id].end());
        std::ranges::sort(uses, {}, [](const auto& use) { return std::pair(-use.second, use.first); });
        for (const auto& [gid, times] : uses) {
            add(gid, nullptr, times);
        }
    }
    return tally.finish();
}

std::string nothingCollidesMessage(const Map& map)
{
    const std::vector<Marker> markers = CollisionCensus().count({Map(), map}).markers;
    if (markers.empty()) {
        return {};
    }
    const auto likeliest = std::ranges::min_element(markers, {}, [](const Marker& marker) {
        const std::optional<Role> named = roleSuggestedBy(marker.selector);
        return std::tuple(named != Role::Solid, named != Role::OneWay, named.has_value(),
                          marker.tiles.empty());
    });
    return "nothing collides; try --solid " + shellWord(likeliest->selector.text());
}

} // namespace tileweld
