#include "tileweld/analysis/reach/Routes.h"

#include "tileweld/analysis/reach/FlightSearch.h"
#include "tileweld/analysis/reach/Pilot.h"

#include <queue>

namespace tileweld::reach {
namespace {

/// From the start's link to the one that ends at the target, each with its source. A jump counts for more
/// than its time, so that a route walks and climbs where it can.
std::vector<std::pair<std::uint32_t, const Link*>> quickestLinks(const Reach& reach, std::uint32_t target)
{
    struct Arrival {
        double cost = HUGE_VAL;
        std::uint32_t source = none;
        const Link* link = nullptr;
    };
    std::vector<Arrival> arrivals(reach.access.size());
    std::priority_queue<std::pair<double, std::uint32_t>, std::vector<std::pair<double, std::uint32_t>>,
                        std::greater<>>
        queue;
    const auto leave = [&](std::uint32_t source, Vec2 from, double cost) {
        for (const Link& link : reach.exits[source].links) {
            const bool flies = link.gait == Gait::Jump || link.gait == Gait::Drop;
            const double total =
                cost + distanceBetween(from, link.from) / reach.figures.speed +
                (flies ? 0.3 + link.seconds + distanceBetween(link.from, link.to) / reach.figures.speed : 0);
            if (total < arrivals[link.target].cost) {
                arrivals[link.target] = {total, source, &link};
                queue.emplace(total, link.target);
            }
        }
    };
    leave(reach.startIndex(), reach.start->feet, 0);
    while (queue.top().second != target) {
        const auto [cost, next] = queue.top();
        queue.pop();
        if (next < reach.startIndex() && cost == arrivals[next].cost) {
            leave(next, arrivals[next].link->to, cost);
        }
    }
    std::vector<std::pair<std::uint32_t, const Link*>> links;
    do {
        links.emplace_back(arrivals[target].source, arrivals[target].link);
        target = arrivals[target].source;
    } while (target != reach.startIndex());
    std::ranges::reverse(links);
    return links;
}

void searchFrom(const Reach& reach, FlightSearch& search, std::uint32_t source,
                const FlightSearch::Judge& judge)
{
    source == reach.startIndex() ? search.from(*reach.start, judge) : search.from(source, judge);
}

/// Takes what the pilot has done since the last stage.
void addStage(Route& route, Gait gait, Pilot& pilot)
{
    const Vec2 from = route.stages.empty() ? route.start.feet : route.stages.back().track.back();
    const std::vector<Vec2> track = std::exchange(pilot.track, {});
    if (std::ranges::all_of(track, [&](Vec2 point) { return distanceBetween(from, point) < 0.05; })) {
        return;
    }
    if (route.stages.empty() || gait != route.stages.back().gait || gait == Gait::Jump ||
        gait == Gait::Drop) {
        route.stages.push_back({gait, {from}});
    }
    route.stages.back().track.insert(route.stages.back().track.end(), track.begin(), track.end());
}

} // namespace

std::optional<Route> routeTo(const Reach& reach, std::uint32_t target, std::optional<double> x,
                             Progress* progress)
{
    if (!reach.reaches(target)) {
        return std::nullopt;
    }
    const Terrain& terrain = *reach.terrain;
    const GoalIndex goals(reach.goals);
    FlightSearch search(terrain, reach.figures, goals, progress);
    Route route{reach.terrain, reach.figures, *reach.start};
    Pilot pilot(terrain, reach.figures, reach.goals, route.start);
    pilot.record();
    for (const auto& [source, link] : quickestLinks(reach, target)) {
        // Links keep no moves. The same search finds the same flight again.
        std::optional<Flight> found;
        searchFrom(reach, search, source, [&, wanted = link->target](const Flight& flight) {
            if (flight.target == wanted && provenLink(terrain, reach.figures, reach.goals, flight)) {
                found = flight;
            }
            return flight.target != wanted || found.has_value();
        });
        pilot.goTo(found.value().start.feet);
        addStage(route, pilot.body().stance == Stance::Climbing ? Gait::Climb : Gait::Walk, pilot);
        if (!pilot.flyCalmly(*found)) {
            throw std::logic_error("the character could not repeat a flight");
        }
        addStage(route, link->gait, pilot);
    }
    if (x && target < terrain.floors.size()) {
        const std::span<const Tread> treads = terrain.treadsOf(target);
        pilot.goTo({std::clamp(*x, treads.front().from.x, treads.back().to.x), 0});
        addStage(route, Gait::Walk, pilot);
    }
    route.moves = std::move(pilot.moves);
    route.seconds = pilot.seconds();
    return route;
}

Reach withGoal(Reach reach, Goal goal, Progress* progress)
{
    const auto target = static_cast<std::uint32_t>(reach.access.size());
    reach.goals.push_back(std::move(goal));
    reach.access.push_back(Access::OutOfReach);
    const GoalIndex goals(reach.goals);
    FlightSearch search(*reach.terrain, reach.figures, goals, progress);
    for (std::uint32_t source = 0; source < reach.exits.size(); ++source) {
        Exits& exits = reach.exits[source];
        if (std::ranges::none_of(reach.goals.back().zones,
                                 [&](const Zone& zone) { return zone.bounds().touches(exits.seen); })) {
            continue;
        }
        searchFrom(reach, search, source, [&](const Flight& flight) {
            const std::optional<Link> link =
                flight.target == target ? provenLink(*reach.terrain, reach.figures, reach.goals, flight)
                                        : std::nullopt;
            if (link) {
                exits.links.push_back(*link);
                if (source == reach.startIndex() || reach.reaches(source)) {
                    reach.access.back() = Access::Reachable;
                }
            }
            return flight.target != target || link.has_value();
        });
    }
    return reach;
}

} // namespace tileweld::reach
