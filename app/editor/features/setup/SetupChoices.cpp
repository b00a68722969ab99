#include "editor/features/setup/SetupChoices.h"

#include "editor/features/files/GameSettings.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {
namespace {

/// A sensor gets a group of its own, so that the game can tell what was touched.
std::string sensorNameFor(const Selector& selector)
{
    std::string name(
        trimmed(selector.value && !parseNumber(*selector.value) ? *selector.value : selector.name));
    std::ranges::replace(name, ',', ' ');
    return name.empty() || name == defaultGroup ? "sensor" : name;
}

/// `before` is what has been chosen so far. A layer on which some tiles collide is made solid only on
/// request.
OwnSettings settingsFor(const Marker& marker, Role role, const std::string& group, const OwnSettings& before)
{
    const bool isLayer = marker.selector.kind == Selector::Kind::Layer;
    const std::optional<bool> collides =
        !isLayer || marker.colliding == 0 || before.collides == true ? std::optional(true) : std::nullopt;
    // What a word or a class has made of it must be undone.
    const std::optional<bool> oneWay =
        marker.oneWay > 0 && before.oneWay != true ? std::optional(false) : std::nullopt;
    const std::optional<std::string> blocking =
        marker.sensing > 0 && !before.group ? std::optional(std::string(defaultGroup)) : std::nullopt;
    switch (role) {
    case Role::Solid:
        return {.collides = true, .oneWay = oneWay, .group = blocking};
    case Role::OneWay:
        return {.collides = collides, .oneWay = true, .group = blocking};
    case Role::Sensor:
    case Role::Group:
        return {.collides = collides, .oneWay = oneWay, .group = group};
    case Role::Nothing:
        break;
    }
    return {.collides = false};
}

} // namespace

void SetupChoices::setRole(const Marker& marker, Role role, const std::string& group)
{
    Document& document = *m_workbench.document();
    const OwnSettings before = chosenSettings(document.map(), marker.selector);
    // Under Whole Game, a click on what this map has chosen makes it the game's.
    const bool isInScope = scope == Scope::ThisMap || isChosenForGame(document.map(), marker.selector);
    const bool takesBack =
        role == Role::Group ? group.empty() : before != OwnSettings() && marker.role() == role && isInScope;
    const std::string name = role == Role::Sensor ? sensorNameFor(marker.selector) : group;
    const bool isRule = needsRule(document.map(), marker.selector, scope);
    if (isRule && !obtainSettingsFile(m_workbench)) {
        return;
    }
    document.edit(tr("Set Collision of %1").arg(toQt(marker.selector.name)), [&](Map& map) {
        choose(map, marker.selector, scope,
               takesBack ? OwnSettings() : settingsFor(marker, role, name, before));
        // A new "ladder" should sense, even on a map that lists its sensors.
        const bool senses = role == Role::Sensor || (hasSensorName(name) && !groupsInUse.contains(name));
        if (!takesBack && senses && !isSensor(map, name)) {
            setGroupSenses(map, name, true, isRule ? Scope::WholeGame : Scope::ThisMap, groupsInUse);
        }
    });
}

void SetupChoices::setSenses(const std::string& group, bool senses)
{
    Document& document = *m_workbench.document();
    // An LDtk level cannot hold a list of its own.
    const Scope reach = document.map().level.empty() ? scope : Scope::WholeGame;
    if (senses && group.find(',') != std::string::npos) {
        m_workbench.showStatus(tr("A sensor's name cannot contain a comma."));
    } else if (reach == Scope::ThisMap || obtainSettingsFile(m_workbench)) {
        document.edit(tr("Set Sensors"),
                      [&](Map& map) { setGroupSenses(map, group, senses, reach, groupsInUse); });
    }
}

} // namespace tileweld
