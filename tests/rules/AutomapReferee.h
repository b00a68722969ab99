#pragma once

#include "tileweld/rules/automap/Automap.h"

namespace tileweld::test {

/// Automapping as the manual words it, cell by cell and straight from the layers. It takes only the rules'
/// cells and options from `ruleMaps`. It places no objects, and needs the map and the rule maps to number
/// their tiles alike, and the map to have every target.
Map automappedPlainly(Map map, const std::vector<automap::RuleMap>& ruleMaps, const automap::Run& run);

} // namespace tileweld::test
