#include "tileweld/edit/terrain/MissingPatterns.h"

#include <iterator>
#include <set>
#include <utility>

namespace tileweld {
namespace {

std::vector<WangId> patternsBetween(WangType type, int color, int other)
{
    std::vector<WangId> patterns{WangId{}};
    for (std::size_t place = 0; place < WangId().size(); ++place) {
        if (!labelsPlace(type, place)) {
            continue;
        }
        for (WangId labels : std::exchange(patterns, {})) {
            for (const int label : {color, other}) {
                labels[place] = static_cast<std::uint8_t>(label);
                patterns.push_back(labels);
            }
        }
    }
    return patterns;
}

/// In a blob, a corner has the terrain only between two edges that have it.
bool isBlobOf(const WangId& labels, int color)
{
    for (std::size_t corner = 1; corner < labels.size(); corner += 2) {
        if (labels[corner] == color &&
            (labels[corner - 1] != color || labels[(corner + 1) % labels.size()] != color)) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<WangId> missingPatterns(const TerrainRules& rules, const WangSet& set, int color)
{
    std::vector<int> others;
    for (int other = 0; other <= std::ssize(set.colors); ++other) {
        if (rules.distance(color, other) == 1) {
            others.push_back(other);
        }
    }
    if (others.empty()) {
        others.push_back(0);
    }
    const auto isShown = [&](const WangId& labels) { return rules.patterns().contains(labels); };
    std::vector<WangId> missing;
    std::set<WangId> listed;
    for (const int other : others) {
        std::vector<WangId> needed = patternsBetween(set.type, color, other);
        for (const int inside : {color, other}) {
            const auto isNoBlob = [&](const WangId& labels) { return !isBlobOf(labels, inside); };
            if (set.type == WangType::Mixed && inside != 0 &&
                std::ranges::none_of(
                    needed, [&](const WangId& labels) { return isShown(labels) && isNoBlob(labels); })) {
                std::erase_if(needed, isNoBlob);
                break;
            }
        }
        std::ranges::copy_if(needed, std::back_inserter(missing), [&](const WangId& labels) {
            return !isShown(labels) && listed.insert(labels).second;
        });
    }
    return missing;
}

} // namespace tileweld
