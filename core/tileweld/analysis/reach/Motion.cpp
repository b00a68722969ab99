#include "tileweld/analysis/reach/Motion.h"

#include <algorithm>

namespace tileweld::reach {
namespace {

/// Pixels. A body this near to a line counts as on it.
constexpr double onLine = 1e-7;

double approached(double from, double to, double most)
{
    return std::abs(to - from) <= most ? to : from + std::copysign(most, to - from);
}

/// One move of one body.
class Mover {
public:
    Mover(const Terrain& terrain, const Figures& figures, const Move& move, Body& body)
        : m_terrain(terrain), m_figures(figures), m_move(move), m_body(body)
    {
    }

    void walk()
    {
        const Vec2 before = m_body.feet;
        const double wanted = approached(before.x, m_move.aim.x, m_figures.speed * m_move.seconds);
        const Floor floor = m_terrain.floors[m_terrain.treads[m_body.tread].floor];
        std::uint32_t tread = m_body.tread;
        while (tread < floor.last && wanted > m_terrain.treads[tread].to.x) {
            ++tread;
        }
        while (tread > floor.first && wanted < m_terrain.treads[tread].from.x) {
            --tread;
        }
        standOn(tread, wanted);
        if (const bool isAtEnd = m_body.feet.x != wanted;
            !(m_move.takesRamps && landsOnRamp(before, m_body.feet)) && isAtEnd) {
            stepOff(wanted);
        }
    }

    void fly()
    {
        for (double left = m_move.seconds; left > 0 && m_body.stance == Stance::Airborne;) {
            const bool rises = m_body.fallSpeed < 0;
            const double border = rises ? room().top : room().bottom;
            if (m_body.feet.y != border) {
                left -= flyTowards(border, left);
            } else if (rises ? !passes(room().above) : !landsOnFlat(m_move.drops) && !passes(room().below)) {
                m_body.fallSpeed = 0;
                dieIfDeadly();
                if (!rises) {
                    // It is wedged between slopes that are too steep to stand on.
                    m_body.feet.x = openSpanAt(border).nearestTo(
                        approached(m_body.feet.x, m_move.aim.x, m_figures.speed * left));
                    return;
                }
            }
        }
    }

    void climb()
    {
        const Vec2 from = m_body.feet;
        const double most = m_figures.speed * m_move.seconds;
        const double distance = distanceBetween(from, m_move.aim);
        Vec2 to = distance <= most ? m_move.aim : from + (m_move.aim - from) * (most / distance);
        if (to.y < from.y && !m_terrain.isOnLadder(to)) {
            to.y = topOfLadder(to.y);
        }
        while (m_body.stance == Stance::Climbing) {
            const double y = std::clamp(to.y, room().top, room().bottom);
            const double wanted = y == to.y ? to.x : std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
            const double x = openSpanAt(y).nearestTo(wanted);
            const bool isInReach = std::abs(x - from.x) <= most + onLine && openSpanAt(y).length() >= -onLine;
            if (isInReach) {
                m_body.feet = {x, y};
            }
            if (x != wanted) {
                dieIfDeadly();
            }
            if (!isInReach || y == to.y || m_body.stance == Stance::Dead) {
                break;
            }
            if (to.y < y ? !passes(room().above) : landsOnFlat(true) || !passes(room().below)) {
                dieIfDeadly();
                break;
            }
        }
        if (m_body.stance == Stance::Climbing && !m_terrain.isOnLadder(m_body.feet)) {
            m_body.stance = Stance::Airborne;
        }
    }

private:
    const Room& room() const { return m_terrain.rooms[m_body.room]; }

    void dieIfDeadly()
    {
        if (m_terrain.isDeadlyAt(m_body.feet)) {
            m_body.stance = Stance::Dead;
        }
    }

    void standOn(std::uint32_t index, double x)
    {
        const Tread& tread = m_terrain.treads[index];
        const Room& around = m_terrain.rooms[tread.room];
        x = tread.span().nearestTo(x);
        m_body = {
            {x, std::clamp(tread.yAt(x), around.top, around.bottom)}, 0, Stance::Standing, tread.room, index};
    }

    /// Between the walls, and the gates that are shut to the body.
    Span openSpanAt(double y) const
    {
        Span span = room().spanAt(y);
        for (const Barrier& gate : room().gates) {
            if (gate.distanceTo(m_body.feet) >= -onLine) {
                span =
                    span.within(gate.facing > 0 ? Span{gate.xAt(y), HUGE_VAL} : Span{-HUGE_VAL, gate.xAt(y)});
            }
        }
        return span;
    }

    bool passes(const std::vector<Door>& doors)
    {
        const std::span<const Door> found = doorsIn(doors, Span{m_body.feet.x, m_body.feet.x}.grown(onLine));
        if (!found.empty()) {
            m_body.room = found.front().room;
            m_body.feet.x = found.front().span.nearestTo(m_body.feet.x);
        }
        return !found.empty();
    }

    bool landsOnFlat(bool drops)
    {
        for (const std::uint32_t tread :
             m_terrain.flatsIn(room(), Span{m_body.feet.x, m_body.feet.x}.grown(onLine))) {
            if (!drops || !m_terrain.treads[tread].isOneWay) {
                standOn(tread, m_body.feet.x);
                return true;
            }
        }
        return false;
    }

    /// If it is against that wall, and the wall is a floor there.
    bool landsOnWall(bool isLeft)
    {
        const auto found = std::ranges::find_if(room().slopes, [&](std::uint32_t index) {
            const Tread& tread = m_terrain.treads[index];
            return !tread.isOneWay && (tread.from.y < tread.to.y) == isLeft &&
                   tread.span().grown(2 * clearance).holds(m_body.feet.x) &&
                   room().walls[isLeft ? 0 : 1].distanceTo(m_body.feet) == 0;
        });
        if (found == room().slopes.end()) {
            return false;
        }
        standOn(*found, m_body.feet.x);
        return true;
    }

    /// On the first one-way slope that the way crosses from above.
    bool landsOnRamp(Vec2 from, Vec2 to)
    {
        double earliest = HUGE_VAL;
        std::uint32_t found = none;
        for (const std::uint32_t index : room().slopes) {
            const Tread& tread = m_terrain.treads[index];
            const double before = tread.yAt(from.x) - from.y;
            const double after = tread.yAt(to.x) - to.y;
            if (tread.isOneWay && before >= -onLine && after < -onLine &&
                before / (before - after) < earliest) {
                earliest = before / (before - after);
                found = index;
            }
        }
        if (found != none) {
            standOn(found, std::lerp(from.x, to.x, earliest));
        }
        return found != none;
    }

    void stepOff(double wanted)
    {
        const Body standing = m_body;
        // From the top of a slope it may step onto a platform that it has come up through.
        if (m_body.feet.y == room().top) {
            passes(room().above);
        }
        const double x = openSpanAt(m_body.feet.y).nearestTo(wanted);
        if (x == wanted || std::abs(x - m_body.feet.x) > 2 * clearance) {
            m_body.feet.x = x;
            m_body.stance = Stance::Airborne;
            if (m_body.feet.y == room().bottom) {
                landsOnFlat(m_move.drops);
            }
        } else {
            m_body = standing;
            dieIfDeadly();
        }
    }

    /// Within its room. Returns the time that it took.
    double flyTowards(double border, double mostSeconds)
    {
        const Vec2 from = m_body.feet;
        const double speed = m_body.fallSpeed;
        const double gravity = m_figures.gravity;
        const double needed = secondsUntil(m_body, border, gravity);
        const double seconds = std::min(needed, mostSeconds);
        const bool turns = seconds == needed && speed < 0 && speed * speed <= 2 * gravity * (from.y - border);
        const double y =
            seconds == needed && !turns
                ? border
                : std::clamp(from.y + (speed + gravity * seconds / 2) * seconds, room().top, room().bottom);
        const double most = m_figures.speed * seconds;
        const double wanted = approached(from.x, m_move.aim.x, most);
        const Span open = openSpanAt(y);
        if (open.length() < -onLine) {
            m_body.fallSpeed = 0; // It is caught between a gate and a slanted wall.
            return mostSeconds;
        }
        const double x = open.nearestTo(wanted);
        if (!m_move.drops && landsOnRamp(from, {x, y})) {
            return seconds;
        }
        m_body.feet = {x, y};
        m_body.fallSpeed = turns ? 0 : speed + gravity * seconds;
        if (x != wanted) {
            if (landsOnWall(x > wanted)) {
                return seconds;
            }
            dieIfDeadly();
            // It slips past a slanted ceiling only as fast as it could steer.
            if (speed < 0 && std::abs(x - from.x) > most + onLine) {
                m_body.feet = from;
                m_body.fallSpeed = 0;
            }
        }
        return seconds;
    }

    /// No higher than `y`.
    double topOfLadder(double y) const
    {
        double held = m_body.feet.y;
        while (held - y > clearance) {
            const double middle = (held + y) / 2;
            (m_terrain.isOnLadder({m_body.feet.x, middle}) ? held : y) = middle;
        }
        return held;
    }

    const Terrain& m_terrain;
    const Figures& m_figures;
    const Move& m_move;
    Body& m_body;
};

} // namespace

double secondsUntil(const Body& body, double y, double gravity)
{
    const double speed = std::abs(body.fallSpeed);
    const double way = body.fallSpeed < 0 ? body.feet.y - y : y - body.feet.y;
    const double squaredSpeedThere = speed * speed + 2 * gravity * (y - body.feet.y);
    return way <= 0                 ? 0
           : squaredSpeedThere <= 0 ? speed / gravity
                                    : 2 * way / (speed + std::sqrt(squaredSpeedThere));
}

void step(const Terrain& terrain, const Figures& figures, const Move& move, Body& body)
{
    if (body.stance == Stance::Dead) {
        return;
    }
    if (move.jumps && body.stance != Stance::Airborne) {
        body.stance = Stance::Airborne;
        body.fallSpeed = -figures.takeOffSpeed() * (move.jumpsSoftly ? std::sqrt(softJump) : 1);
    } else if (move.climbs && terrain.isOnLadder(body.feet)) {
        body.stance = Stance::Climbing;
        body.fallSpeed = 0;
    } else if (body.stance != Stance::Standing || (move.drops && terrain.treads[body.tread].isOneWay)) {
        body.stance = Stance::Airborne;
        body.fallSpeed = move.rises ? body.fallSpeed : std::max(body.fallSpeed, 0.0);
    }
    Mover mover(terrain, figures, move, body);
    body.stance == Stance::Standing   ? mover.walk()
    : body.stance == Stance::Climbing ? mover.climb()
                                      : mover.fly();
}

std::optional<Body> bodyNear(const Terrain& terrain, Vec2 feet, const Bounds& area)
{
    std::optional<Body> nearest;
    const auto rank = [&](const Body& body) {
        return std::pair(distanceBetween(body.feet, feet), body.feet.y);
    };
    forEachIn(terrain.roomTree, area, [&](std::uint32_t index) {
        const Room& room = terrain.rooms[index];
        const double top = std::max(room.top + 2 * clearance, area.top);
        const double bottom = std::min(room.bottom - 2 * clearance, area.bottom);
        if (top > bottom) {
            return;
        }
        std::vector<double> heights{feet.y, top, bottom};
        for (const Barrier& wall : room.walls) {
            // Straight above or below, as on a slope.
            if (wall.slant() != 0) {
                heights.push_back(wall.top.y + (feet.x - wall.top.x) / wall.slant());
            }
        }
        for (const double height : heights) {
            const double y = std::clamp(height, top, bottom);
            const Span span = room.spanAt(y).grown(-2 * clearance).within({area.left, area.right});
            const Body body{.feet = {span.nearestTo(feet.x), y}, .room = index};
            if (!span.isEmpty() && (!nearest || rank(body) < rank(*nearest))) {
                nearest = body;
            }
        }
    });
    return nearest;
}

} // namespace tileweld::reach
