#pragma once

#include "tileweld/analysis/reach/Flight.h"

namespace tileweld::reach {

/// Where the character's feet begin.
struct Start {
    std::string label; ///< Such as `the start "player"`.
    Vec2 feet;
};

constexpr std::string_view noStartText =
    R"(there is no start: no object has the class or name "start", "spawn" or "player")";

/// The first object whose class or name is `start`, else `spawn`, else `player`, by the middle of its bottom.
std::optional<Start> startOf(const Map& map);
/// Its objects with `must_reach` true, for a character with that box around its feet, which begin at `start`.
std::vector<Goal> goalsOf(const Map& map, const Bounds& box, std::optional<Vec2> start = {});
Goal goalAt(Vec2 point, const Bounds& box);

/// Such as "(12, 30.5)".
std::string pointText(Vec2 point);

} // namespace tileweld::reach
