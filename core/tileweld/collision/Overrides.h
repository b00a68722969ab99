#pragma once

#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

/// What the command line's flags ask for, over the map's own properties.
struct Overrides {
    std::optional<Method> method;
    bool border = false;
    std::optional<double> weld;
    // Selectors.
    std::vector<std::string> solid;
    std::vector<std::string> ignored;
    std::vector<std::string> oneWay;
    std::vector<std::pair<std::string, std::string>> groups; ///< Each with its group.
    std::vector<std::string> sensors;
};

/// The map with those properties and flags. Throws Error, listing what there is, for a name that matches
/// nothing.
Map withOverrides(Map map, const Overrides& overrides);

} // namespace tileweld
