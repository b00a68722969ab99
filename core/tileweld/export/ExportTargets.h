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

/// ExportTargets::onSave alone, which never throws.
bool exportsOnSave(const Map& map);

void setExportTargets(Map& map, const ExportTargets& targets);

} // namespace tileweld
