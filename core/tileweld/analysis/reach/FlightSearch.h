#pragma once

#include "tileweld/analysis/reach/Flight.h"

#include <map>

namespace tileweld::reach {

/// The zones of some goals, by place. It points to the goals.
struct GoalIndex {
    explicit GoalIndex(std::span<const Goal> all);

    std::span<const Goal> goals;
    std::vector<std::pair<const Zone*, std::uint32_t>> zones; ///< Each with its goal.
    BoxTree tree;
};

/// Plans the flights from one foothold to all that it leads to.
///
/// A body in the air steers freely, and its height depends on time alone. So all the bodies that share the
/// top of their arc fill a span of x, which widens at their speed and is cut by walls. Such spans are
/// followed up through the rooms from every place of take-off, are cut short at every ceiling and every few
/// pixels, and are followed down again. A span is dropped where slower ones cover it, since those can go
/// wherever it can.
///
/// It points to its arguments, and keeps its buffers, so each thread has its own.
class FlightSearch {
public:
    /// Is offered the plans for a target, the easiest first, until it takes one.
    using Judge = std::function<bool(const Flight&)>;

    FlightSearch(const Terrain& terrain, const Figures& figures, const GoalIndex& goals,
                 const Progress* progress);

    /// Both return the bounds of all that they have looked at. They throw Cancelled.
    Bounds from(std::uint32_t foothold, const Judge& judge);
    Bounds from(const Body& falling, const Judge& judge);

    /// About how many places of take-off the terrain has.
    static double takeOffCount(const Terrain& terrain, const Figures& figures);

private:
    struct TakeOff {
        Body body; ///< Its x is yet to be chosen, unless it steps off.
        bool stepsOff = false;
    };

    /// Bodies that come into a room, or begin to fall in it.
    struct Arrival {
        double y;
        double apex; ///< The height at which they have no vertical speed.
        Span span;
        double effort;         ///< The pixels that they have risen and fallen.
        std::uint32_t leg;     ///< That brought them; or else
        std::uint32_t takeOff; ///< where they set out.
    };

    /// Arrivals that cross a room together.
    struct Leg {
        std::uint32_t room;
        bool rises;
        double y;
        double apex;
        double speed; ///< Downwards, at `y`.
        Span span;
        double effort;
        std::uint32_t firstArrival;
        std::uint32_t endArrival;
    };

    struct Spread {
        Span start; ///< The part of a leg that gets so far.
        Span end;
        double seconds;
    };

    /// Where a leg gets to a target.
    struct Contact {
        std::uint32_t target;
        std::uint32_t leg;
        double cost;
        Vec2 point;
        double landingAim;
    };

    /// By the height at which a room is entered, in the order of the sweep.
    using Waiting = std::map<std::pair<double, std::uint32_t>, std::vector<Arrival>>;

    void addTakeOff(const Body& body, Span span, bool jumps, bool drops);
    void addTakeOffsOfFloor(std::uint32_t floor);
    void addTakeOffsOfHold(const Hold& hold);
    std::vector<Arrival>& waitingIn(std::uint32_t room, bool rises);
    Bounds sweep(const Judge& judge);
    std::uint32_t addLegs(std::uint32_t room, bool rises, std::vector<Arrival>& arrivals);
    double secondsOf(const Leg& leg, double y) const;
    Spread spreadOf(const Leg& leg, double y) const;
    void rise(std::uint32_t index);
    void fall(std::uint32_t firstLeg);
    void passDown(std::uint32_t index, Span span);
    Span hopRangeOf(const Tread& tread);
    void landOnSlope(std::uint32_t index, const Tread& tread);
    void touchZones(std::uint32_t firstLeg);
    void touch(std::uint32_t index, const Zone& zone, std::uint32_t target);
    void addContact(const Contact& contact);
    bool plan(const Contact& contact, Flight& flight) const;

    const Terrain& m_terrain;
    const Figures& m_figures;
    const GoalIndex& m_goals;
    const Progress* m_progress;
    double m_speed;   ///< A little less than the character's, so that a plan has time in hand.
    double m_spacing; ///< Between the heights at which jumps are cut short.

    std::uint32_t m_source = none;
    Bounds m_seen;
    std::vector<TakeOff> m_takeOffs;
    Waiting m_rising;
    Waiting m_falling;
    std::vector<Arrival> m_arrivals;
    std::vector<Leg> m_legs;
    std::vector<Span> m_covered;
    std::vector<Contact> m_contacts;
};

} // namespace tileweld::reach
