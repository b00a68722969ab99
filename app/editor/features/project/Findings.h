#pragma once

#include "tileweld/analysis/uses/Uses.h"
#include "tileweld/formats/ProjectListing.h"

#include <QString>

// Searches that go through every level of the current project. A level that is open counts as it is being
// edited.

namespace tileweld {

class Workbench;

struct Finding {
    QString text;
    QString icon;
    Use use;     ///< What to select.
    Bounds area; ///< What to show, in the level's pixels; may be empty.
};

using Findings = std::map<ProjectEntry, std::vector<Finding>>;

/// Both show progress, and give nothing if they are cancelled. A level that cannot be read is a finding.
std::optional<Findings> findUsesInProject(Workbench& workbench,
                                          const std::function<std::vector<Use>(const Map&)>& usesIn);
std::optional<Findings> findProblemsInProject(Workbench& workbench);

} // namespace tileweld
