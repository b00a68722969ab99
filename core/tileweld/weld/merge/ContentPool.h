#pragma once

#include "tileweld/base/BulkMemory.h"
#include "tileweld/weld/bucket/RingWelder.h"
#include "tileweld/weld/bucket/Sketch.h"
#include "tileweld/weld/bucket/Welder.h"

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace tileweld {

/// What some shapes put into one bucket, relative to it. Contents add up: edges to edges, winding to winding.
struct Content {
    int cornerWinding = 0;
    std::vector<Segment> edges;
    bool isClean = false; ///< Known to be one whole ring that snap rounding would leave as it is.

    // The pool works these out.
    std::span<const Segment> rings{}; ///< The edges in their first order, if they are whole rings.
    Parcel parcel{};                  ///< The content on its own, welded.
    bool covers = false;              ///< It fills the bucket, whatever joins it.

    bool operator==(const Content& other) const
    {
        return cornerWinding == other.cornerWinding && edges == other.edges;
    }
};

/// A map has millions of buckets but few distinct contents. Each is welded once, here. What the pool hands
/// out stays in place and unchanged, so other threads may read it while the pool grows.
class ContentPool {
public:
    /// A bucket may hold `mostCrossings`.
    ContentPool(const BucketGrid& grid, std::int64_t mostCrossings);

    // These are called from any thread. Each worker of parallelFor has its own store.
    const Content* intern(Content content, int worker);
    /// The welded sum of several contents, which it sorts.
    const Parcel* combine(std::vector<const Content*>& contents, int worker);
    /// For whatever else must last as long as the chunks.
    Arena& arena(int worker) { return storeOf(worker).arena; }

    std::int64_t mostCrossings() const { return m_mostCrossings; }
    /// A bucket filled exactly to its sides.
    const Content* square() const { return m_square; }

private:
    struct Hash {
        std::size_t operator()(const Content& content) const;
        std::size_t operator()(const std::vector<const Content*>& contents) const;
    };
    struct Store {
        Welder welder;
        RingWelder ringWelder{};
        std::vector<Segment> edges{};
        Arena arena{};
        std::deque<Sketch> sketches{};
        std::unordered_map<std::vector<const Content*>, Parcel, Hash> combinations{};
    };

    Store& storeOf(int worker);
    /// Null unless they are all whole rings, and few.
    static const RingWelder* weldRings(std::span<const Content* const> contents, Store& store);
    Parcel weld(std::span<const Content* const> contents, Store& store) const;
    Parcel parcelOfOutline(std::span<const Segment> outline, Store& store) const;

    Window m_window;
    std::int64_t m_mostCrossings;
    std::mutex m_mutex;
    std::unordered_set<Content, Hash> m_contents;
    std::vector<std::unique_ptr<Store>> m_stores;
    const Content* m_square;
};

} // namespace tileweld
