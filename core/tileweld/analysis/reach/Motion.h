#pragma once

#include "tileweld/analysis/reach/Terrain.h"

// How the character moves. The play test and the analysis both call step(), which is why a claim holds in
// play.

namespace tileweld::reach {

constexpr int stepsPerSecond = 120;
constexpr double stepSeconds = 1.0 / stepsPerSecond;

/// The share of its height that a soft jump has. Under a ceiling that the whole jump just hits, it carries
/// farther.
constexpr double softJump = 0.95;

enum class Stance : std::uint8_t { Airborne, Standing, Climbing, Dead };

/// The character at one moment, in one terrain.
struct Body {
    Vec2 feet;
    double fallSpeed = 0; ///< px/s; negative while it rises.
    Stance stance = Stance::Airborne;
    std::uint32_t room = none;
    std::uint32_t tread = none; ///< That it stands on.
};

/// What the player does for a while. In the air, that must be one step at most.
struct Move {
    double seconds = stepSeconds;
    Vec2 aim;                ///< It heads there at up to its speed. Only on a ladder does y count.
    bool jumps = false;      ///< Off a floor or a ladder.
    bool rises = false;      ///< Otherwise a jump is cut short.
    bool drops = false;      ///< Through one-way platforms.
    bool climbs = false;     ///< It takes hold of any ladder that it touches.
    bool takesRamps = false; ///< It leaves a floor for a one-way slope that rises from it.
    bool jumpsSoftly = false;
};

void step(const Terrain& terrain, const Figures& figures, const Move& move, Body& body);

/// Until an airborne body is at that height, or at the top of its jump if that comes first.
double secondsUntil(const Body& body, double y, double gravity);

/// At rest in the air, as near to `feet` as it has room within `area`.
std::optional<Body> bodyNear(const Terrain& terrain, Vec2 feet, const Bounds& area);

} // namespace tileweld::reach
