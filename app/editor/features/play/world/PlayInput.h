#pragma once

#include "tileweld/analysis/reach/Motion.h"

namespace tileweld {

enum class PlayStyle { Platformer, TopDown };

/// The keys that are held.
struct PlayInput {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;

    bool operator==(const PlayInput&) const = default;
};

constexpr int playStepsPerSecond = reach::stepsPerSecond;
constexpr float playStepSeconds = 1.0F / playStepsPerSecond;

} // namespace tileweld
