#include "tileweld/weld/merge/Archipelago.h"

namespace tileweld {

void Archipelago::add(const Island* island)
{
    forEachChunkOf(island->buckets, [&](Cell chunk) { m_chunks[chunk].push_back(island); });
}

std::vector<const Island*> Archipelago::take(const CellRect& buckets)
{
    // The buckets may lie in far more chunks than the islands do.
    const CellRect chunks = chunksOf(buckets);
    std::vector<const Island*> taken;
    for (auto entry = m_chunks.lower_bound({chunks.left, chunks.top});
         entry != m_chunks.end() && entry->first.y < chunks.bottom;) {
        const Cell chunk = entry->first;
        if (!chunks.contains(chunk)) {
            entry = m_chunks.lower_bound({chunks.left, chunk.x < chunks.left ? chunk.y : chunk.y + 1});
            continue;
        }
        for (const Island* island : entry++->second) {
            const CellRect shared = island->buckets.intersected(buckets);
            if (!shared.isEmpty() && chunkOf({shared.left, shared.top}) == chunk) {
                taken.push_back(island);
            }
        }
    }
    for (const Island* island : taken) {
        forEachChunkOf(island->buckets, [&](Cell chunk) {
            const auto entry = m_chunks.find(chunk);
            std::erase(entry->second, island);
            if (entry->second.empty()) {
                m_chunks.erase(entry);
            }
        });
    }
    return taken;
}

std::span<const Island* const> Archipelago::islandsNear(Cell chunk) const
{
    const auto found = m_chunks.find(chunk);
    return found != m_chunks.end() ? std::span(found->second) : std::span<const Island* const>();
}

} // namespace tileweld
