#include "cli/MapInput.h"

#include "cli/Console.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/PreparedMap.h"

namespace tileweld::cli {
namespace {

/// At the last `=`: the selector is given, while the group's can be chosen without one.
std::pair<std::string, std::string> splitSelectorAndGroup(const std::string& text)
{
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos || trimmed(text.substr(sign + 1)).empty()) {
        throw Error({.place = "--group", .cause = inQuotes(text) + " is not of the form SELECTOR=GROUP"});
    }
    return {text.substr(0, sign), text.substr(sign + 1)};
}

} // namespace

void SourceFlags::declare(Arguments& arguments)
{
    arguments.addText("--level", "NAME", level,
                      "One level of a world or an LDtk project, alone and in its own pixels");
    arguments.addPath("--project", "FILE", tiledProject,
                      "The .tiled-project with the classes; by default the nearest");
    arguments.addFlag("--no-project", hasNoProject, "Use neither a .tiled-project nor a tileweld.json");
}

ReadOptions SourceFlags::options() const
{
    if (hasNoProject && !tiledProject.empty()) {
        throw Error({.cause = "--project and --no-project contradict each other"});
    }
    return {.level = level, .usesProject = !hasNoProject, .tiledProject = tiledProject};
}

void MapInput::declare(Arguments& arguments)
{
    arguments.addPath("MAP", "", m_file, "A Tiled map (.tmx, .tmj, .json) or world, or an LDtk project");
    m_source.declare(arguments);
    arguments.addText("--world", "NAME", m_world, "The world, where an LDtk project has several");
    arguments.addNumber("--depth", "N", m_depth, "The depth, where an LDtk world has several");
    arguments.addText("--method", "NAME", m_method, "exact (the default), dots or per-tile");
    arguments.suggest("--method", methodNames);
    arguments.addFlag("--border", m_border, "Add a solid ring round the map");
    arguments.addNumber("--weld", "PX", m_weld, "Move points this near to their tile's edge onto it");
    arguments.addList("--solid", "SELECTOR", m_solid,
                      "Make these solid. A selector is a name, or layer:NAME, value:NAME,\nclass:NAME, "
                      "tag:NAME, property:NAME or property:NAME=VALUE");
    arguments.addList("--ignore", "SELECTOR", m_ignored, "Leave these out");
    arguments.addList("--one-way", "SELECTOR", m_oneWay, "Make these one-way platforms");
    arguments.addList("--group", "SELECTOR=GROUP", m_groups, "Put these in a group");
    arguments.addList("--sensor", "GROUP", m_sensors, "Make this group sense instead of block");
}

PlaneChoice MapInput::planeChoice() const
{
    constexpr double deepest = 1e6;
    if (m_depth && (*m_depth != std::floor(*m_depth) || std::abs(*m_depth) > deepest)) {
        throw Error({.place = "--depth", .cause = "give a whole number"});
    }
    return {m_world, m_depth ? std::optional(static_cast<int>(*m_depth)) : std::nullopt};
}

LoadedMap MapInput::read() const
{
    return readMapOrWorld(m_file, m_source.options(), planeChoice());
}

std::pair<LoadedMap, std::size_t> MapInput::readWorldOfLevel() const
{
    return tileweld::readWorldOfLevel(m_file, m_source.options(), planeChoice());
}

Overrides MapInput::overrides() const
{
    if (m_weld.value_or(0) < 0) {
        throw Error({.place = "--weld", .cause = "the distance cannot be negative"});
    }
    if (!m_method.empty() && !parseMethod(m_method)) {
        throw Error(
            {.place = "--method", .cause = inQuotes(m_method) + " is not one of exact, dots and per-tile"});
    }
    Overrides overrides{.method = parseMethod(m_method),
                        .border = m_border,
                        .weld = m_weld,
                        .solid = m_solid,
                        .ignored = m_ignored,
                        .oneWay = m_oneWay,
                        .sensors = m_sensors};
    std::ranges::transform(m_groups, std::back_inserter(overrides.groups), splitSelectorAndGroup);
    return overrides;
}

Map MapInput::prepare(const LoadedMap& loaded) const
{
    return preparedMap(loaded, overrides(), [](const Message& warning) { printWarnings({warning}); });
}

} // namespace tileweld::cli
