#include "tileweld/analysis/reach/Pilot.h"

namespace tileweld::reach {

void Pilot::make(const Move& move)
{
    step(*m_terrain, *m_figures, move, m_body);
    m_seconds += move.seconds;
    if (m_records) {
        moves.push_back(move);
        track.push_back(m_body.feet);
    }
}

void Pilot::goTo(Vec2 point)
{
    const bool climbs = m_body.stance == Stance::Climbing;
    if (m_records && m_body.stance == Stance::Standing) {
        const Span way{std::min(point.x, m_body.feet.x), std::max(point.x, m_body.feet.x)};
        std::vector<Vec2> passed = m_terrain->pointsOf(m_terrain->treads[m_body.tread].floor);
        std::erase_if(passed, [&](Vec2 corner) { return !way.holds(corner.x); });
        if (point.x < m_body.feet.x) {
            std::ranges::reverse(passed);
        }
        track.insert(track.end(), passed.begin(), passed.end());
    }
    const double distance = climbs ? distanceBetween(m_body.feet, point) : std::abs(point.x - m_body.feet.x);
    if (distance > 0 && m_body.stance != Stance::Airborne) {
        // With time in hand, it ends on the very point however the move is divided.
        make({.seconds = (distance + 10 * clearance) / m_figures->speed, .aim = point, .climbs = climbs});
    }
}

void Pilot::flyTo(const Waypoint& waypoint, bool isCalm)
{
    const Room& room = m_terrain->rooms[waypoint.room];
    const double gravity = m_figures->gravity;
    if (!waypoint.rises && m_body.fallSpeed < 0) {
        make({.seconds = 0, .aim = m_body.feet});
    }
    for (bool isLast = false;
         !isLast && m_body.stance == Stance::Airborne && waypoint.rises == (m_body.fallSpeed < 0);) {
        const double left = secondsUntil(m_body, waypoint.point.y, gravity);
        const double seconds = std::min(left, stepSeconds);
        isLast = seconds == left;
        if (seconds > 0) {
            const double y = std::clamp(m_body.feet.y + (m_body.fallSpeed + gravity * seconds / 2) * seconds,
                                        room.top, room.bottom);
            const Span span = room.spanAt(y);
            const double x =
                isCalm ? std::lerp(m_body.feet.x, waypoint.point.x, seconds / left) : waypoint.point.x;
            make({.seconds = seconds,
                  .aim = {span.length() > clearance ? span.grown(-clearance / 2).nearestTo(x) : span.middle(),
                          y},
                  .rises = waypoint.rises,
                  .drops = true});
            // A body that is wedged would wait for ever.
            isLast = isLast || m_body.fallSpeed == 0;
        }
    }
}

bool Pilot::fly(const Flight& flight, bool isCalm)
{
    if (flight.stepsOffTo) {
        goTo({*flight.stepsOffTo, m_body.feet.y});
    } else if (m_body.stance != Stance::Airborne) {
        const bool jumps = flight.waypoints.front().rises;
        make({.seconds = 0,
              .aim = m_body.feet,
              .jumps = jumps,
              .rises = jumps,
              .drops = true,
              .jumpsSoftly = flight.jumpsSoftly});
    }
    for (const Waypoint& waypoint : flight.waypoints) {
        flyTo(waypoint, isCalm);
    }
    if (flight.target >= m_terrain->footholdCount()) {
        return m_body.stance != Stance::Dead &&
               m_goals[flight.target - m_terrain->footholdCount()].isTouchedFrom(m_body.feet);
    }
    if (const Hold* hold = m_terrain->holdOf(flight.target)) {
        make({.seconds = 0, .aim = m_body.feet, .climbs = true});
        return m_body.stance == Stance::Climbing && m_body.room == hold->room &&
               hold->zone.holds(m_body.feet);
    }
    const double bottom = m_terrain->rooms[flight.waypoints.back().room].bottom;
    for (bool isFalling = true; isFalling && m_body.stance == Stance::Airborne;) {
        make({.aim = {flight.landingAim, bottom}});
        isFalling = m_body.fallSpeed > 0 && m_body.feet.y <= bottom;
    }
    return m_body.stance == Stance::Standing && m_terrain->treads[m_body.tread].floor == flight.target;
}

bool Pilot::flyCalmly(const Flight& flight)
{
    Flight even = flight;
    double whole = 0;
    for (const Waypoint& waypoint : flight.waypoints) {
        whole += waypoint.seconds;
    }
    double time = whole;
    for (std::size_t index = even.waypoints.size() - 1; index > 0 && whole > 0; --index) {
        const Waypoint& next = even.waypoints[index];
        Waypoint& waypoint = even.waypoints[index - 1];
        time -= next.seconds;
        const double x = std::lerp(flight.start.feet.x, flight.waypoints.back().point.x, time / whole);
        const Span inTime = Span{next.point.x, next.point.x}.grown(0.999 * m_figures->speed * next.seconds);
        waypoint.point.x = waypoint.leeway.nearestTo(inTime.nearestTo(x));
    }
    return Pilot(*m_terrain, *m_figures, m_goals, m_body).fly(even, true) ? fly(even, true) : fly(flight);
}

} // namespace tileweld::reach
