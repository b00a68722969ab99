#include "tileweld/edit/rules/Roles.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Rules.h"

namespace tileweld {
namespace {

ProjectFile& editSettingsFile(Map& map)
{
    return std::ranges::find_if(map.projectFiles, [](const auto& file) { return file->isSettings(); })
        ->edit();
}

GroupSettings& editGroupSettings(Map& map, const std::string& group)
{
    std::vector<GroupSettings>& groups = editSettingsFile(map).groups;
    const auto entry = std::ranges::find(groups, group, &GroupSettings::name);
    return entry != groups.end() ? *entry : groups.emplace_back(GroupSettings{group});
}

/// The last that holds in this map, or null.
const Rule* ruleFor(const Map& map, const Selector& selector)
{
    const Rule* found = nullptr;
    for (const Rule& rule :
         map.settingsFile() != nullptr ? std::span(map.settingsFile()->rules) : std::span<const Rule>()) {
        found = holdsIn(rule, map) && std::ranges::count(meaningsOf(rule.selector, map), selector) > 0
                    ? &rule
                    : found;
    }
    return found;
}

std::vector<int> layersNamedBy(const Map& map, const Selector& selector)
{
    std::vector<int> ids;
    for (const PlacedLayer& placed : map.flatLayers()) {
        if ((selector.kind == Selector::Kind::Layer || selector.kind == Selector::Kind::Value) &&
            Owner::ofLayer(map, *placed.layer).isSelectedBy(selector)) {
            ids.push_back(placed.layer->id);
        }
    }
    return ids;
}

void setOnLayer(Properties& properties, const OwnSettings& settings)
{
    const auto put = [&](std::string_view name, const auto& value) {
        if (value) {
            setSetting(properties, name, *value);
        } else {
            removeSetting(properties, name);
        }
    };
    setCollides(properties, settings.collides);
    put(setting::oneWay, settings.oneWay);
    put(setting::group, settings.group);
}

} // namespace

OwnSettings chosenSettings(const Map& map, const Selector& selector)
{
    if (const Rule* rule = ruleFor(map, selector)) {
        return rule->settings;
    }
    // The import makes each IntGrid layer solid, which nobody chose.
    const std::vector<int> layers = layersNamedBy(map, selector);
    const bool isImplied =
        layers.empty() ||
        (!map.level.empty() && Owner::ofLayer(map, *map.findLayer(layers.front())).isIntGridLayer);
    return isImplied ? OwnSettings() : settingsOf(map.findLayer(layers.front())->properties);
}

bool isChosenForGame(const Map& map, const Selector& selector)
{
    const Rule* rule = ruleFor(map, selector);
    return rule != nullptr && rule->maps.empty();
}

bool needsRule(const Map& map, const Selector& selector, Scope scope)
{
    return scope == Scope::WholeGame || !map.level.empty() || layersNamedBy(map, selector).empty() ||
           ruleFor(map, selector) != nullptr;
}

void choose(Map& map, const Selector& selector, Scope scope, const OwnSettings& settings)
{
    const bool isRule = needsRule(map, selector, scope);
    // Taking a choice back also clears what the layer itself says.
    if (!isRule || (settings == OwnSettings() && ruleFor(map, selector) == nullptr && map.level.empty())) {
        for (const int id : layersNamedBy(map, selector)) {
            setOnLayer(map.findLayer(id)->properties, settings);
        }
    }
    if (!isRule) {
        return;
    }
    const std::string ownPattern = patternOf(map, map.settingsFile()->path);
    const std::string maps = scope == Scope::ThisMap ? ownPattern : "";
    std::vector<Rule> rules = map.settingsFile()->rules;
    Rule rule{selector, {}, maps};
    std::erase_if(rules, [&](const Rule& old) {
        const bool isSame = old.selector == selector && old.maps == maps;
        rule = isSame ? old : rule;
        return isSame || (old.selector == selector && old.maps == ownPattern);
    });
    rule.settings = {settings.collides, settings.oneWay, settings.group, settings.sensor, rule.settings.body};
    // One that was read may say things that we do not know.
    if (rule.settings != OwnSettings() || rule.material != Material() || rule.preserved.form) {
        // The last rule counts, so those for some maps come after those for all.
        const auto place =
            maps.empty() ? std::ranges::find_if(rules,
                                                [&](const Rule& other) {
                                                    return other.selector == selector && !other.maps.empty();
                                                })
                         : rules.end();
        rules.insert(place, std::move(rule));
    }
    editSettingsFile(map).rules = std::move(rules);
}

void pinBits(Map& map, const std::map<std::string, int>& bits)
{
    for (const auto& [group, bit] : bits) {
        editGroupSettings(map, group).bit = bit;
    }
}

void setGroupDeadly(Map& map, const std::string& group, bool isDeadly)
{
    editGroupSettings(map, group).deadly = isDeadly ? std::optional(true) : std::nullopt;
}

CharacterSettings& editCharacter(Map& map)
{
    return editSettingsFile(map).character;
}

void setGroupSenses(Map& map, const std::string& group, bool senses, Scope scope, std::set<std::string> inUse)
{
    if (scope == Scope::WholeGame) {
        editGroupSettings(map, group).sensor = senses;
    }
    if (isSensor(map, group) == senses) {
        return;
    }
    const Property* list = findSetting(map.properties, setting::sensors);
    const std::string listed = list != nullptr ? meaningOf(*list, map.types()) : "";
    for (const std::string_view name : commaSeparated(listed)) {
        inUse.emplace(name);
    }
    inUse.insert(group);
    std::erase_if(inUse, [&](const std::string& name) {
        return name.empty() || !(name == group ? senses : isSensor(map, name));
    });
    setSensors(map, {inUse.begin(), inUse.end()});
}

} // namespace tileweld
