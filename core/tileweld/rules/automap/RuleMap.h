#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/edit/cells/WeightedChoice.h"
#include "tileweld/grid/CellRegion.h"
#include "tileweld/rules/automap/RuleLayers.h"
#include "tileweld/rules/automap/RuleSource.h"

#include <span>

namespace tileweld::automap {

// Gids are in the rule map's numbering, and offsets are from the top-left corner of a rule's input.

/// A tile, or with gid 0 the empty cell, to be looked for on a target.
struct Pattern {
    std::size_t target = 0;
    Gid gid = 0;
    Gid comparedBits = ~Gid{0};

    auto operator<=>(const Pattern&) const = default;
};

/// A cell passes if it fits no forbidden pattern, and an allowed one if there are any.
struct Condition {
    std::size_t target = 0;
    Cell offset;
    std::vector<std::uint32_t> allowed; ///< Into RuleMap::patterns.
    std::vector<std::uint32_t> forbidden;
    bool mayBecomeTrue = false; ///< Through what its own rule places while it is being matched.
};

/// What one output layer holds in one rule.
struct LayerOutput {
    std::size_t layer = 0;                   ///< Into RuleLayers::outputs.
    std::vector<std::pair<Cell, Gid>> tiles; ///< Gid 0 erases.
    std::vector<Shared<MapObject>> objects;
    std::vector<CellRect> covered; ///< By objects, and by tiles of any kind.
};
using Output = std::vector<LayerOutput>;

struct Rule {
    CellRegion inputCells; ///< These three are in the rule map's cells.
    CellRegion outputCells;
    CellRect inputBox;
    RuleOptions options;
    std::vector<std::vector<Condition>> inputs; ///< It matches where all the conditions of any one hold.
    std::vector<std::size_t> readTargets;
    bool readsOwnOutput = false;
    Output always;
    std::vector<Output> choices;
    WeightedChoice<std::size_t> choice; ///< Into `choices`.

    Cell origin() const { return {inputBox.left, inputBox.top}; }
};

/// The rules of one rule map, ready to run on any map. It never throws for what the map holds: that is listed
/// as its mistakes.
struct RuleMap {
    /// Throws Cancelled.
    explicit RuleMap(const RuleSource& source, Progress* progress = nullptr);

    Shared<Map> map;
    Mistakes mistakes;
    RuleLayers layers;
    MapOptions options;
    std::vector<Pattern> patterns;
    std::vector<Rule> rules; ///< In the order in which they run.
};

/// On all cores. Throws Cancelled.
std::vector<RuleMap> ruleMapsOf(std::span<const RuleSource> sources, Progress* progress = nullptr);

} // namespace tileweld::automap
