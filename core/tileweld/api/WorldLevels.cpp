#include "tileweld/api/WorldState.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/ldtk/Parts.h"

namespace tileweld {

World::State::State(Map map, bool startsEmpty, std::vector<std::string> loadWarnings)
    : file(map.path), warnings(std::move(loadWarnings))
{
    const std::vector<std::string> names = levelNamesOf(map);
    std::vector<Shared<Map>> maps = std::exchange(map.levels, {});
    if (maps.empty()) {
        maps.emplace_back(std::move(map));
    } else {
        world = std::move(map);
    }
    for (const Shared<Map>& level : maps) {
        const auto index = static_cast<int>(levels.size());
        levels.push_back({names[index], level, level, level, !startsEmpty});
        levels.back().blank.edit().layers.clear();
        for (const PlacedLayer& placed : level->allLayers()) {
            const Layer& layer = *placed.layer;
            const auto add = [&](std::string name, std::optional<std::size_t> value) {
                layers.push_back(
                    {std::move(name), index, layer.id, level->gridOf(layer), placed.offset, value});
            };
            const bool hasValues = valuePartOf(layer) != nullptr;
            for (std::size_t value = 0; hasValues && value < layer.ldtk->definition->values.size(); ++value) {
                add(layer.ldtk->definition->values[value].title(), value);
            }
            if (layer.as<TileLayer>() != nullptr && (!hasValues || layer.ldtk->parts.firstTileGid != 0)) {
                add(layer.ldtk ? tilePartModel(layer, *level).name : layer.name, std::nullopt);
            }
        }
    }
    merged = current();
    merger.update(merged);
}

Shared<Map> World::State::current() const
{
    const auto shownOf = [](const Level& level) { return level.isAdded ? level.map : level.blank; };
    if (!world) {
        return shownOf(levels.front());
    }
    Map whole = *world;
    whole.levels.reserve(levels.size());
    std::ranges::transform(levels, std::back_inserter(whole.levels), shownOf);
    return whole;
}

int World::State::levelCalled(std::string_view name) const
{
    const auto found = std::ranges::find(levels, name, &Level::name);
    if (found == levels.end()) {
        throw error("", "there is no level " + inQuotes(name) + "; the levels are " +
                            listed(levels, [](const Level& level) { return inQuotes(level.name); }));
    }
    return static_cast<int>(found - levels.begin());
}

void World::State::setAdded(std::string_view name, bool isAdded)
{
    for (Level& level : std::span(levels).subspan(levelCalled(name))) {
        level.isAdded = level.name == name ? isAdded : level.isAdded;
        mayHaveNewBounds |= level.map->grid.infinite;
    }
}

Area World::bounds() const
{
    Bounds all;
    for (const State::Level& level : m_state->levels) {
        all.include(level.map->bounds());
    }
    return toPublic(all);
}

void World::addLevel(std::string_view name)
{
    m_state->setAdded(name, true);
}

void World::dropLevel(std::string_view name)
{
    m_state->setAdded(name, false);
}

} // namespace tileweld
