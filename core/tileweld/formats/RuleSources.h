#pragma once

#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/rules/automap/RuleSource.h"

namespace tileweld {

/// Reads those rule maps, on all cores. One that cannot be read says why. Throws Cancelled.
std::vector<automap::RuleSource> readRuleSources(const std::vector<std::filesystem::path>& files,
                                                 ReadOptions options = {});

} // namespace tileweld
