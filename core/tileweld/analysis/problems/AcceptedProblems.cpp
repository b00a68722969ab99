#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/base/Text.h"

#include <sstream>

namespace tileweld {
namespace {

/// By names and ids, which outlast edits.
std::string lastingKeyOf(const Map& map, const Problem& problem)
{
    std::string key(nameOf(problem.kind));
    if (problem.culprits.empty()) {
        return key + ' ' + problem.causeKey;
    }
    const Culprit culprit = problem.culprits.front();
    if (culprit.type == Culprit::Type::Tile) {
        return key + " tile " + std::to_string(culprit.item) + " of " +
               inQuotes(map.tilesets[culprit.owner].tileset->name);
    }
    return key + (culprit.type == Culprit::Type::Layer
                      ? " layer " + std::to_string(culprit.owner)
                      : " object " + std::to_string(problems::objectOf(map, culprit).id));
}

/// From lines of a count and a key.
std::map<std::string, std::size_t> acceptedCounts(const Map& map)
{
    std::map<std::string, std::size_t> counts;
    const Property* property = findSetting(map.properties, acceptedProblemsName);
    std::istringstream lines(property != nullptr ? property->text() : "");
    std::string key;
    for (std::size_t count = 0; lines >> count && std::getline(lines, key);) {
        counts[std::string(trimmed(key))] = count;
    }
    return counts;
}

} // namespace

void acceptProblem(Map& map, const Problem& problem)
{
    std::map<std::string, std::size_t> counts = acceptedCounts(map);
    std::size_t& accepted = counts[std::string(trimmed(lastingKeyOf(map, problem)))];
    accepted = std::max(accepted, problem.count);
    std::string text;
    for (const auto& [key, count] : counts) {
        text += (text.empty() ? "" : "\n") + std::to_string(count) + ' ' + key;
    }
    setSetting(map.properties, acceptedProblemsName, text);
}

bool isAccepted(const Map& map, const Problem& problem)
{
    return acceptedCounts(map)[std::string(trimmed(lastingKeyOf(map, problem)))] >= problem.count;
}

std::size_t acceptedProblemCount(const Map& map)
{
    return acceptedCounts(map).size();
}

void forgetAcceptedProblems(Map& map)
{
    removeSetting(map.properties, acceptedProblemsName);
}

} // namespace tileweld
