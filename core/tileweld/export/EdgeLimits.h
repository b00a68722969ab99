#pragma once

#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/export/ExportOptions.h"

namespace tileweld {

/// The shortest edges that those exports can take. One that has no limit, or that simplifies by more than
/// its limit, is left out. Throws Error for an unknown format.
std::vector<EdgeLimit> edgeLimitsOf(std::span<const ExportOptions> targets);

} // namespace tileweld
