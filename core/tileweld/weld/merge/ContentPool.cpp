#include "tileweld/weld/merge/ContentPool.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/weld/bucket/Hash.h"

#include <numeric>

namespace tileweld {

std::size_t ContentPool::Hash::operator()(const Content& content) const
{
    return std::accumulate(content.edges.begin(), content.edges.end(),
                           static_cast<std::uint64_t>(content.cornerWinding),
                           [](std::uint64_t hash, const Segment& edge) { return mixHash(hash, edge); });
}

std::size_t ContentPool::Hash::operator()(const std::vector<const Content*>& contents) const
{
    return std::accumulate(contents.begin(), contents.end(), std::uint64_t{0},
                           [](std::uint64_t hash, const Content* content) { return mixHash(hash, content); });
}

ContentPool::ContentPool(const BucketGrid& grid)
    : m_window(grid.windowOf({0, 0})), m_combinations(workerCount())
{
    const std::array<Point, 4> corners{{{0, 0}, {grid.size.x, 0}, grid.size, {0, grid.size.y}}};
    Welder welder;
    m_square = intern({1, solidEdges(corners)}, welder);
}

const Content* ContentPool::intern(Content content, Welder& welder)
{
    std::ranges::sort(content.edges);
    {
        const std::lock_guard lock(m_mutex);
        if (const auto known = m_contents.find(content); known != m_contents.end()) {
            return &*known;
        }
    }
    content.parcel = welder.weld(m_window, content.cornerWinding, content.edges);
    // Another shape's vertex could bend a slanted edge, and open a sliver.
    content.covers = content.parcel.isCornerSolid && content.parcel.edges.empty() &&
                     std::ranges::none_of(content.edges, isSlanted);
    const std::lock_guard lock(m_mutex);
    return &*m_contents.insert(std::move(content)).first;
}

const Parcel* ContentPool::combine(std::vector<const Content*>& contents, Welder& welder, int worker)
{
    std::ranges::sort(contents);
    contents.erase(std::unique(contents.begin(), contents.end()), contents.end());
    if (contents.size() == 1) {
        return &contents[0]->parcel;
    }
    auto& [parcels, edges] = m_combinations[worker];
    const auto [entry, isNew] = parcels.try_emplace(contents);
    if (isNew) {
        int cornerWinding = 0;
        edges.clear();
        for (const Content* content : contents) {
            cornerWinding += content->cornerWinding;
            edges.insert(edges.end(), content->edges.begin(), content->edges.end());
        }
        entry->second = welder.weld(m_window, cornerWinding, edges);
    }
    return &entry->second;
}

} // namespace tileweld
