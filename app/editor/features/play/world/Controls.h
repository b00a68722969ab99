#pragma once

#include "editor/features/play/world/PlayInput.h"

namespace tileweld {

/// Turns keys into the moves of a side view. It eases the speed, more so on ice, and remembers a jump that is
/// pressed just too early. It asks for nothing that a route could not do too, except to bounce.
class Controls {
public:
    /// `ground` is what the body stands on.
    reach::Move moveFor(const PlayInput& input, const reach::Body& body, const reach::Terrain& terrain,
                        const reach::Figures& figures, const Material& ground);
    /// After that move. It may make the body bounce.
    void follow(const reach::Body& before, reach::Body& after, const reach::Figures& figures,
                const Material& ground);

private:
    bool climbs(const PlayInput& input, const reach::Body& body, const reach::Terrain& terrain) const;

    PlayInput m_input;
    double m_speed = 0; ///< To the right, along the floor, in px/s.
    double m_aim = 0;
    int m_stepsLeftOfPress = 0;
    double m_risesTo = -HUGE_VAL; ///< Once the key is let go, a jump ends at this height.
    bool m_isJumping = false;
};

/// One step nearer to `target`, at a rate that takes it from rest to `most` in that time.
double easedSpeed(double speed, double target, double most, double seconds);
constexpr double secondsToFullSpeed = 0.104;

} // namespace tileweld
