#pragma once

#include "tileweld/weld/bucket/Welder.h"

#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace tileweld {

/// What some shapes put into one bucket, relative to it. Contents add up: edges to edges, winding to winding.
struct Content {
    int cornerWinding = 0;
    std::vector<Segment> edges;

    // The pool works these out.
    Parcel parcel{};     ///< The content on its own, welded.
    bool covers = false; ///< It fills the bucket, whatever joins it.

    bool operator==(const Content& other) const
    {
        return cornerWinding == other.cornerWinding && edges == other.edges;
    }
};

/// A map has millions of buckets but few distinct contents. Each is welded once, here. What the pool hands
/// out stays in place and unchanged, so other threads may read it while the pool grows.
class ContentPool {
public:
    explicit ContentPool(const BucketGrid& grid);

    /// From any thread.
    const Content* intern(Content content, Welder& welder);

    /// The welded sum of several contents, which it sorts. Each worker of parallelFor has its own store.
    const Parcel* combine(std::vector<const Content*>& contents, Welder& welder, int worker);

    /// A bucket filled exactly to its sides.
    const Content* square() const { return m_square; }

private:
    struct Hash {
        std::size_t operator()(const Content& content) const;
        std::size_t operator()(const std::vector<const Content*>& contents) const;
    };
    struct Combinations {
        std::unordered_map<std::vector<const Content*>, Parcel, Hash> parcels;
        std::vector<Segment> edges;
    };

    Window m_window;
    std::mutex m_mutex;
    std::unordered_set<Content, Hash> m_contents;
    std::vector<Combinations> m_combinations;
    const Content* m_square;
};

} // namespace tileweld
