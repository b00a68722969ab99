#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"

namespace tileweld {
namespace {

constexpr std::string_view ignoredProblemsName = "collision_ignored_problems";

constexpr std::array<std::string_view, problemKindCount> problemKindNames{
    "gap",         "sliver-hole",      "sliver-polygon", "step",        "self-crossing",
    "no-area",     "near-miss",        "seam",           "short-edge",  "corner-contact",
    "mixed-layer", "nothing-collides", "animated-shape", "level-joint", "dead-end",
    "out-of-reach"};

std::vector<std::string> ignoredProblemWords(const Map& map)
{
    const Property* property = findSetting(map.properties, ignoredProblemsName);
    const std::string names = property != nullptr ? property->text() : "";
    std::vector<std::string> words;
    for (const std::string_view word : commaSeparated(names)) {
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// problemKindCount if there is none.
std::size_t problemKindIndex(std::string_view word)
{
    return std::ranges::find_if(problemKindNames,
                                [&](std::string_view name) { return isSameSettingName(word, name); }) -
           problemKindNames.begin();
}

} // namespace

std::string_view nameOf(ProblemKind kind)
{
    return problemKindNames[static_cast<std::size_t>(kind)];
}

ProblemKinds ignoredProblems(const Map& map)
{
    ProblemKinds kinds;
    for (const std::string& word : ignoredProblemWords(map)) {
        if (const std::size_t index = problemKindIndex(word); index < problemKindCount) {
            kinds.set(index);
        }
    }
    return kinds;
}

void setProblemIgnored(Map& map, ProblemKind kind, bool isIgnored)
{
    // Unknown words stay: they may be a later version's.
    std::vector<std::string> words = ignoredProblemWords(map);
    std::erase_if(words, [&](const std::string& word) { return isSameSettingName(word, nameOf(kind)); });
    if (isIgnored) {
        words.emplace_back(nameOf(kind));
    }
    std::ranges::stable_sort(words, {}, problemKindIndex);
    if (words.empty()) {
        removeSetting(map.properties, ignoredProblemsName);
    } else {
        setSetting(map.properties, ignoredProblemsName, listed(words));
    }
}

std::vector<Message> unknownProblemKinds(const Map& map)
{
    std::vector<Message> warnings;
    for (const std::string& word : ignoredProblemWords(map)) {
        if (problemKindIndex(word) == problemKindCount) {
            warnings.push_back({map.path, "map property " + inQuotes(ignoredProblemsName),
                                inQuotes(word) + " is not one of " + listed(problemKindNames)});
        }
    }
    return warnings;
}

} // namespace tileweld
