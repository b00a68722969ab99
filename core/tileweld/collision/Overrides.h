#pragma once

#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

/// What the command line's flags ask for, over the map's own properties.
struct Overrides {
    std::optional<Method> method;
    bool border = false;
    std::optional<double> weld;
    std::vector<std::string> solidLayers;
    std::vector<std::string> ignoredLayers;
    std::vector<std::pair<std::string, std::string>> layerGroups; ///< A layer's name, and its group.
    std::vector<std::string> sensors;
};

/// The map with those properties set. Throws Error, listing the names, for a name that matches nothing.
Map withOverrides(Map map, const Overrides& overrides);

} // namespace tileweld
