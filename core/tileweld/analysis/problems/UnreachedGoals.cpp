#include "tileweld/analysis/problems/UnreachedGoals.h"

#include "tileweld/analysis/reach/Routes.h"
#include "tileweld/base/Error.h"

namespace tileweld {
namespace {

Problem outOfReachAt(Vec2 place, std::string message, std::string cause)
{
    return {.kind = ProblemKind::OutOfReach,
            .message = std::move(message),
            .count = 1,
            .places = {{place, place}},
            .causeKey = std::move(cause)};
}

/// By their keys: the goals that count, each with its level.
std::map<std::string, const Map*> judgedGoalsOf(const Map& map)
{
    std::map<std::string, const Map*> judged;
    for (const Map* level : map.isWorld() ? map.withLevels() : std::vector{&map}) {
        Map alone = *level;
        alone.levels.clear();
        if (!ignoredProblems(alone)[static_cast<std::size_t>(ProblemKind::OutOfReach)]) {
            for (const reach::Goal& goal : reach::goalsOf(alone, Bounds::at({}))) {
                judged[goal.key] = level;
            }
        }
    }
    return judged;
}

} // namespace

std::vector<Problem> findUnreachedGoals(const Map& map, Progress* progress)
{
    const std::map<std::string, const Map*> judged = judgedGoalsOf(map);
    if (judged.empty()) {
        return {};
    }
    const auto unproven = [&](const std::string& reason) {
        const std::optional<reach::Start> start = reach::startOf(map);
        const Problem problem =
            outOfReachAt(start ? start->feet : reach::goalsOf(map, Bounds::at({})).front().position,
                         "no goal is known to be in reach: " + reason, start ? "start" : "no start");
        return std::vector(!map.isWorld() && isAccepted(map, problem) ? 0 : 1, problem);
    };
    reach::Reach found;
    try {
        found = reach::Analyser().reachOf(Shared<Map>(map), {}, progress);
    } catch (const Error& error) {
        return unproven(error.message().cause);
    }
    if (!found.start) {
        return unproven(found.obstacle);
    }
    std::vector<Problem> unreached;
    for (std::uint32_t index = 0; index < found.goals.size(); ++index) {
        const reach::Goal& goal = found.goals[index];
        Problem problem = outOfReachAt(goal.position, goal.label + " is out of reach", goal.key);
        if (found.reachesGoal(index) || !judged.contains(goal.key) ||
            isAccepted(*judged.at(goal.key), problem)) {
            continue;
        }
        if (unreached.size() < reach::mostExplainedMisses) {
            problem.message +=
                ": " + reach::describe(reach::nearestMiss(found, found.startIndex() + index, progress));
        }
        unreached.push_back(std::move(problem));
    }
    return unreached;
}

} // namespace tileweld
