#include "tileweld/formats/PreparedMap.h"

#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MissingFiles.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/model/Remaps.h"
#include <utility>

namespace tileweld {

Map preparedMap(const LoadedMap& loaded, Overrides overrides, const std::function<void(const Message&)>& warn)
{
    // The overrides may switch a layer on or off, and with it the need for a missing file. A sensor's group
    // may be in such a file, so those are checked last.
    const Overrides sensors{.sensors = std::exchange(overrides.sensors, {})};
    Map map = withOverrides(loaded.map, overrides);
    std::vector<MissingFile> missingFiles = loaded.missing;
    weighMissingFiles(map, missingFiles);
    std::vector<Message> warnings = loaded.warnings;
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
    std::ranges::for_each(warnings, warn);
    return withOverrides(std::move(map), sensors);
}

} // namespace tileweld
