#include "tileweld/collision/chains/ChainTracker.h"

#include "tileweld/base/Parallel.h"

#include <set>

namespace tileweld {

ChainChanges ChainTracker::advanceTo(const Collision& collision, const CollisionChange& change,
                                     const SourceIndex* unmerged)
{
    const std::vector<Place> places = placesToRedo(collision, change);
    std::vector<std::vector<EdgeChain>> chains(places.size());
    // The few chunks round one edit take less time than waking a thread.
    constexpr std::size_t chunksPerThread = 8;
    parallelFor(
        places.size(),
        [&](std::size_t index, int /*worker*/) {
            const Place& place = places[index];
            const auto group = std::ranges::find(collision.groups, place.group, &CollisionGroup::name);
            if (group != collision.groups.end() && group->isSensor() == place.isSensor) {
                chains[index] = unmerged != nullptr ? unmergedChainsIn(*unmerged, *group, place.chunk)
                                                    : chainsIn(collision, *group, place.chunk);
            }
        },
        chunksPerThread);

    ChainChanges changes;
    for (std::size_t index = 0; index < places.size(); ++index) {
        replace(places[index], std::move(chains[index]), changes);
    }
    m_collision = collision;
    return changes;
}

std::vector<ChainTracker::Place> ChainTracker::placesToRedo(const Collision& collision,
                                                            const CollisionChange& change) const
{
    std::set<Place> places;
    const auto add = [&](const CollisionGroup& group, const std::vector<Cell>& chunks) {
        for (const Cell chunk : std::set(chunks.begin(), chunks.end())) {
            places.insert({group.name(), group.isSensor(), chunk});
        }
    };
    for (const Collision* moment : {&m_collision, &collision}) {
        for (const CollisionGroup& group : moment->groups) {
            if (change.everywhere || m_collision.groups.empty()) {
                add(group, chunksWithChains(group));
                continue;
            }
            for (const Bounds& area : change.areas) {
                add(group, chunksWithChains(group, area));
            }
        }
    }
    return {places.begin(), places.end()};
}

void ChainTracker::replace(const Place& place, std::vector<EdgeChain> chains, ChainChanges& changes)
{
    NumberedChains& stored = m_chains[place];
    for (const auto& [chain, id] : stored) {
        if (!std::ranges::binary_search(chains, chain)) {
            changes.removed.push_back(id);
        }
    }
    NumberedChains next;
    for (EdgeChain& chain : chains) {
        const auto old = std::ranges::lower_bound(stored, chain, {}, &NumberedChains::value_type::first);
        const bool isKept = old != stored.end() && old->first == chain;
        if (!isKept) {
            changes.added.push_back({++m_lastId, place.group, place.isSensor, chain});
        }
        next.emplace_back(std::move(chain), isKept ? old->second : m_lastId);
    }
    if (next.empty()) {
        m_chains.erase(place);
    } else {
        stored = std::move(next);
    }
}

} // namespace tileweld
