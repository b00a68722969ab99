#include "tileweld/analysis/problems/Problems.h"

#include "tileweld/analysis/problems/AnimatedShapes.h"
#include "tileweld/analysis/problems/Blame.h"
#include "tileweld/analysis/problems/Examination.h"
#include "tileweld/analysis/problems/LevelBorders.h"
#include "tileweld/analysis/problems/OpenSeams.h"
#include "tileweld/analysis/problems/ShapeFaults.h"
#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/analysis/setup/CollisionCensus.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/objects/PlacedObject.h"

namespace tileweld {
namespace problems {
namespace {

/// `rest` are of one kind.
Problem summedUp(std::span<const Problem> rest)
{
    Problem sum{.kind = rest.front().kind};
    std::set<Culprit> culprits;
    for (const Problem& problem : rest) {
        sum.count += problem.count;
        culprits.insert(problem.culprits.begin(), problem.culprits.end());
        const std::size_t room = std::min(problem.places.size(), Problem::mostPlaces - sum.places.size());
        std::copy_n(problem.places.begin(), room, std::back_inserter(sum.places));
    }
    sum.culprits.assign(culprits.begin(), culprits.end());
    sum.message = std::to_string(rest.size()) + " more causes: " + counted(sum.kind, sum.count);
    return sum;
}

/// A part that does several kinds of harm is listed once, under the gravest. `problems` are sorted by kind.
void joinByCulprit(std::vector<Problem>& problems)
{
    std::map<std::pair<std::vector<Culprit>, std::string>, std::size_t> firstOfCause;
    std::vector<Problem> joined;
    for (Problem& problem : problems) {
        const bool canJoin = !problem.culprits.empty() && !problem.causeKey.empty() && !isNote(problem.kind);
        const auto first =
            canJoin
                ? firstOfCause.try_emplace({problem.culprits, problem.causeKey}, joined.size()).first->second
                : joined.size();
        if (first == joined.size()) {
            joined.push_back(std::move(problem));
            continue;
        }
        Problem& gravest = joined[first];
        gravest.message += ", " + counted(problem.kind, problem.count) +
                           (problem.kind == ProblemKind::ShortEdge ? " too short" : "");
        gravest.count += problem.count;
        std::copy_n(problem.places.begin(),
                    std::min(problem.places.size(), Problem::mostPlaces - gravest.places.size()),
                    std::back_inserter(gravest.places));
    }
    problems = std::move(joined);
}

std::vector<Problem> listed(const Map& map, std::vector<Problem> problems, ProblemKinds ignored)
{
    constexpr std::ptrdiff_t mostCauses = 100;
    std::erase_if(problems,
                  [&](const Problem& problem) { return ignored[static_cast<std::size_t>(problem.kind)]; });
    std::ranges::stable_sort(problems, [](const Problem& first, const Problem& second) {
        return std::pair(first.kind, second.count) < std::pair(second.kind, first.count);
    });
    joinByCulprit(problems);
    std::erase_if(problems, [&](const Problem& problem) { return isAccepted(map, problem); });
    std::vector<Problem> list;
    for (auto first = problems.begin(); first != problems.end();) {
        const auto end = std::ranges::upper_bound(problems, first->kind, {}, &Problem::kind);
        const auto rest = end - first > mostCauses + 1 ? first + mostCauses : end;
        std::move(first, rest, std::back_inserter(list));
        if (rest != end) {
            list.push_back(summedUp({rest, end}));
        }
        first = end;
    }
    std::erase_if(list, [&](const Problem& problem) { return isAccepted(map, problem); });
    for (Problem& problem : list) {
        std::ranges::stable_sort(problem.places, {}, [](const ProblemPlace& place) {
            return std::pair(place.middle().y, place.middle().x);
        });
    }
    return list;
}

/// Each level's own, named and in the world's pixels, and then those of their borders.
std::vector<Problem> problemsOfWorld(const Map& world, std::span<const EdgeLimit> limits, Progress* progress)
{
    const Collision collision = merge(world, progress);
    std::vector<Problem> all;
    std::vector<Problem> ofBorders = findBorderFaults(world, collision, progress);
    for (const Shared<Map>& level : world.levels) {
        Map alone = *level;
        alone.origin = {};
        for (Problem& problem : findProblems(alone, limits, progress)) {
            problem.message = "level " + inQuotes(alone.name()) + ": " + problem.message;
            for (ProblemPlace& place : problem.places) {
                place = {place.from + level->origin, place.to + level->origin};
            }
            if (problem.kind != ProblemKind::NothingCollides || collision.groups.empty()) {
                all.push_back(std::move(problem));
            }
        }
        // Either of the two levels may accept it.
        const Bounds area = grown(level->bounds(), level->grid.tileWidth);
        std::erase_if(ofBorders, [&](const Problem& problem) {
            return area.touches(Bounds::at(problem.places.front().middle())) &&
                   (ignoredProblems(alone)[static_cast<std::size_t>(problem.kind)] ||
                    isAccepted(alone, problem));
        });
    }
    std::ranges::move(ofBorders, std::back_inserter(all));
    return all;
}

} // namespace

Map withShapesWelded(Map map)
{
    if (methodOf(map) == Method::PerTile) {
        removeSetting(map.properties, setting::method);
    }
    return map;
}

Examination::Examination(const Map& map, const Collision& collision, const Outlines& outlines,
                         std::span<const EdgeLimit> limits, Progress* progress)
{
    TileUses uses(map, progress);
    snaps = snapTiles(map, uses, progress);
    Blame blame(map, snaps, progress);
    const bool hasEngine =
        std::ranges::any_of(limits, [](const EdgeLimit& limit) { return bool(limit.openSeams); });
    const auto report = [&](const Finding& finding) {
        if (finding.kind != ProblemKind::Seam || !hasEngine) {
            blame.add(finding);
        }
    };
    const Survey survey{collision, outlines, hairlineOf(map.grid), report, progress};
    survey.findShortEdges(limits);

    Outlines weldedOutlines; // The findings point to its names.
    if (collision.unmergedMap) {
        const Collision welded = merge(withShapesWelded(map), progress);
        weldedOutlines = traceOutlines(welded, progress);
        Survey{welded, weldedOutlines, survey.hairline, report, progress}.run();
    } else {
        survey.run();
    }
    problems = blame.problems(uses);
    std::ranges::move(findOpenSeams(collision.unmergedMap ? weldedOutlines : outlines, limits),
                      std::back_inserter(problems));
    std::ranges::move(findShapeFaults(map, uses, progress), std::back_inserter(problems));
    std::ranges::move(findAnimatedShapes(map, progress), std::back_inserter(problems));
    std::ranges::move(uses.mixedLayers, std::back_inserter(problems));
    if (const std::string advice = outlines.empty() ? nothingCollidesMessage(map) : ""; !advice.empty()) {
        const Vec2 middle =
            map.cellBounds().isEmpty() ? Vec2() : centreOf(map.grid.boundsOf(map.cellBounds()));
        problems.push_back({ProblemKind::NothingCollides, advice, 1, {{middle, middle}}});
    }
}

} // namespace problems

std::vector<Problem> findProblems(const Map& map, const Collision& collision, const Outlines& outlines,
                                  std::span<const EdgeLimit> limits, Progress* progress)
{
    const ProblemKinds ignored = ignoredProblems(map);
    if (ignored.all()) {
        return {};
    }
    return problems::listed(map, problems::Examination(map, collision, outlines, limits, progress).problems,
                            ignored);
}

std::vector<Problem> findProblems(const Map& map, std::span<const EdgeLimit> limits, Progress* progress)
{
    if (map.isWorld()) {
        return problems::problemsOfWorld(map, limits, progress);
    }
    if (!map.levels.empty()) {
        Map alone = map;
        alone.levels.clear();
        std::vector<Problem> found = findProblems(alone, limits, progress);
        std::ranges::move(problems::listed(map,
                                           problems::findBorderFaults(map, merge(map, progress), progress),
                                           ignoredProblems(map)),
                          std::back_inserter(found));
        return found;
    }
    const Collision collision = merge(map, progress);
    return findProblems(map, collision, traceOutlines(collision, progress), limits, progress);
}

} // namespace tileweld
