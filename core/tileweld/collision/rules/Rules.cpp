#include "tileweld/collision/rules/Rules.h"

#include "tileweld/base/Text.h"
#include <ranges>

namespace tileweld {
namespace {

bool isOneWayWord(std::string_view word)
{
    return isOneOf(word, {"one_way", "one_way_platform", "semisolid", "jump_through", "jump_thru"});
}

std::string subjectOf(const Owner& owner)
{
    constexpr std::array nouns{"the shape", "the tile", "the object", "the object", "layer "};
    return (owner.isIntGridValue() ? "value " : nouns[static_cast<std::size_t>(owner.kind)]) +
           (owner.kind == Owner::Kind::Layer ? inQuotes(owner.name) : "");
}

/// What is set on a placed object itself beats the rules.
bool leadsTheRules(const Owner& owner)
{
    return owner.isPlacedObject() && !owner.sources.empty() && owner.sources.front().origin.empty();
}

/// Gathers one owner's settings: the first source to give one decides it.
class Decision {
public:
    Decision(const Owner& owner, bool explains) : m_owner(owner), m_explains(explains) {}

    void take(const OwnSettings& given, const auto& describe)
    {
        const auto fill = [&](auto setting, std::string& reason) {
            if (given.*setting && !(result.*setting)) {
                result.*setting = given.*setting;
                reason = m_explains ? describe(setting) : "";
            }
        };
        fill(&OwnSettings::collides, result.reasons.collides);
        fill(&OwnSettings::oneWay, result.reasons.oneWay);
        fill(&OwnSettings::group, result.reasons.group);
        fill(&OwnSettings::sensor, result.reasons.sensor);
        fill(&OwnSettings::body, result.reasons.body);
    }

    void takeRules(const std::vector<Rule>& rules, const char* noun)
    {
        for (const Rule& rule : rules) {
            if (m_owner.isSelectedBy(rule.selector)) {
                take(rule.settings, [&](auto) { return noun + inQuotes(rule.selector.text()); });
            }
        }
    }

    void takeProperties(const Owner::Source& source)
    {
        const OwnSettings given = settingsOf(source.properties, m_owner.types);
        take(given, [&](auto setting) {
            const auto property = std::ranges::find_if(source.properties, [&](const Property& one) {
                return settingsOf({one}, m_owner.types).*setting == given.*setting;
            });
            return "the property " + inQuotes(property->name) + " of " + subjectOf(m_owner) +
                   (source.origin.empty() ? "" : ", from " + source.origin);
        });
    }

    void takeWords()
    {
        const bool isLayer = m_owner.kind == Owner::Kind::Layer;
        const bool isValue = m_owner.isIntGridValue();
        if (isLayer) {
            takeWord(m_owner.name, "the name of ", isValue || m_owner.isIntGridLayer);
        } else {
            takeWord(m_owner.classOrType(), "the class of ",
                     m_owner.kind == Owner::Kind::Shape || m_owner.kind == Owner::Kind::PlainObject);
        }
        if (isValue) {
            takeWord(m_owner.find(setting::intGridGroup).value_or(""), "the value group of ", true);
        } else if (isLayer && isOneOf(m_owner.name, {"collision", "collider"})) {
            take({.collides = true}, [&](auto) { return "the name of " + subjectOf(m_owner); });
        }
        for (const std::string& tag : isLayer ? std::vector<std::string>() : m_owner.tags()) {
            takeWord(tag, "a tag of ", false);
            if (isOneOf(tag, {"collision", "collider", "solid"})) {
                take({.collides = true},
                     [&](auto) { return "the tag " + inQuotes(tag) + " of " + subjectOf(m_owner); });
            }
        }
    }

    Resolved result;

private:
    void takeWord(const std::string& word, const char* place, bool waterCounts)
    {
        const auto describe = [&](auto) {
            return "the word " + inQuotes(word) + " in " + place + subjectOf(m_owner);
        };
        const bool namesGroup =
            !word.empty() && hasSensorName(word) && (waterCounts || !isOneOf(word, {"water"}));
        if (!namesGroup && (word.empty() || !isOneWayWord(word))) {
            return;
        }
        // The class of a shape or plain object names its group anyway, and yields to any `collision_group`.
        const bool isOwnClass = word == m_owner.className && (m_owner.kind == Owner::Kind::Shape ||
                                                              m_owner.kind == Owner::Kind::PlainObject);
        if (!namesGroup) {
            take({.oneWay = true}, describe);
        } else if (!result.group && !result.wordGroup && !isOwnClass) {
            result.wordGroup = trimmed(word);
            result.reasons.group = m_explains ? describe(0) : "";
        }
        if (m_owner.kind != Owner::Kind::Layer && m_owner.kind != Owner::Kind::Shape) {
            take({.collides = true}, describe);
        }
    }

    const Owner& m_owner;
    bool m_explains;
};

std::vector<Rule> activeRules(std::span<const Rule> rules, const Map& map)
{
    std::vector<Rule> active;
    for (const Rule& rule : rules | std::views::reverse) {
        for (const Selector& selector :
             holdsIn(rule, map) ? meaningsOf(rule.selector, map) : std::vector<Selector>()) {
            active.push_back({.selector = selector, .settings = rule.settings, .material = rule.material});
        }
    }
    return active;
}

} // namespace

Resolved Resolved::over(const Resolved& farther) const
{
    Resolved result = *this;
    const auto fill = [&](auto setting, std::string Reasons::* reason) {
        if (!(result.*setting)) {
            result.*setting = farther.*setting;
            result.reasons.*reason = farther.reasons.*reason;
        }
    };
    fill(&OwnSettings::collides, &Reasons::collides);
    fill(&OwnSettings::oneWay, &Reasons::oneWay);
    fill(&OwnSettings::sensor, &Reasons::sensor);
    fill(&OwnSettings::body, &Reasons::body);
    if (!group && !wordGroup) {
        fill(&OwnSettings::group, &Reasons::group);
        result.wordGroup = farther.wordGroup;
    }
    return result;
}

Rules::Rules(const Map& map, bool explains)
    : m_map(&map), m_explains(explains), m_flags(activeRules(map.flags, map))
{
    if (const ProjectFile* settings = map.settingsFile()) {
        m_rules = activeRules(settings->rules, map);
    }
}

Resolved Rules::of(const Owner& owner) const
{
    // Most tiles, objects and shapes have nothing that could select them or be a setting.
    if (owner.kind != Owner::Kind::Layer && owner.className.empty() && owner.sources.empty()) {
        return {};
    }
    Decision decision(owner, m_explains);
    decision.takeRules(m_flags, "the flag for ");
    const bool leads = leadsTheRules(owner);
    if (leads) {
        decision.takeProperties(owner.sources.front());
    }
    decision.takeRules(m_rules, "the rule in tileweld.json for ");
    for (const Owner::Source& source : std::span(owner.sources).subspan(leads ? 1 : 0)) {
        decision.takeProperties(source);
    }
    decision.takeWords();
    if (const Resolved& own = decision.result;
        owner.kind == Owner::Kind::PlainObject && (own.group || own.oneWay == true || own.sensor == true)) {
        decision.take({.collides = true}, [&](auto) {
            return own.group            ? own.reasons.group
                   : own.oneWay == true ? own.reasons.oneWay
                                        : own.reasons.sensor;
        });
    }
    return std::move(decision.result);
}

Resolved Rules::ofObject(const MapObject& object) const
{
    Resolved settings = of(Owner::ofObject(*m_map, object));
    if (const TileRef tile = m_map->tileOf(object.gid);
        !settings.body && tile.tileset != nullptr && !m_map->types().empty()) {
        const Resolved ofItsTile = ofTile(tile.tileset->findTile(tile.id));
        settings.body = ofItsTile.body;
        settings.reasons.body = ofItsTile.reasons.body;
    }
    return settings;
}

Resolved Rules::ofLayer(const PlacedLayer& layer) const
{
    Resolved settings = of(Owner::ofLayer(*m_map, *layer.layer));
    for (const Layer* group : layer.groups | std::views::reverse) {
        settings = settings.over(of(Owner::ofLayer(*m_map, *group)));
    }
    if (layer.parallax != Vec2{1, 1} && !settings.collides) {
        settings.collides = false;
        settings.reasons.collides = m_explains ? "the parallax of layer " + inQuotes(layer.layer->name) : "";
    }
    return settings;
}

Material Rules::materialOf(const Owner& owner) const
{
    Material material = leadsTheRules(owner)
                            ? tileweld::materialOf(owner.sources.front().properties, owner.types)
                            : Material();
    for (const Rule& rule : m_rules) {
        if (rule.material != Material() && owner.isSelectedBy(rule.selector)) {
            material = material.over(rule.material);
        }
    }
    for (const Owner::Source& source : owner.sources) {
        material = material.over(tileweld::materialOf(source.properties, owner.types));
    }
    return material;
}

Material Rules::materialOfLayer(const PlacedLayer& layer) const
{
    Material material = materialOf(Owner::ofLayer(*m_map, *layer.layer));
    for (const Layer* group : layer.groups | std::views::reverse) {
        material = material.over(materialOf(Owner::ofLayer(*m_map, *group)));
    }
    return material;
}

std::string Rules::groupOf(const Resolved& settings, std::string_view ownClass) const
{
    ownClass = trimmed(ownClass);
    const bool namesGroup = !ownClass.empty() && !isOneWayWord(ownClass);
    const std::string group = settings.group ? *settings.group
                              : namesGroup   ? std::string(ownClass)
                                             : settings.wordGroup.value_or(std::string(defaultGroup));
    return settings.sensor == true && !isSensor(*m_map, group) ? sensorGroupFor(group) : group;
}

bool Rules::decideAlike(const Rules& other) const
{
    const auto sensorsOf = [](const Map& map) {
        const Property* list = findSetting(map.properties, setting::sensors);
        return std::pair(map.className, list != nullptr ? std::optional(*list) : std::nullopt);
    };
    return m_flags == other.m_flags && m_rules == other.m_rules &&
           m_map->projectFiles == other.m_map->projectFiles && sensorsOf(*m_map) == sensorsOf(*other.m_map);
}

std::vector<Selector> meaningsOf(const Selector& selector, const Map& map)
{
    using Kind = Selector::Kind;
    if (selector.kind != Kind::Bare) {
        return {selector};
    }
    const std::vector<Selector> layers{{Kind::Layer, selector.name}, {Kind::Value, selector.name}};
    const bool namesLayer = std::ranges::any_of(map.flatLayers(), [&](const PlacedLayer& placed) {
        return placed.layer->name == selector.name ||
               Owner::ofLayer(map, *placed.layer).isSelectedBy(layers[1]);
    });
    return namesLayer ? layers
                      : std::vector<Selector>{{Kind::Class, selector.name}, {Kind::Tag, selector.name}};
}

bool holdsIn(const Rule& rule, const Map& map)
{
    return rule.maps.empty() ||
           matchesLevel(rule.maps, map.place().lexically_relative(map.settingsFile()->path.parent_path()),
                        map.level);
}

std::string patternOf(const Map& map, const std::filesystem::path& settingsFile)
{
    return literalPattern(
        map.level.empty() ? toUtf8(map.place().lexically_relative(settingsFile.parent_path())) : map.level);
}

} // namespace tileweld
