#pragma once

#include "tileweld/analysis/reach/Reach.h"

namespace tileweld::reach {

/// A stretch of a route that is covered in one way.
struct Stage {
    Gait gait;
    std::vector<Vec2> track; ///< Of the feet.
};

/// Moves that take the character from the start to a place, when step() is given them in this terrain.
struct Route {
    std::shared_ptr<const Terrain> terrain;
    Figures figures;
    Body start;
    std::vector<Move> moves;
    std::vector<Stage> stages;
    double seconds = 0;
};

/// The jump that comes nearest to opening the way to a place.
struct Miss {
    std::string text;                        ///< Such as "the ledge is 6 px too high".
    std::optional<std::array<Vec2, 2>> jump; ///< From where and to where, unless none comes near.
};

/// With the places of its jump.
std::string describe(const Miss& miss);
/// Each costs a search, so a list of goals explains only so many.
constexpr std::size_t mostExplainedMisses = 20;

// These throw Cancelled.

/// To a foothold or a goal, numbered as in Reach::access. On a floor it walks on to `x`, if that is given.
std::optional<Route> routeTo(const Reach& reach, std::uint32_t target, std::optional<double> x = {},
                             Progress* progress = nullptr);
/// For one that is out of reach.
Miss nearestMiss(const Reach& reach, std::uint32_t target, Progress* progress = nullptr);
/// The same reach with one goal more, which comes last. Its traps stay as they are.
Reach withGoal(Reach reach, Goal goal, Progress* progress = nullptr);

} // namespace tileweld::reach
