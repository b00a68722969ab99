#pragma once

#include "tileweld/geometry/Point.h"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace tileweld {

/// A k-d tree over fixed points, which finds those in a triangle however long and thin it is.
class PointTree {
public:
    explicit PointTree(std::span<const Point> points);

    /// Whether `matches` holds for the index of some point in the triangle or on its border.
    bool anyInTriangle(std::array<Point, 3> corners, const std::function<bool(std::uint32_t)>& matches) const;

private:
    struct Entry {
        Point point;
        std::uint32_t index;
    };
    struct Box {
        Point low;
        Point high;
    };
    struct Query;

    void build(std::span<Entry> entries, std::size_t node);
    bool search(std::span<const Entry> entries, std::size_t node, const Query& query) const;

    std::vector<Entry> m_entries;
    std::vector<Box> m_boxes; ///< Node n has the children 2n and 2n + 1, with half of its entries each.
};

} // namespace tileweld
