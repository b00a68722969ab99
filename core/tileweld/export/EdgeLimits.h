#pragma once

#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/export/ExportOptions.h"

namespace tileweld {

/// The shortest edges that those exports can take, and the seams that they leave. One that simplifies by more
/// than its limit takes any edge. Throws Error for an unknown format.
std::vector<EdgeLimit> edgeLimitsOf(std::span<const ExportOptions> targets);

} // namespace tileweld
