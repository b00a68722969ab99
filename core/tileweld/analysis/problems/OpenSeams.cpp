#include "tileweld/analysis/problems/OpenSeams.h"

#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/base/Text.h"

#include <map>
#include <set>

namespace tileweld::problems {
namespace {

std::string floorsAt(const OpenSeam& seam)
{
    if (seam.isOntoPlatform || seam.group == seam.otherGroup) {
        return inQuotes(seam.group) + (seam.isOntoPlatform ? " and a one-way platform" : " and a line");
    }
    const auto [first, second] = std::minmax(seam.group, seam.otherGroup);
    return inQuotes(first) + " and " + inQuotes(second);
}

} // namespace

std::vector<Problem> findOpenSeams(const Outlines& outlines, std::span<const EdgeLimit> targets)
{
    struct Seams {
        std::set<std::string> targets;
        std::set<Point> places;
    };
    std::map<std::string, Seams> byFloors;
    for (const EdgeLimit& target : targets) {
        for (const OpenSeam& seam : target.openSeams ? target.openSeams(outlines) : std::vector<OpenSeam>()) {
            Seams& seams = byFloors[floorsAt(seam)];
            seams.targets.insert(target.target);
            seams.places.insert(seam.at);
        }
    }
    std::vector<Problem> found;
    for (const auto& [floors, seams] : byFloors) {
        Problem problem{.kind = ProblemKind::Seam, .count = seams.places.size(), .causeKey = floors};
        for (const std::string& target : seams.targets) {
            problem.message.append(problem.message.empty() ? "the export for " : " or ").append(target);
        }
        problem.message += " cannot join " + floors + ": " + counted(problem.kind, problem.count);
        for (const Point place : seams.places) {
            if (problem.places.size() < Problem::mostPlaces) {
                problem.places.push_back({toPixels(place), toPixels(place)});
            }
        }
        found.push_back(std::move(problem));
    }
    return found;
}

} // namespace tileweld::problems
