#include "tileweld/api/WorldState.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/ldtk/TiledCopy.h"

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

} // namespace

World::World(const std::filesystem::path& file, const LoadOptions& options)
    : m_state(std::make_unique<State>())
{
    Map& map = m_state->map;
    withPublicErrors([&] {
        LoadedMap loaded = readMap(file, {.level = options.level,
                                          .usesProject = options.usesProject,
                                          .tiledProject = options.tiledProject});
        loaded.map = asTiledMap(loaded.map);
        // Unlike the command's flag, this can also switch the border off.
        if (options.border) {
            setSetting(loaded.map.properties, setting::border, *options.border);
        }
        map = preparedMap(loaded, overridesOf(options),
                          [&](const Message& warning) { m_state->warnings.push_back(warning.text()); });
        m_state->merger.update(map);
    });
    for (const PlacedLayer& placed : map.allLayers()) {
        if (auto* tiles = map.findLayer(placed.layer->id)->as<TileLayer>()) {
            m_state->layers.push_back({placed.layer->name, placed.offset, &tiles->cells});
        }
    }
}

World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

std::vector<std::string> World::warnings() const
{
    return m_state->warnings;
}

} // namespace tileweld
