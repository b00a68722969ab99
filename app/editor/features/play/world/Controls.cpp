#include "editor/features/play/world/Controls.h"

#include <algorithm>

namespace tileweld {
namespace {

constexpr double secondsToFullSpeedInAir = 0.162;
/// Less friction than this lowers the acceleration in proportion, and more the speed.
constexpr double plainFriction = 0.6;
constexpr int jumpGraceSteps = playStepsPerSecond / 10;

} // namespace

double easedSpeed(double speed, double target, double most, double seconds)
{
    const double change = most * reach::stepSeconds / seconds;
    return speed + std::clamp(target - speed, -change, change);
}

bool Controls::climbs(const PlayInput& input, const reach::Body& body, const reach::Terrain& terrain) const
{
    const auto goesOn = [&](double down) { return terrain.isOnLadder(body.feet + Vec2{0, down}); };
    const bool isPressed = input.up && !m_input.up;
    // Up jumps where there is nothing to climb, and together with a way to go.
    if (isPressed && body.stance != reach::Stance::Airborne && (input.left || input.right || !goesOn(-0.5))) {
        return false;
    }
    return goesOn(0) &&
           (body.stance == reach::Stance::Climbing ||
            (input.up && (isPressed || body.fallSpeed >= 0) && goesOn(-0.5)) ||
            (input.down && body.stance == reach::Stance::Standing && terrain.treads[body.tread].isOneWay));
}

reach::Move Controls::moveFor(const PlayInput& input, const reach::Body& body, const reach::Terrain& terrain,
                              const reach::Figures& figures, const Material& ground)
{
    reach::Move move{.drops = input.down, .climbs = climbs(input, body, terrain), .takesRamps = true};
    m_stepsLeftOfPress = move.climbs               ? 0
                         : input.up && !m_input.up ? jumpGraceSteps
                                                   : std::max(m_stepsLeftOfPress - 1, 0);
    move.jumps = m_stepsLeftOfPress > 0 && body.stance != reach::Stance::Airborne;
    if (move.jumps) {
        m_stepsLeftOfPress = 0;
        m_isJumping = true;
        m_risesTo = -HUGE_VAL;
    } else if (m_isJumping && !input.up) {
        m_isJumping = false;
        m_risesTo = body.feet.y - body.fallSpeed * body.fallSpeed / (2 * figures.gravity) / 4;
    }
    move.rises = body.feet.y > m_risesTo;

    const double wanted =
        (static_cast<double>(input.right) - static_cast<double>(input.left)) * figures.speed;
    double levelShare = 1;
    if (body.stance == reach::Stance::Standing && !move.jumps) {
        const double grip = std::clamp(ground.friction.value_or(plainFriction) / plainFriction, 0.02, 4.0);
        m_speed = easedSpeed(m_speed, wanted / std::max(grip, 1.0), figures.speed,
                             secondsToFullSpeed / std::min(grip, 1.0));
        const reach::Tread& tread = terrain.treads[body.tread];
        levelShare = tread.span().length() / distanceBetween(tread.from, tread.to);
    } else {
        m_speed = easedSpeed(m_speed, wanted, figures.speed,
                             move.climbs ? secondsToFullSpeed : secondsToFullSpeedInAir);
    }
    const double downwards =
        (static_cast<double>(input.down) - static_cast<double>(input.up)) * figures.speed;
    move.aim = body.feet + Vec2{m_speed * levelShare, downwards} * reach::stepSeconds;
    m_aim = move.aim.x;
    m_input = input;
    return move;
}

void Controls::follow(const reach::Body& before, reach::Body& after, const reach::Figures& figures,
                      const Material& ground)
{
    if (after.feet.x == before.feet.x && after.feet.x != m_aim && after.stance == before.stance) {
        m_speed = 0;
    }
    const double rebound = (before.fallSpeed + figures.gravity * reach::stepSeconds / 2) *
                           std::min(ground.restitution.value_or(0), 1.0);
    const double slowestBounce = 4 * figures.gravity * reach::stepSeconds;
    if (before.stance == reach::Stance::Airborne && after.stance == reach::Stance::Standing &&
        rebound > slowestBounce && !m_input.down) {
        after.stance = reach::Stance::Airborne;
        after.fallSpeed = -rebound;
        m_isJumping = false;
        m_risesTo = -HUGE_VAL;
    }
}

} // namespace tileweld
