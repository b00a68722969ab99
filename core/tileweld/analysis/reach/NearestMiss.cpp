#include "tileweld/analysis/reach/FlightSearch.h"
#include "tileweld/analysis/reach/Routes.h"
#include "tileweld/base/Text.h"

#include <set>

namespace tileweld::reach {
namespace {

/// Tries ever stronger characters on the jumps from what is reached to what would lead on to a target. So a
/// miss is always a real way, and never a line through a wall.
class StrongerJumps {
public:
    StrongerJumps(const Reach& reach, std::uint32_t target, const Progress* progress)
        : m_reach(reach), m_progress(progress), m_goals(reach.goals), m_leadsOn(reach.leadingTo({target}))
    {
        std::vector<Bounds> wanted;
        for (std::uint32_t index = 0; index < m_leadsOn.size(); ++index) {
            if (m_leadsOn[index]) {
                wanted.push_back(boundsOfTarget(index));
            }
        }
        m_wanted = BoxTree(wanted);
    }

    /// With its jump that many times as high and as far, from those sources.
    std::vector<std::pair<std::uint32_t, Link>> with(double strength,
                                                     const std::vector<std::uint32_t>& sources) const
    {
        const Figures figures = figuresWith(strength);
        FlightSearch search(*m_reach.terrain, figures, m_goals, m_progress);
        std::vector<std::pair<std::uint32_t, Link>> found;
        for (const std::uint32_t source : sources) {
            bool isNear = false;
            const Bounds around = grown(m_reach.exits[source].seen, figures.rangeAt(0) + figures.jumpHeight);
            m_wanted.forEach([&](const Bounds& box) { return !isNear && box.touches(around); },
                             [&](std::size_t) { isNear = true; });
            const auto judge = [&](const Flight& flight) {
                const std::optional<Link> link =
                    m_leadsOn[flight.target] ? provenLink(*m_reach.terrain, figures, m_reach.goals, flight)
                                             : std::nullopt;
                if (link) {
                    found.emplace_back(source, *link);
                }
                return link.has_value() || !m_leadsOn[flight.target];
            };
            if (isNear) {
                source == m_reach.startIndex() ? search.from(*m_reach.start, judge)
                                               : search.from(source, judge);
            }
        }
        return found;
    }

    /// Where several jumps fail, the foothold beyond the first of them. It looks only so far, nearest to the
    /// target first.
    std::optional<std::uint32_t> firstStepTowards(std::uint32_t target, double strength) const
    {
        constexpr int mostSources = 300;
        const Figures figures = figuresWith(strength);
        FlightSearch search(*m_reach.terrain, figures, m_goals, m_progress);
        std::vector<std::uint32_t> firstSteps(m_leadsOn.size(), none);
        std::set<std::pair<double, std::uint32_t>> waiting;
        const auto wait = [&, end = boundsOfTarget(target)](std::uint32_t foothold) {
            const Bounds own = boundsOfTarget(foothold);
            waiting.emplace(
                distanceBetween({std::clamp(end.left, own.left, own.right), own.top}, {end.left, end.top}),
                foothold);
        };
        for (std::uint32_t foothold = 0; foothold < m_reach.startIndex(); ++foothold) {
            if (m_reach.reaches(foothold)) {
                wait(foothold);
            }
        }
        std::optional<std::uint32_t> found;
        for (int count = 0; count < mostSources && !found && !waiting.empty(); ++count) {
            const std::uint32_t source = waiting.extract(waiting.begin()).value().second;
            search.from(source, [&](const Flight& flight) {
                const std::uint32_t next = flight.target;
                if (m_reach.reaches(next) || firstSteps[next] != none) {
                    return true;
                }
                if (!provenLink(*m_reach.terrain, figures, m_reach.goals, flight)) {
                    return false;
                }
                firstSteps[next] = m_reach.reaches(source) ? next : firstSteps[source];
                if (m_leadsOn[next]) {
                    found = firstSteps[next];
                } else if (next < m_reach.startIndex()) {
                    wait(next);
                }
                return true;
            });
        }
        return found;
    }

private:
    Figures figuresWith(double strength) const
    {
        Figures figures = m_reach.figures;
        figures.jumpHeight = figures.rise() + (strength - 1) * std::max(figures.jumpHeight, figures.height);
        figures.speed *= std::sqrt(strength);
        return figures;
    }

    Bounds boundsOfTarget(std::uint32_t target) const
    {
        Bounds bounds;
        if (target < m_reach.startIndex()) {
            std::ranges::for_each(m_reach.terrain->pointsOf(target),
                                  [&](Vec2 point) { bounds.include(point); });
        } else {
            std::ranges::for_each(m_reach.goals[target - m_reach.startIndex()].zones,
                                  [&](const Zone& zone) { bounds.include(zone.bounds()); });
        }
        return bounds;
    }

    const Reach& m_reach;
    const Progress* m_progress;
    GoalIndex m_goals;
    std::vector<bool> m_leadsOn;
    BoxTree m_wanted;
};

std::string shortfallOf(const Reach& reach, const Link& link, double strength)
{
    const auto pixels = [](double length) {
        return length < 0.05
                   ? std::string("just")
                   : formatNumber(length < 20 ? std::round(length * 10) / 10 : std::round(length)) + " px";
    };
    const std::string thing = link.target >= reach.startIndex()               ? "it"
                              : reach.terrain->holdOf(link.target) != nullptr ? "the ladder"
                                                                              : "the ledge";
    const double rise = link.from.y - link.to.y;
    if (const double excess = rise - reach.figures.jumpHeight; excess > -0.01) {
        return thing + " is " + pixels(excess) + " too high";
    }
    if (const double excess = std::abs(link.to.x - link.from.x) - 0.998 * reach.figures.rangeAt(rise);
        excess > 0) {
        return (thing == "the ledge" ? "the gap is " + pixels(excess) + " too wide"
                                     : thing + " is " + pixels(excess) + " too far");
    }
    return "to clear what is in the way, the jump must be " + formatNumber(std::ceil((strength - 1) * 100)) +
           "% stronger";
}

/// Whether a wall covers the point, and not just with its surface.
bool isWalledIn(const Collision& collision, Vec2 point)
{
    const double skin = toPixels(1);
    return std::ranges::any_of(collision.groups, [&](const CollisionGroup& group) {
        return !group.isSensor() && group.contains(point) && group.contains(point - Vec2{skin, skin});
    });
}

Miss missOf(const Reach& reach, std::uint32_t target, bool triesSeveralJumps, Progress* progress)
{
    const StrongerJumps jumps(reach, target, progress);
    std::vector<std::uint32_t> sources = reach.reachedSources();
    std::vector<std::pair<std::uint32_t, Link>> best;
    double tooWeak = 1;
    double enough = 1;
    const auto attempt = [&](double strength) {
        std::vector<std::pair<std::uint32_t, Link>> found = jumps.with(strength, sources);
        (found.empty() ? tooWeak : enough) = strength;
        if (!found.empty()) {
            best = std::move(found);
            sources.clear();
            std::ranges::transform(best, std::back_inserter(sources),
                                   [](const auto& entry) { return entry.first; });
            sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
        }
    };
    for (const double strength : {1.25, 2.0, 4.0}) {
        attempt(strength);
        if (!best.empty()) {
            break;
        }
        if (const std::optional<std::uint32_t> step =
                triesSeveralJumps ? jumps.firstStepTowards(target, strength) : std::nullopt) {
            return missOf(reach, *step, false, progress);
        }
    }
    if (const Goal* goal = target >= reach.startIndex() ? &reach.goals[target - reach.startIndex()] : nullptr;
        best.empty() && goal != nullptr && isWalledIn(reach.collision, goal->position)) {
        return {goal->key.empty() ? "it is inside a wall" : "its middle is inside a wall"};
    }
    if (best.empty()) {
        return {"no jump comes near, so it is walled off, far away, or behind a gap that is too narrow"};
    }
    while (enough - tooWeak > 1e-4) {
        attempt((tooWeak + enough) / 2);
    }
    const Link& link = std::ranges::min_element(best, {}, [](const auto& entry) {
                           return distanceBetween(entry.second.from, entry.second.to);
                       })->second;
    return {shortfallOf(reach, link, enough), std::array{link.from, link.to}};
}

} // namespace

std::string describe(const Miss& miss)
{
    const auto placeOf = [](Vec2 point) { return pointText({std::round(point.x), std::round(point.y)}); };
    return miss.text +
           (miss.jump ? ", from " + placeOf(miss.jump->front()) + " to " + placeOf(miss.jump->back()) : "");
}

Miss nearestMiss(const Reach& reach, std::uint32_t target, Progress* progress)
{
    return reach.start ? missOf(reach, target, true, progress) : Miss{reach.obstacle};
}

} // namespace tileweld::reach
