#include "tileweld/analysis/reach/FlightSearch.h"

#include "tileweld/geometry/pieces/Cutters.h"

#include <algorithm>

namespace tileweld::reach {
namespace {

/// A power of two, so that the same heights come up from every floor.
double spacingFor(const Figures& figures)
{
    return std::exp2(std::floor(std::log2(std::max(figures.jumpHeight, figures.height) / 24)));
}

/// Into how many parts the places of take-off divide a slope.
double partsOf(const Tread& tread, const Figures& figures)
{
    const double spacing = spacingFor(figures);
    return std::ceil(std::max(std::abs(tread.to.y - tread.from.y) / spacing,
                              tread.span().length() / std::max(spacing, 4 * stepSeconds * figures.speed)));
}

Span insetOrMiddle(Span span, double margin)
{
    return span.length() > 2 * margin ? span.grown(-margin) : Span{span.middle(), span.middle()};
}

/// Adds to sorted spans that do not touch. False if they covered it already.
bool addsTo(std::vector<Span>& covered, Span span)
{
    const auto first = std::partition_point(covered.begin(), covered.end(),
                                            [&](Span other) { return other.right < span.left; });
    if (first != covered.end() && first->left <= span.left && span.right <= first->right) {
        return false;
    }
    auto end = first;
    for (; end != covered.end() && end->left <= span.right; ++end) {
        span = {std::min(span.left, end->left), std::max(span.right, end->right)};
    }
    covered.insert(covered.erase(first, end), span);
    return true;
}

/// A gate stops those on one side only, so they cannot cross the room together.
template <typename Arrival>
void partAt(const Barrier& gate, std::vector<Arrival>& arrivals)
{
    for (std::size_t index = arrivals.size(); index-- > 0;) {
        const Span gap = Span{gate.xAt(arrivals[index].y), gate.xAt(arrivals[index].y)}.grown(2 * clearance);
        if (const Span whole = arrivals[index].span; whole.left < gap.left && gap.right < whole.right) {
            arrivals.push_back(arrivals[index]);
            arrivals[index].span.right = gap.left;
            arrivals.back().span.left = gap.right;
        }
    }
}

} // namespace

GoalIndex::GoalIndex(std::span<const Goal> all) : goals(all)
{
    for (std::uint32_t index = 0; index < goals.size(); ++index) {
        for (const Zone& zone : goals[index].zones) {
            zones.emplace_back(&zone, index);
        }
    }
    tree = treeOf(zones, [](const auto& zone) { return zone.first->bounds(); });
}

FlightSearch::FlightSearch(const Terrain& terrain, const Figures& figures, const GoalIndex& goals,
                           const Progress* progress)
    : m_terrain(terrain), m_figures(figures), m_goals(goals), m_progress(progress),
      m_speed(0.998 * figures.speed), m_spacing(spacingFor(figures))
{
}

double FlightSearch::takeOffCount(const Terrain& terrain, const Figures& figures)
{
    double count = 0;
    for (const Tread& tread : terrain.treads) {
        count += tread.isFlat() ? 1 : partsOf(tread, figures);
    }
    for (const Hold& hold : terrain.holds) {
        count += 1 + hold.zone.bounds().height() / spacingFor(figures);
    }
    return count;
}

Bounds FlightSearch::from(std::uint32_t foothold, const Judge& judge)
{
    m_source = foothold;
    if (const Hold* hold = m_terrain.holdOf(foothold)) {
        addTakeOffsOfHold(*hold);
    } else {
        addTakeOffsOfFloor(foothold);
    }
    return sweep(judge);
}

Bounds FlightSearch::from(const Body& falling, const Judge& judge)
{
    m_source = none;
    addTakeOff(falling, {falling.feet.x, falling.feet.x}, false, true);
    return sweep(judge);
}

std::vector<FlightSearch::Arrival>& FlightSearch::waitingIn(std::uint32_t room, bool rises)
{
    return rises ? m_rising[{-m_terrain.rooms[room].bottom, room}]
                 : m_falling[{m_terrain.rooms[room].top, room}];
}

void FlightSearch::addTakeOff(const Body& body, Span span, bool jumps, bool drops)
{
    const auto index = static_cast<std::uint32_t>(m_takeOffs.size());
    const double y = body.feet.y;
    m_takeOffs.push_back({body});
    if (jumps) {
        // The soft jump counts as a little harder, so that it is used only where it is needed.
        std::vector<Arrival>& rising = waitingIn(body.room, true);
        rising.push_back({y, y - m_figures.rise(), span, 0, none, index});
        rising.push_back({y, y - softJump * m_figures.rise(), span, m_figures.rise() / 4, none, index});
    }
    if (drops) {
        waitingIn(body.room, false).push_back({y, y, span, 0, none, index});
    }
}

void FlightSearch::addTakeOffsOfFloor(std::uint32_t floor)
{
    const auto [first, last] = m_terrain.floors[floor];
    for (std::uint32_t index = first; index <= last; ++index) {
        const Tread& tread = m_terrain.treads[index];
        const Room& room = m_terrain.rooms[tread.room];
        const auto standingAt = [&](double x) {
            return Body{
                {x, std::clamp(tread.yAt(x), room.top, room.bottom)}, 0, Stance::Standing, tread.room, index};
        };
        const Span span = insetOrMiddle(tread.span(), clearance);
        const auto addAt = [&](double x) { addTakeOff(standingAt(x), {x, x}, true, tread.isOneWay); };
        if (tread.isFlat()) {
            addTakeOff(standingAt(span.left), span, true, tread.isOneWay);
        } else {
            const auto parts = static_cast<int>(partsOf(tread, m_figures));
            for (int part = index == first ? 0 : 1; part <= parts; ++part) {
                addAt(std::lerp(span.left, span.right, static_cast<double>(part) / parts));
            }
            // A narrow shaft may open right above it.
            for (const Door& door : doorsIn(room.above, span)) {
                addAt(door.span.within(span).middle());
            }
        }
        for (const double side : {-1.0, 1.0}) {
            const Body atEnd = standingAt(side < 0 ? tread.from.x : tread.to.x);
            const double beyond = atEnd.feet.x + 3 * clearance * side;
            const bool isShut = std::ranges::any_of(room.gates, [&](const Barrier& gate) {
                return gate.distanceTo(atEnd.feet) > -clearance &&
                       gate.distanceTo({beyond, atEnd.feet.y}) < 0;
            });
            if (index == (side < 0 ? first : last) && room.spanAt(atEnd.feet.y).holds(beyond) && !isShut) {
                addTakeOff(atEnd, {beyond, beyond}, false, true);
                m_takeOffs.back().stepsOff = true;
            }
        }
    }
}

void FlightSearch::addTakeOffsOfHold(const Hold& hold)
{
    const double top = hold.zone.bounds().top + clearance;
    const double bottom = hold.zone.bounds().bottom - clearance;
    const auto addAt = [&](double y) {
        addTakeOff({{0, y}, 0, Stance::Climbing, hold.room}, hold.zone.spanAt(y), true, true);
    };
    addAt(top);
    for (auto row = static_cast<std::int64_t>(std::floor(top / m_spacing)) + 1;
         static_cast<double>(row) * m_spacing < bottom; ++row) {
        addAt(static_cast<double>(row) * m_spacing);
    }
    addAt(bottom);
}

Bounds FlightSearch::sweep(const Judge& judge)
{
    m_seen = {};
    for (const bool rises : {true, false}) {
        for (Waiting& waiting = rises ? m_rising : m_falling; !waiting.empty();) {
            stopIfCancelled(m_progress);
            auto next = waiting.extract(waiting.begin());
            const std::uint32_t room = next.key().second;
            m_seen.include(m_terrain.rooms[room].bounds());
            const std::uint32_t firstLeg = addLegs(room, rises, next.mapped());
            touchZones(firstLeg);
            for (std::uint32_t leg = firstLeg; rises && leg < m_legs.size(); ++leg) {
                rise(leg);
            }
            if (!rises) {
                fall(firstLeg);
            }
        }
    }
    std::sort(m_contacts.begin(), m_contacts.end(), [](const Contact& one, const Contact& other) {
        return std::tie(one.target, one.cost, one.leg, one.point.y, one.point.x) <
               std::tie(other.target, other.cost, other.leg, other.point.y, other.point.x);
    });
    Flight flight;
    std::uint32_t taken = none;
    for (const Contact& contact : m_contacts) {
        if (contact.target != taken && plan(contact, flight) && judge(flight)) {
            taken = contact.target;
        }
    }
    m_takeOffs.clear();
    m_arrivals.clear();
    m_legs.clear();
    m_contacts.clear();
    return m_seen;
}

/// Returns the first. The lowest apex comes first, which of falling bodies is the slowest.
std::uint32_t FlightSearch::addLegs(std::uint32_t room, bool rises, std::vector<Arrival>& arrivals)
{
    for (const Barrier& gate : m_terrain.rooms[room].gates) {
        partAt(gate, arrivals);
    }
    std::stable_sort(arrivals.begin(), arrivals.end(), [](const Arrival& one, const Arrival& other) {
        return one.apex != other.apex ? one.apex > other.apex
               : one.y != other.y     ? one.y < other.y
                                      : one.span.left < other.span.left;
    });
    const auto firstLeg = static_cast<std::uint32_t>(m_legs.size());
    for (const Arrival& arrival : arrivals) {
        const auto index = static_cast<std::uint32_t>(m_arrivals.size());
        m_arrivals.push_back(arrival);
        Leg* last = m_legs.size() > firstLeg ? &m_legs.back() : nullptr;
        if (last != nullptr && last->apex == arrival.apex && last->y == arrival.y &&
            arrival.span.left <= last->span.right) {
            last->span.right = std::max(last->span.right, arrival.span.right);
            last->effort = std::min(last->effort, arrival.effort);
            last->endArrival = index + 1;
        } else {
            const double speed = std::sqrt(2 * m_figures.gravity * (arrival.y - arrival.apex));
            m_legs.push_back({room, rises, arrival.y, arrival.apex, rises ? -speed : speed, arrival.span,
                              arrival.effort, index, index + 1});
        }
    }
    return firstLeg;
}

double FlightSearch::secondsOf(const Leg& leg, double y) const
{
    return std::abs(std::sqrt(2 * m_figures.gravity * (y - leg.apex)) - std::abs(leg.speed)) /
           m_figures.gravity;
}

FlightSearch::Spread FlightSearch::spreadOf(const Leg& leg, double y) const
{
    const Room& room = m_terrain.rooms[leg.room];
    const double seconds = secondsOf(leg, y);
    Span start = leg.span;
    Span open{-HUGE_VAL, HUGE_VAL};
    const auto keepOff = [&](const Barrier& line) {
        const auto limit = [&](Span& span, double x) {
            span =
                span.within(line.facing > 0 ? Span{x + clearance, HUGE_VAL} : Span{-HUGE_VAL, x - clearance});
        };
        limit(open, line.xAt(y));
        if (line.overhangs()) {
            // An arc bulges towards a slanted ceiling, and is nearest when the ceiling moves past at full
            // speed.
            const double fallSpeed = (leg.rises ? -m_speed : m_speed) / std::abs(line.slant());
            const double time = std::min((fallSpeed - leg.speed) / m_figures.gravity, seconds);
            if (time > 0) {
                const double x = line.xAt(leg.y + (leg.speed + m_figures.gravity * time / 2) * time);
                limit(leg.rises ? start : open,
                      x - line.facing * m_speed * (leg.rises ? time : seconds - time));
            }
        }
    };
    std::ranges::for_each(room.walls, keepOff);
    for (const Barrier& gate : room.gates) {
        if (std::min(gate.distanceTo({leg.span.left, leg.y}), gate.distanceTo({leg.span.right, leg.y})) >
            -clearance) {
            keepOff(gate);
        }
    }
    Span end = start.grown(m_speed * seconds);
    if (!leg.rises) {
        end = {room.walls[1].isSlide ? std::min(end.left, open.right) : end.left,
               room.walls[0].isSlide ? std::max(end.right, open.left) : end.right};
    }
    return {start, start.isEmpty() ? Span() : end.within(open), seconds};
}

void FlightSearch::rise(std::uint32_t index)
{
    const Leg& leg = m_legs[index];
    const Room& room = m_terrain.rooms[leg.room];
    std::vector<Arrival>& falling = waitingIn(leg.room, false);
    const auto cutAt = [&](double y) {
        const Span span = spreadOf(leg, y).end;
        if (!span.isEmpty()) {
            falling.push_back({y, y, span, leg.effort + leg.y - y, index, none});
        }
        return !span.isEmpty();
    };
    const double highest = std::max(room.top + clearance, leg.apex);
    // Under a slanted ceiling a little height may be all that there is to gain.
    const double spacing = room.walls[0].overhangs() || room.walls[1].overhangs() ? m_spacing / 2 : m_spacing;
    for (double passed = leg.y; passed > highest;) {
        double y = std::max((std::ceil(passed / spacing) - 1) * spacing, highest);
        if (cutAt(y)) {
            passed = y;
            continue;
        }
        for (int halving = 0; halving < 3; ++halving) {
            const double middle = (passed + y) / 2;
            (cutAt(middle) ? passed : y) = middle;
        }
        break;
    }
    if (leg.apex < room.top - clearance) {
        const Span span = spreadOf(leg, room.top).end;
        for (const Door& door : doorsIn(room.above, span)) {
            if (const Span part = span.within(door.span.grown(-clearance)); !part.isEmpty()) {
                waitingIn(door.room, true)
                    .push_back({room.top, leg.apex, part, leg.effort + leg.y - room.top, index, none});
            }
        }
    }
}

void FlightSearch::fall(std::uint32_t firstLeg)
{
    m_covered.clear();
    for (std::uint32_t index = firstLeg; index < m_legs.size(); ++index) {
        const Leg& leg = m_legs[index];
        const Room& room = m_terrain.rooms[leg.room];
        for (const std::uint32_t tread : room.slopes) {
            landOnSlope(index, m_terrain.treads[tread]);
        }
        const Span span = spreadOf(leg, room.bottom).end;
        if (span.isEmpty() || !addsTo(m_covered, span)) {
            continue;
        }
        double passed = span.left;
        for (const std::uint32_t flat : m_terrain.flatsIn(room, span)) {
            const Tread& tread = m_terrain.treads[flat];
            const Span landing = span.within(tread.span().grown(-clearance));
            if (landing.isEmpty()) {
                continue;
            }
            // It likes to land with room to spare.
            const double spare = std::min(2 * m_figures.width, 0.9 * tread.span().length());
            const double x = insetOrMiddle(landing, spare / 2).nearestTo(tread.span().middle());
            const double tightness = std::max(1 - landing.length() / spare, 0.0);
            addContact({tread.floor,
                        index,
                        leg.effort + room.bottom - leg.y + 4 * m_figures.rise() * tightness,
                        {x, room.bottom},
                        x});
            // A long fall need not go on where a hop from this floor would be slower. Or each floor of a tall
            // level would lead to most of those below it.
            if (room.bottom - leg.apex > 2 * m_figures.rise() + m_figures.height) {
                const Span served = hopRangeOf(tread);
                passDown(index, {passed, served.left});
                passed = std::max(passed, served.right);
            }
        }
        passDown(index, {passed, span.right});
    }
}

void FlightSearch::passDown(std::uint32_t index, Span span)
{
    const Leg& leg = m_legs[index];
    const Room& room = m_terrain.rooms[leg.room];
    for (const Door& door : doorsIn(room.below, span)) {
        if (const Span part = span.within(door.span.grown(-clearance)); !part.isEmpty()) {
            waitingIn(door.room, false)
                .push_back({room.bottom, leg.apex, part, leg.effort + room.bottom - leg.y, index, none});
        }
    }
}

/// Where jumps from a flat tread are sure to come down at its own height.
Span FlightSearch::hopRangeOf(const Tread& tread)
{
    const auto rangeWith = [this](double headroom) {
        return 0.9 * m_speed *
               std::sqrt(2 * std::clamp(headroom - m_spacing, 0.0, m_figures.rise()) / m_figures.gravity);
    };
    const Room& own = m_terrain.rooms[tread.room];
    const auto rangeFrom = [&](double x, double side) {
        const double far = x + side * rangeWith(HUGE_VAL);
        const Span way = Span{std::min(x, far), std::max(x, far)}.within(own.spanAt(own.bottom));
        const auto isWithin = [&](Span span) { return span.holds(way.left) && span.holds(way.right); };
        double top = own.bottom;
        for (const Room* room = &own; room != nullptr && own.bottom - top < m_figures.rise();) {
            m_seen.include(room->bounds());
            if (!room->gates.empty() || !isWithin(room->spanAt(room->top))) {
                break;
            }
            top = room->top;
            const std::span<const Door> doors = doorsIn(room->above, way);
            room = !doors.empty() && isWithin(doors.front().span) ? &m_terrain.rooms[doors.front().room]
                                                                  : nullptr;
        }
        return x + side * rangeWith(own.bottom - top);
    };
    return {rangeFrom(tread.from.x, -1), rangeFrom(tread.to.x, 1)};
}

/// From above the slope's upper end, or the start of the leg, the body heads into it at full speed.
void FlightSearch::landOnSlope(std::uint32_t index, const Tread& tread)
{
    const Leg& leg = m_legs[index];
    double top = std::max(leg.y, std::min(tread.from.y, tread.to.y));
    // If it can, it first passes any platform on top of the room.
    if (const double inside = m_terrain.rooms[leg.room].top + clearance;
        top < inside && inside < m_terrain.rooms[leg.room].bottom && !spreadOf(leg, inside).end.isEmpty()) {
        top = inside;
    }
    const double bottom = std::max(tread.from.y, tread.to.y);
    if (tread.floor == m_source || top >= bottom) {
        return;
    }
    const double uphill = tread.to.y < tread.from.y ? 1 : -1;
    const auto spanAboveAt = [&](double y) {
        const double edge = tread.xAt(y) - uphill * clearance / 2;
        return (y == leg.y ? leg.span : spreadOf(leg, y).end)
            .within(uphill > 0 ? Span{-HUGE_VAL, edge} : Span{edge, HUGE_VAL});
    };
    Span above = spanAboveAt(top);
    // A body that steers faster than it falls can come up through a one-way slope on its way down.
    while (above.isEmpty() && tread.isOneWay && top + m_spacing / 2 < bottom) {
        top += m_spacing / 2;
        above = spanAboveAt(top);
    }
    if (above.isEmpty()) {
        return;
    }
    const double x = uphill > 0 ? above.right : above.left;
    const double aim = x + uphill * m_speed * (secondsOf(leg, bottom) - secondsOf(leg, top));
    if (const double spare = (aim - tread.xAt(bottom)) * uphill; spare > clearance) {
        const double tightness = std::max(1 - spare / m_figures.width, 0.0);
        addContact(
            {tread.floor, index, leg.effort + top - leg.y + 4 * m_figures.rise() * tightness, {x, top}, aim});
    }
}

void FlightSearch::touchZones(std::uint32_t firstLeg)
{
    if (firstLeg == m_legs.size() || (m_terrain.holds.empty() && m_goals.zones.empty())) {
        return;
    }
    const std::uint32_t room = m_legs[firstLeg].room;
    Bounds area;
    for (const Leg& leg : std::span(m_legs).subspan(firstLeg)) {
        const double y =
            leg.rises ? std::max(m_terrain.rooms[room].top, leg.apex) : m_terrain.rooms[room].bottom;
        const Span span = leg.span.grown(m_speed * secondsOf(leg, y));
        area.include(boundsBetween({span.left, leg.y}, {span.right, y}));
        if (m_terrain.rooms[room].walls[0].isSlide || m_terrain.rooms[room].walls[1].isSlide) {
            area.include(m_terrain.rooms[room].bounds());
        }
    }
    const auto touchWithEach = [&](const Zone& zone, std::size_t target) {
        for (std::uint32_t leg = firstLeg; target != m_source && leg < m_legs.size(); ++leg) {
            touch(leg, zone, static_cast<std::uint32_t>(target));
        }
    };
    forEachIn(m_terrain.holdTree, area, [&](std::uint32_t hold) {
        if (m_terrain.holds[hold].room == room) {
            touchWithEach(m_terrain.holds[hold].zone, m_terrain.floors.size() + hold);
        }
    });
    forEachIn(m_goals.tree, area, [&](std::uint32_t zone) {
        touchWithEach(*m_goals.zones[zone].first, m_terrain.footholdCount() + m_goals.zones[zone].second);
    });
}

void FlightSearch::touch(std::uint32_t index, const Zone& zone, std::uint32_t target)
{
    const Leg& leg = m_legs[index];
    const Room& room = m_terrain.rooms[leg.room];
    const double top =
        std::max(leg.rises ? std::max(room.top, leg.apex) : leg.y, zone.bounds().top + clearance);
    const double bottom = std::min(leg.rises ? leg.y : room.bottom, zone.bounds().bottom - clearance);
    const auto touchesAt = [&](double y) {
        const Span span = top <= y && y <= bottom
                              ? (y == leg.y ? leg.span : spreadOf(leg, y).end).within(zone.spanAt(y))
                              : Span();
        if (!span.isEmpty()) {
            const double x = span.nearestTo(zone.spanAt(y).middle());
            addContact({target,
                        index,
                        leg.effort + std::abs(y - leg.y) + std::abs(x - zone.spanAt(y).middle()) / 8,
                        {x, y},
                        x});
        }
        return !span.isEmpty();
    };
    if (top > bottom || touchesAt(leg.rises ? bottom : top) || touchesAt(leg.rises ? top : bottom)) {
        return;
    }
    // A zone that is not upright may be met at one of its corners alone, or as it slants across the leg.
    if (std::ranges::none_of(zone.corners(), [&](Vec2 corner) { return touchesAt(corner.y); })) {
        touchesAt((top + bottom) / 2);
    }
}

void FlightSearch::addContact(const Contact& contact)
{
    if (contact.target != m_source) {
        m_contacts.push_back(contact);
    }
}

/// Goes back from the contact, always as near to it as the bodies could be.
bool FlightSearch::plan(const Contact& contact, Flight& flight) const
{
    flight.target = contact.target;
    flight.landingAim = contact.landingAim;
    flight.waypoints.clear();
    Vec2 point = contact.point;
    Span leeway{point.x, point.x};
    for (const Leg* leg = &m_legs[contact.leg];;) {
        const Spread spread = spreadOf(*leg, point.y);
        flight.waypoints.push_back({point, leg->room, leg->rises, leeway, spread.seconds});
        point = {spread.start.nearestTo(point.x), leg->y};
        const Arrival* easiest = nullptr;
        for (const Arrival& arrival :
             std::span(m_arrivals).subspan(leg->firstArrival, leg->endArrival - leg->firstArrival)) {
            if (arrival.span.holds(point.x) && (easiest == nullptr || arrival.effort < easiest->effort)) {
                easiest = &arrival;
            }
        }
        if (easiest == nullptr) {
            return false;
        }
        leeway = easiest->span.within(spread.start);
        if (easiest->leg == none) {
            const TakeOff& takeOff = m_takeOffs[easiest->takeOff];
            flight.start = takeOff.body;
            flight.jumpsSoftly = leg->rises && leg->apex != leg->y - m_figures.rise();
            flight.start.feet.x = takeOff.stepsOff ? takeOff.body.feet.x : point.x;
            flight.stepsOffTo = takeOff.stepsOff ? std::optional(point.x) : std::nullopt;
            std::ranges::reverse(flight.waypoints);
            return true;
        }
        leg = &m_legs[easiest->leg];
    }
}

} // namespace tileweld::reach
