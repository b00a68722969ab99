#pragma once

namespace tileweld {

enum class PlayStyle { Platformer, TopDown };

/// The keys that are held.
struct PlayInput {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
};

constexpr int playStepsPerSecond = 120;
constexpr float playStepSeconds = 1.0F / playStepsPerSecond;
/// Tiles per second squared.
constexpr float playGravity = 55;

} // namespace tileweld
