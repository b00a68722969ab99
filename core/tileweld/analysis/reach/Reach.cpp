#include "tileweld/analysis/reach/Reach.h"

#include "tileweld/analysis/reach/FlightSearch.h"
#include "tileweld/analysis/reach/Pilot.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/weld/bucket/Hash.h"

#include <bit>
#include <numbers>
#include <numeric>
#include <unordered_map>

namespace tileweld::reach {
namespace {

std::vector<std::uint64_t> footholdKeys(const Terrain& terrain)
{
    std::vector<std::uint64_t> keys(terrain.footholdCount());
    const auto add = [](std::uint64_t& key, Vec2 point) {
        key = mixHash(mixHash(key, std::bit_cast<std::uint64_t>(point.x)),
                      std::bit_cast<std::uint64_t>(point.y));
    };
    for (const Tread& tread : terrain.treads) {
        keys[tread.floor] += tread.isOneWay ? 2 : 1;
        add(keys[tread.floor], tread.from);
        add(keys[tread.floor], tread.to);
    }
    for (std::size_t hold = 0; hold < terrain.holds.size(); ++hold) {
        for (const Vec2 corner : terrain.holds[hold].zone.corners()) {
            add(keys[terrain.floors.size() + hold], corner);
        }
    }
    return keys;
}

void findExits(Reach& reach, const std::vector<std::uint32_t>& sources, Progress* progress)
{
    const GoalIndex goals(reach.goals);
    std::vector<FlightSearch> searches(workerCount(), {*reach.terrain, reach.figures, goals, progress});
    constexpr std::size_t batch = 8;
    parallelFor(
        sources.size(),
        [&](std::size_t index, int worker) {
            Progress::report(progress, static_cast<double>(index) / static_cast<double>(sources.size()));
            Exits& exits = reach.exits[sources[index]];
            const auto judge = [&](const Flight& flight) {
                const std::optional<Link> link =
                    provenLink(*reach.terrain, reach.figures, reach.goals, flight);
                if (link) {
                    exits.links.push_back(*link);
                }
                return link.has_value();
            };
            exits.seen = sources[index] == reach.startIndex() ? searches[worker].from(*reach.start, judge)
                                                              : searches[worker].from(sources[index], judge);
        },
        batch);
}

/// The floor that it falls onto from the start. If there is none, all that it can steer to.
std::vector<std::uint32_t> homeOf(const Reach& reach)
{
    std::vector<std::uint32_t> home;
    std::ranges::transform(reach.exits.back().links, std::back_inserter(home), &Link::target);
    Body body = *reach.start;
    do {
        step(*reach.terrain, reach.figures, {.aim = body.feet}, body);
    } while (body.stance == Stance::Airborne && body.fallSpeed > 0);
    return body.stance == Stance::Standing ? std::vector{reach.terrain->treads[body.tread].floor} : home;
}

void findAccess(Reach& reach)
{
    const std::uint32_t footholds = reach.terrain->footholdCount();
    reach.access.assign(footholds + reach.goals.size(), Access::OutOfReach);
    if (!reach.start) {
        return;
    }
    for (std::vector<std::uint32_t> waiting{reach.startIndex()}; !waiting.empty();) {
        const std::uint32_t source = waiting.back();
        waiting.pop_back();
        for (const Link& link : reach.exits[source].links) {
            if (std::exchange(reach.access[link.target], Access::Reachable) == Access::OutOfReach &&
                link.target < footholds) {
                waiting.push_back(link.target);
            }
        }
    }
    std::vector<std::uint32_t> ends = homeOf(reach);
    for (std::uint32_t goal = footholds; goal < reach.access.size(); ++goal) {
        ends.push_back(goal);
    }
    const std::vector<bool> leadsOn = reach.leadingTo(ends);
    for (std::uint32_t foothold = 0; foothold < footholds; ++foothold) {
        if (reach.reaches(foothold) && !leadsOn[foothold]) {
            reach.access[foothold] = Access::Trap;
        }
    }
}

} // namespace

std::string_view nameOf(Gait gait)
{
    return std::array{"walk", "jump", "drop", "climb"}.at(static_cast<std::size_t>(gait));
}

std::string_view nameOf(Access access)
{
    return std::array{"out-of-reach", "reachable", "trap"}.at(static_cast<std::size_t>(access));
}

std::optional<Link> provenLink(const Terrain& terrain, const Figures& figures, std::span<const Goal> goals,
                               const Flight& flight)
{
    Pilot pilot(terrain, figures, goals, flight.start);
    if (!pilot.fly(flight)) {
        return std::nullopt;
    }
    Link link{flight.target, flight.waypoints.front().rises ? Gait::Jump : Gait::Drop, flight.start.feet,
              pilot.body().feet, pilot.seconds()};
    // The hop between two footholds that touch is too small to see.
    if (constexpr double unseen = 0.05; distanceBetween(link.from, link.to) < unseen) {
        link.gait = flight.start.stance == Stance::Climbing || pilot.body().stance == Stance::Climbing
                        ? Gait::Climb
                        : Gait::Walk;
    }
    return link;
}

std::vector<std::uint32_t> Reach::reachedSources() const
{
    std::vector<std::uint32_t> sources(start ? 1 : 0, startIndex());
    for (std::uint32_t foothold = 0; foothold < startIndex(); ++foothold) {
        if (reaches(foothold)) {
            sources.push_back(foothold);
        }
    }
    return sources;
}

std::vector<bool> Reach::leadingTo(std::vector<std::uint32_t> targets) const
{
    std::vector<std::vector<std::uint32_t>> sourcesOf(access.size());
    for (std::uint32_t foothold = 0; foothold < startIndex(); ++foothold) {
        for (const Link& link : exits[foothold].links) {
            sourcesOf[link.target].push_back(foothold);
        }
    }
    std::vector<bool> leads(access.size());
    while (!targets.empty()) {
        const std::uint32_t target = targets.back();
        targets.pop_back();
        if (!leads[target]) {
            leads[target] = true;
            targets.insert(targets.end(), sourcesOf[target].begin(), sourcesOf[target].end());
        }
    }
    return leads;
}

bool Analyser::isInWall(const Map& map, Vec2 point) const
{
    return std::ranges::any_of(m_merger.collision().groups, [&](const CollisionGroup& group) {
        return group.contains(point) && (!group.isSensor() || isDeadly(map, group.name()));
    });
}

void Analyser::placeStart(const Map& map, const Question& question, Reach& reach) const
{
    const std::optional<Start> start = question.from ? Start{"the start", *question.from} : startOf(map);
    if (!start) {
        reach.obstacle = noStartText;
        return;
    }
    if (!isWithinCoordinateLimit(Bounds::at(start->feet))) {
        reach.obstacle = start->label + " lies too far out; " + coordinateLimitText();
        return;
    }
    // A marker may lie on a slope or against a wall, where the box must move a little.
    const Bounds& box = reach.terrain->box;
    const double sunk = std::min(1.0, box.height() / 2);
    const double onSlope = box.right * std::tan(reach.figures.maxSlope * std::numbers::pi / 180);
    const bool isBuried = isInWall(map, start->feet - Vec2{0, sunk + toPixels(1)});
    if (!isBuried) {
        reach.start = bodyNear(
            *reach.terrain, start->feet,
            moved(grown({box.left, -std::min(onSlope, box.height()) - sunk, box.right, 0}, toPixels(1)),
                  start->feet));
    }
    if (!reach.start) {
        reach.obstacle =
            start->label + " at " + pointText(start->feet) +
            (reach.terrain->isDeadlyAt(start->feet) ? " touches something deadly"
             : isBuried                             ? " is inside a wall"
                        : " is too near a wall for a character of " + formatNumber(reach.figures.width) +
                              " × " + formatNumber(reach.figures.height) + " px");
    }
}

/// Returns the footholds whose exits are yet to be found.
std::vector<std::uint32_t> Analyser::keepUnchangedExits(Reach& reach,
                                                        const std::vector<std::uint64_t>& keys) const
{
    std::vector<std::uint32_t> sources(keys.size());
    std::iota(sources.begin(), sources.end(), 0);
    if (!m_last.terrain || m_last.figures != reach.figures || m_last.goals != reach.goals) {
        return sources;
    }
    std::vector<Segment> changed;
    std::ranges::set_symmetric_difference(m_last.terrain->features, reach.terrain->features,
                                          std::back_inserter(changed));
    const BoxTree changes = treeOf(
        changed, [](const Segment& line) { return boundsBetween(toPixels(line.from), toPixels(line.to)); });
    std::unordered_map<std::uint64_t, std::uint32_t> byKey(keys.size());
    for (const std::uint32_t foothold : sources) {
        if (const auto [entry, isNew] = byKey.emplace(keys[foothold], foothold); !isNew) {
            entry->second = none;
        }
    }
    std::vector<std::uint32_t> renumbered;
    for (const std::uint64_t key : m_lastKeys) {
        const auto found = byKey.find(key);
        renumbered.push_back(found != byKey.end() ? found->second : none);
    }
    for (std::uint32_t goal = 0; goal < reach.goals.size(); ++goal) {
        renumbered.push_back(reach.terrain->footholdCount() + goal);
    }
    for (std::size_t old = 0; old < m_lastKeys.size(); ++old) {
        const Exits& exits = m_last.exits[old];
        bool isStale = renumbered[old] == none || std::ranges::any_of(exits.links, [&](const Link& link) {
                           return renumbered[link.target] == none;
                       });
        changes.forEach([&](const Bounds& box) { return !isStale && box.touches(exits.seen); },
                        [&](std::size_t) { isStale = true; });
        if (!isStale) {
            std::vector<Link>& links = (reach.exits[renumbered[old]] = exits).links;
            std::ranges::for_each(links, [&](Link& link) { link.target = renumbered[link.target]; });
            std::ranges::sort(links, {}, &Link::target);
            sources[renumbered[old]] = none;
        }
    }
    std::erase(sources, none);
    return sources;
}

Reach Analyser::reachOf(const Shared<Map>& map, const Question& question, Progress* progress)
{
    Reach reach{figuresOf(*map, question.character)};
    checkFigures(reach.figures);
    m_merger.update(map, progress);
    reach.collision = m_merger.collision();
    const Outlines outlines = traceOutlines(reach.collision, progress);
    if (!m_builder || !m_builder->suits(reach.figures)) {
        m_builder.emplace(*map, reach.figures);
    }
    std::vector<const GroupOutline*> groups;
    std::ranges::transform(outlines, std::back_inserter(groups),
                           [](const GroupOutline& group) { return &group; });
    try {
        reach.terrain = std::make_shared<const Terrain>(
            m_builder->build(*map, groups, [&](Vec2 point) { return isInWall(*map, point); }, progress));
    } catch (...) {
        rethrowAbout(map->path);
    }
    if (FlightSearch::takeOffCount(*reach.terrain, reach.figures) > static_cast<double>(limits::footholds)) {
        throw Error(
            {map->path, "",
             "there are too many places to jump from; the limit is " + std::to_string(limits::footholds)});
    }
    placeStart(*map, question, reach);
    reach.goals =
        goalsOf(*map, reach.terrain->box, reach.start ? std::optional(reach.start->feet) : std::nullopt);
    if (question.to) {
        reach.goals.push_back(goalAt(*question.to, reach.terrain->box));
    }
    reach.exits.resize(reach.terrain->footholdCount() + 1);
    std::vector<std::uint64_t> keys = footholdKeys(*reach.terrain);
    std::vector<std::uint32_t> sources = keepUnchangedExits(reach, keys);
    if (reach.start) {
        sources.push_back(reach.startIndex());
    }
    findExits(reach, sources, progress);
    findAccess(reach);
    m_last = reach;
    m_lastKeys = std::move(keys);
    return reach;
}

} // namespace tileweld::reach
