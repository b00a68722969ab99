#include "tileweld/formats/PreparedMap.h"

#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MissingFiles.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/model/Remaps.h"
#include <set>
#include <utility>

namespace tileweld {

namespace {

/// Of a map that has its flags.
void checkFilesOf(const Map& map, const LoadedMap& loaded, std::vector<Message>& warnings)
{
    std::vector<MissingFile> missingFiles = loaded.missing;
    weighMissingFiles(map, missingFiles);
    warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    std::ranges::copy(unreadableSettings(loaded.map), std::back_inserter(warnings));
    for (const int index : tilesetsLeftBehind(loaded.map)) {
        warnings.push_back({map.path, "tileset " + inQuotes(map.tilesets[index].tileset->name),
                            "its tiles were remapped without this map, which may show the wrong ones; open "
                            "the map in the editor to repair it"});
    }
    for (const MissingFile& missing : missingFiles) {
        if (missing.affectsCollision) {
            throw Error(missing.message);
        }
        warnings.push_back(missing.message);
    }
}

Map withItsLevels(const LoadedMap& loaded)
{
    if (loaded.levels.empty()) {
        return loaded.map;
    }
    std::vector<Shared<Map>> levels;
    std::ranges::transform(loaded.levels, std::back_inserter(levels), &LoadedMap::map);
    Map world = worldOf(std::move(levels));
    world.path = loaded.map.path;
    return world;
}

} // namespace

Map preparedMap(const LoadedMap& loaded, Overrides overrides, const std::function<void(const Message&)>& warn)
{
    // The overrides may switch a layer on or off, and with it the need for a missing file. A sensor's group
    // may be in such a file, so those are checked last.
    const Overrides sensors{.sensors = std::exchange(overrides.sensors, {})};
    Map map = withOverrides(withItsLevels(loaded), overrides);
    std::vector<Message> warnings;
    checkFilesOf(map, loaded, warnings);
    for (std::size_t index = 0; index < loaded.levels.size(); ++index) {
        checkFilesOf(*map.levels[index], loaded.levels[index], warnings);
    }
    // Levels that share a file would repeat its warnings.
    std::set<std::string> given;
    for (const Message& warning : warnings) {
        if (given.insert(warning.text()).second) {
            warn(warning);
        }
    }
    map = withOverrides(std::move(map), sensors);
    if (map.isWorld()) {
        std::ranges::for_each(settleDisagreements(map), warn);
    }
    return map;
}

} // namespace tileweld
