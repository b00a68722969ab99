#pragma once

#include "tileweld/rules/automap/RuleMap.h"

#include <set>

namespace tileweld::automap {

/// Where and how rules run.
struct Run {
    std::optional<CellRegion> area; ///< By default the whole map.
    std::uint32_t seed = 0;
    /// While drawing, the names of the edited layers. A rule map is then skipped unless it reads one of them,
    /// or one that an earlier rule map has written.
    std::optional<std::set<std::string>> editedLayers;
    Progress* progress = nullptr;
};

/// Tiled's automapping: runs each rule map that has no error, in order. Returns how often a rule was applied.
/// The result depends on the seed, and not on the number of threads. Throws Error or Cancelled, and then
/// leaves the map as it was.
std::int64_t runRules(Map& map, std::span<const RuleMap> ruleMaps, const Run& run);

/// The one that the map's property gives, or 0.
std::uint32_t seedOf(const Map& map);
/// For the cells of tile layers in which `painted` differs, with the map's seed.
Run runAfterPainting(const Map& before, const Map& painted);

/// Each rule has a seed for whether a position is tried, and one for its choice of output. A draw then
/// depends only on the position, so running again, or on a part of the map, gives the same there.
enum class Draw { Chance, Choice };
std::uint32_t seedOfDraw(std::uint32_t seed, std::size_t ruleMap, std::size_t rule, Draw draw);

} // namespace tileweld::automap
