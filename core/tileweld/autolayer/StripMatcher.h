#pragma once

#include "tileweld/autolayer/AutoLayer.h"

namespace tileweld {

/// LDtk skips a rule unless the values that it asks for occur in the blocks of this many cells near by. That
/// shows where only the value beyond the level would fit.
constexpr int presenceBlock = 10;

/// A layer's rules in the form that is quick to match.
struct CompiledRules {
    /// One entry of a pattern.
    struct Test {
        Cell offset;
        std::size_t plane; ///< That has the cells whose value is of the kind that the entry names.
        bool isNegated;
        bool passesOutside;
    };
    struct Piece {
        int tile;
        Cell offset; ///< Pixels, before any flip.
    };
    struct Choice {
        std::vector<Piece> pieces;
        bool closesCell = false;
    };
    struct Rule {
        const AutoRule* source;
        std::vector<Test> tests;
        std::vector<Choice> choices;
        std::vector<std::uint8_t> flips;
        bool needsPresence = false;
    };

    explicit CompiledRules(const AutoLayer& autoLayer);
    /// Whether that value is of the kind that a positive entry names.
    bool isOfKind(Gid value, int entry) const;

    const AutoLayer& layer;
    std::vector<int> planeEntries; ///< The positive entry for each plane.
    std::vector<Rule> rules;
    int radius = 0;
};

/// The tiles of a strip of cells within one row of chunks, chunk by chunk. `tally` is told of them before
/// they are made, and may throw.
std::vector<TileStacks::Tiles> drawStrip(const CompiledRules& compiled, const CellRect& strip,
                                         const std::function<void(std::int64_t)>& tally);

} // namespace tileweld
