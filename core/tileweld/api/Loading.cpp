#include "tileweld/api/Loading.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {
namespace {

Method methodFromPublic(MergeMethod method)
{
    switch (method) {
    case MergeMethod::Exact:
        return Method::Exact;
    case MergeMethod::Dots:
        return Method::Dots;
    case MergeMethod::PerTile:
        return Method::PerTile;
    }
    throw WorldError("method: there is no such method");
}

Map levelAlone(const Map& map, const std::string& name)
{
    const std::vector<const Map*> levels = map.withLevels();
    const auto found = std::ranges::find(levels, name, &Map::name);
    if (found == levels.end()) {
        throw Error({map.path, "",
                     "there is no level " + inQuotes(name) + "; the levels are " +
                         listed(levels, [](const Map* level) { return inQuotes(level->name()); })});
    }
    Map level = **found;
    level.origin = {};
    return level;
}

} // namespace

Overrides overridesOf(const LoadOptions& options)
{
    if (options.weld && (!std::isfinite(*options.weld) || *options.weld < 0)) {
        throw WorldError("weld: the distance must be a number from 0 up");
    }
    for (const auto& [layer, group] : options.layerGroups) {
        if (trimmed(group).empty()) {
            throw WorldError("layerGroups: the group for " + inQuotes(layer) + " has no name");
        }
    }
    return {.method = options.method ? std::optional(methodFromPublic(*options.method)) : std::nullopt,
            .weld = options.weld,
            .solid = options.solidLayers,
            .ignored = options.ignoredLayers,
            .oneWay = options.oneWayLayers,
            .groups = options.layerGroups,
            .sensors = options.sensorGroups};
}

void applyBorder(Map& map, const LoadOptions& options)
{
    if (options.border) {
        setSetting(map.properties, setting::border, *options.border);
        std::ranges::for_each(map.levels, [&](Shared<Map>& level) { applyBorder(level.edit(), options); });
    }
}

Map withOptions(Map map, const LoadOptions& options)
{
    if (!options.level.empty()) {
        map = levelAlone(map, options.level);
    }
    applyBorder(map, options);
    map = withOverrides(std::move(map), overridesOf(options));
    if (map.isWorld() && options.method) {
        settleDisagreements(map);
    }
    return map;
}

} // namespace tileweld
