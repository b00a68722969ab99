#pragma once

#include "tileweld/analysis/reach/Motion.h"

#include <algorithm>

namespace tileweld::reach {

/// Something to touch.
struct Goal {
    std::string label; ///< Such as `goal "exit"`.
    std::string key;   ///< Tells it from the others, and outlasts edits.
    Vec2 position;
    std::vector<Zone> zones;
    std::string name; ///< Its object's, which may be empty.
    int objectId = 0; ///< 0 for a point.
    std::string level;

    bool isTouchedFrom(Vec2 feet) const
    {
        return std::ranges::any_of(zones, [feet](const Zone& zone) { return zone.holds(feet); });
    }
    bool operator==(const Goal&) const = default;
};

/// Where a flight is to be when it has crossed a room, or a part of one.
struct Waypoint {
    Vec2 point;
    std::uint32_t room;
    bool rises;
    Span leeway;    ///< Where else it could be by then.
    double seconds; ///< Since the last.
};

/// A plan for one jump or fall.
struct Flight {
    /// A foothold. From the terrain's count of those up, a goal.
    std::uint32_t target = none;
    Body start;
    std::optional<double> stepsOffTo; ///< The x beyond the end of the floor, if it leaves that way.
    bool jumpsSoftly = false;
    std::vector<Waypoint> waypoints;
    double landingAim = 0; ///< From the last of them it heads for this x until it stands.
};

} // namespace tileweld::reach
