#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/export/ExportOptions.h"
#include "tileweld/model/Map.h"

// A map remembers its exports in the properties collision_export, collision_export_2 and so on, each a
// path of Tiled's type `file`. The options of one are in a property of the same name plus `_options`.
namespace tileweld {

struct ExportTargets {
    static constexpr std::size_t mostTargets = 32;

    std::vector<ExportOptions> targets; ///< Each with an absolute file.
    bool onSave = false;

    bool operator==(const ExportTargets&) const = default;
};

/// Throws Error for a property that cannot be read. The paths come from the map, which may be a
/// stranger's: do not write to them without the user's consent.
ExportTargets exportTargetsOf(const Map& map);

/// Those that the patterns of `tileweld.json` give the map. Throws Error for options that cannot be read.
std::vector<ExportOptions> patternTargetsOf(const Map& map);

/// The map's own and those of the patterns, each with the level's title and ready to export. Throws Error.
std::vector<ExportOptions> savedExportsOf(const Map& map);

/// ExportTargets::onSave alone, which never throws.
bool exportsOnSave(const Map& map);

void setExportTargets(Map& map, const ExportTargets& targets);

/// For a copy of the level in `copy`: targets like the original's that do not write the original's files.
ExportTargets targetsForCopy(ExportTargets targets, const std::filesystem::path& original,
                             const std::filesystem::path& copy);

/// Gives a map that has no file yet that one, and makes its targets relative to it.
void anchorExportTargets(Map& map, const std::filesystem::path& file);

} // namespace tileweld
