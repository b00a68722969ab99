#include "tileweld/collision/Worlds.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"

#include <algorithm>
#include <set>

namespace tileweld {
namespace {

/// Where levels may disagree on what senses, the world gets a list of its own: a group senses if it does in a
/// level that has it.
void settleSensors(Map& world, std::vector<Message>& warnings)
{
    const auto mayDisagree = [&](const Shared<Map>& level) {
        return findSetting(level->properties, setting::sensors) != nullptr ||
               level->projectFiles != world.projectFiles;
    };
    if (std::ranges::none_of(world.levels, mayDisagree)) {
        return;
    }
    std::set<std::string> sensors;
    std::map<std::string, std::filesystem::path> blockers;
    for (const Shared<Map>& level : world.levels) {
        for (const CollisionGroup& group : merge(*level).groups) {
            if (group.isSensor()) {
                sensors.insert(group.name());
            } else {
                blockers.try_emplace(group.name(), level->path);
            }
        }
    }
    std::string list = "sensor"; // An empty one would be no setting.
    for (const std::string& name : sensors) {
        list += ',' + name;
        if (blockers.contains(name)) {
            warnings.push_back({blockers.at(name), "group " + inQuotes(name),
                                "it blocks here, but senses in another level, and so in the world"});
        }
    }
    setSetting(world.properties, setting::sensors, list);
}

} // namespace

Map worldOf(std::vector<Shared<Map>> levels)
{
    Map world{.grid = levels.front()->grid,
              .projectFiles = levels.front()->projectFiles,
              .levels = std::move(levels)};
    world.grid.infinite = true;
    return world;
}

std::vector<std::string> levelNamesOf(const Map& map)
{
    const std::vector<const Map*> levels = map.withLevels();
    std::map<std::string, int> uses;
    std::ranges::for_each(levels, [&](const Map* level) { ++uses[level->name()]; });
    std::vector<std::string> names;
    names.reserve(levels.size());
    for (const Map* level : levels) {
        const bool isClear = uses[level->name()] == 1 || !level->level.empty();
        names.push_back(isClear ? level->name()
                                : toUtf8(level->path.lexically_proximate(map.path.parent_path())));
    }
    return names;
}

std::vector<Message> settleDisagreements(Map& world)
{
    const Method method = methodOf(*world.levels.front());
    const auto agrees = [&](const Shared<Map>& level) {
        const Vec2 step = world.grid.anchorStep();
        const bool isOnGrid = level->grid.anchorStep() == step && std::fmod(level->origin.x, step.x) == 0 &&
                              std::fmod(level->origin.y, step.y) == 0;
        return methodOf(*level) == method && (method != Method::Dots || isOnGrid);
    };
    std::vector<Message> warnings;
    const bool isShared = std::ranges::all_of(world.levels, agrees);
    setMethod(world.properties, isShared ? method : Method::Exact);
    for (Shared<Map>& level : world.levels) {
        if (!isShared && methodOf(*level) != Method::Exact) {
            warnings.push_back({level->path, "",
                                "the world's levels differ in their method or grid, so this one is welded by "
                                "the exact method"});
            setMethod(level.edit().properties, Method::Exact);
        }
    }
    settleSensors(world, warnings);
    return warnings;
}

} // namespace tileweld
