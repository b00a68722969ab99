#pragma once

#include "tileweld/geometry/PolygonSet.h"

#include <array>

namespace tileweld {

/// Tells the cuts between pieces from the outside of the solid that they make up.
class PieceBorders {
public:
    explicit PieceBorders(const PolygonSet& pieces);

    /// The stretches of a piece's edge that have no piece on their other side.
    std::vector<Segment> outsideParts(Segment edge) const;

private:
    /// An edge as an interval of the line that it lies on.
    struct Run {
        std::array<std::int64_t, 3> line; ///< Its direction in lowest terms, and its offset.
        std::int64_t start;
        std::int64_t end;
        Segment edge;

        auto operator<=>(const Run&) const = default;
    };

    static Run runOf(Segment edge);

    std::vector<Run> m_backs; ///< Each edge reversed, sorted.
};

} // namespace tileweld
