#include "tileweld/weld/merge/ContentPool.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/weld/bucket/Hash.h"

#include <numeric>
#include <utility>

namespace tileweld {

std::size_t ContentPool::Hash::operator()(const Content& content) const
{
    return static_cast<std::size_t>(std::accumulate(
        content.edges.begin(), content.edges.end(), static_cast<std::uint64_t>(content.cornerWinding),
        [](std::uint64_t hash, const Segment& edge) { return mixHash(hash, edge); }));
}

std::size_t ContentPool::Hash::operator()(const std::vector<const Content*>& contents) const
{
    return static_cast<std::size_t>(
        std::accumulate(contents.begin(), contents.end(), std::uint64_t{0},
                        [](std::uint64_t hash, const Content* content) { return mixHash(hash, content); }));
}

ContentPool::ContentPool(const BucketGrid& grid, std::int64_t mostCrossings)
    : m_window(grid.windowOf({0, 0})), m_mostCrossings(mostCrossings), m_stores(workerCount())
{
    const std::array<Point, 4> corners{{{0, 0}, {grid.size.x, 0}, grid.size, {0, grid.size.y}}};
    m_square = intern({1, solidEdges(corners)}, 0);
}

ContentPool::Store& ContentPool::storeOf(int worker)
{
    if (!m_stores[worker]) {
        m_stores[worker] = std::make_unique<Store>(Store{Welder(m_mostCrossings)});
    }
    return *m_stores[worker];
}

const Content* ContentPool::intern(Content content, int worker)
{
    Store& store = storeOf(worker);
    store.edges = content.edges;
    std::ranges::sort(content.edges);
    {
        const std::lock_guard lock(m_mutex);
        if (const auto known = m_contents.find(content); known != m_contents.end()) {
            return &*known;
        }
    }
    int ownWinding = 0;
    bool staysInside = true;
    for (const Segment& edge : store.edges) {
        ownWinding += windingCrossing(edge, m_window.min);
        staysInside &= m_window.contains(edge.from);
    }
    if (staysInside && ownWinding == content.cornerWinding && formsRings(store.edges)) {
        content.rings = store.arena.copy(store.edges);
    }
    content.parcel = weld(std::array{&std::as_const(content)}, store);
    // Another shape's vertex could bend a slanted edge, and open a sliver.
    content.covers = content.parcel.isCornerSolid && content.parcel.edges.empty() &&
                     std::ranges::none_of(content.edges, isSlanted);
    const std::lock_guard lock(m_mutex);
    return &*m_contents.insert(std::move(content)).first;
}

const Parcel* ContentPool::combine(std::vector<const Content*>& contents, int worker)
{
    std::ranges::sort(contents);
    contents.erase(std::unique(contents.begin(), contents.end()), contents.end());
    if (contents.size() == 1) {
        return &contents[0]->parcel;
    }
    Store& store = storeOf(worker);
    const auto [entry, isNew] = store.combinations.try_emplace(contents);
    if (isNew) {
        entry->second = weld(contents, store);
    }
    return &entry->second;
}

const RingWelder* ContentPool::weldRings(std::span<const Content* const> contents, Store& store)
{
    store.ringWelder.clear();
    for (const Content* content : contents) {
        if (content->rings.empty()) {
            return nullptr;
        }
        store.ringWelder.add(content->rings, {0, 0}, content->isClean);
    }
    return store.ringWelder.weld() ? &store.ringWelder : nullptr;
}

Parcel ContentPool::weld(std::span<const Content* const> contents, Store& store) const
{
    Parcel parcel;
    if (contents.size() == 1 && contents[0]->isClean) {
        parcel = parcelOfOutline(contents[0]->rings, store);
    } else if (const RingWelder* welder = weldRings(contents, store)) {
        parcel = parcelOfOutline(welder->outline(), store);
    } else {
        int cornerWinding = 0;
        store.edges.clear();
        for (const Content* content : contents) {
            cornerWinding += content->cornerWinding;
            store.edges.insert(store.edges.end(), content->edges.begin(), content->edges.end());
        }
        parcel = store.welder.weld(m_window, cornerWinding, store.edges);
    }
    const std::span<Segment> edges = store.arena.copy(parcel.edges);
    const auto inner = std::ranges::partition(edges, [interior = m_window.interior()](const Segment& edge) {
        return !interior.contains(edge.from) || !interior.contains(edge.to);
    });
    parcel.edges = edges;
    parcel.innerCount = static_cast<std::uint32_t>(inner.size());
    parcel.sketch = &store.sketches.emplace_back();
    return parcel;
}

Parcel ContentPool::parcelOfOutline(std::span<const Segment> outline, Store& store) const
{
    // Only an outline that reaches the border can cover a corner, or have an edge along a side.
    if (std::ranges::all_of(outline, [interior = m_window.interior()](const Segment& edge) {
            return interior.contains(edge.from);
        })) {
        return {m_window, outline};
    }
    int winding = 0;
    store.edges.clear();
    for (const Segment& edge : outline) {
        winding += windingCrossing(edge, m_window.min);
        if (isSlanted(edge) || meetsInterior(edge, m_window)) {
            store.edges.push_back(edge);
        }
    }
    return Parcel::of(m_window, store.edges, winding != 0);
}

} // namespace tileweld
