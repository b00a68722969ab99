#pragma once

#include "tileweld/rules/automap/Mistakes.h"

#include <optional>

namespace tileweld::automap {

// The custom properties of a rule map. What is unknown or unfit is left out, with a warning.

/// A map's own property, which gives the seed of its random choices.
constexpr std::string_view seedProperty = "automap_seed";

struct RuleOptions {
    double probability = 1;
    Cell modulus{1, 1}; ///< Only every so many columns and rows are tried,
    Cell offset;        ///< among them this one.
    bool avoidsOverlap = false;
    bool isDisabled = false;
    bool ignoresLock = false;
};

/// What a rule reads beyond a finite map.
enum class Border { Unreachable, Empty, Nearest, Wrapped };

struct MapOptions {
    bool matchesInOrder = false;
    bool deletesTiles = false;
    int radius = 0;
    Border border = Border::Unreachable;
    RuleOptions defaults;
};

struct InputOptions {
    bool fillsWithEmpty = false;
    Gid ignoredFlips = 0;
};

struct OutputOptions {
    std::optional<double> weight;
    Properties copied; ///< Onto the target.
};

MapOptions mapOptionsOf(const Properties& properties, bool isLegacy, Mistakes& mistakes);
/// Changes those that a rectangle with these cells names.
void overrideOptions(RuleOptions& options, const Properties& properties, const Layer& layer,
                     const CellRect& cells, Mistakes& mistakes);
InputOptions inputOptionsOf(const Layer& layer, Mistakes& mistakes);
OutputOptions outputOptionsOf(const Layer& layer, Mistakes& mistakes);

} // namespace tileweld::automap
