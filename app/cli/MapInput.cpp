#include "cli/MapInput.h"

#include "cli/Console.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/PreparedMap.h"

namespace tileweld::cli {
namespace {

/// At the last `=`: the layer's name is given, while the group's can be chosen without one.
std::pair<std::string, std::string> splitLayerGroup(const std::string& text)
{
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos || trimmed(text.substr(sign + 1)).empty()) {
        throw Error({.place = "--group", .cause = inQuotes(text) + " is not of the form NAME=GROUP"});
    }
    return {text.substr(0, sign), text.substr(sign + 1)};
}

} // namespace

void MapInput::declare(Arguments& arguments)
{
    arguments.addPath("MAP", "", m_file, "A Tiled map (.tmx, .tmj, .json) or an LDtk project");
    arguments.addText("--level", "NAME", m_level, "The level, where an LDtk project has several");
    arguments.addText("--method", "NAME", m_method, "exact (the default), dots or per-tile");
    arguments.suggest("--method", methodNames);
    arguments.addFlag("--border", m_border, "Add a solid ring round the map");
    arguments.addNumber("--weld", "PX", m_weld, "Move points this near to their tile's edge onto it");
    arguments.addList("--solid", "NAME", m_solidLayers, "Make this layer or IntGrid value solid");
    arguments.addList("--ignore", "NAME", m_ignoredLayers, "Leave this layer or IntGrid value out");
    arguments.addList("--group", "NAME=GROUP", m_layerGroups, "Put this layer or IntGrid value in a group");
    arguments.addList("--sensor", "GROUP", m_sensors, "Make this group sense instead of block");
}

LoadedMap MapInput::read() const
{
    return readMap(m_file, {.level = m_level});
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
                        .solidLayers = m_solidLayers,
                        .ignoredLayers = m_ignoredLayers,
                        .sensors = m_sensors};
    std::ranges::transform(m_layerGroups, std::back_inserter(overrides.layerGroups), splitLayerGroup);
    return overrides;
}

Map MapInput::prepare(const LoadedMap& loaded) const
{
    return preparedMap(loaded, overrides(), [](const Message& warning) { printWarnings({warning}); });
}

} // namespace tileweld::cli
