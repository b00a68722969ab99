#pragma once

#include "tileweld/model/Map.h"
#include "tileweld/rules/automap/Options.h"

namespace tileweld::automap {

/// A layer of the working map that rules read or write: the first of that name and kind.
struct Target {
    std::string name;
    bool holdsObjects = false;
    bool isRead = false;
    bool isWritten = false;
};

/// An input or output layer of a rule map.
struct RuleLayer {
    const Layer* layer = nullptr;
    std::string index;
    std::size_t target = 0;
    bool forbids = false; ///< It is an `inputnot` layer.
    InputOptions input;
    OutputOptions output;
};

/// A rule map's layers, sorted by what their names say. Each list is bottom first, and points into the map.
struct RuleLayers {
    RuleLayers() = default;
    RuleLayers(const Map& map, Mistakes& mistakes);

    std::vector<Target> targets;
    std::vector<RuleLayer> inputs;
    std::vector<RuleLayer> outputs;
    std::vector<const Layer*> options;
    /// Of the legacy form. `regions` is in both.
    std::vector<const Layer*> inputRegions;
    std::vector<const Layer*> outputRegions;

    bool isLegacy() const { return !inputRegions.empty(); }
};

/// Whether a tile layer of it is named as an input or an output.
bool looksLikeRuleMap(const Map& map);

} // namespace tileweld::automap
