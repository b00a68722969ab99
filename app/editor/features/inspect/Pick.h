#pragma once

#include "render/OutlineIndex.h"
#include "tileweld/collision/query/Queries.h"

namespace tileweld {

/// A polygon or an edge of some outlines.
struct Pick {
    std::uint32_t group = 0;
    std::optional<PolygonId> polygon; ///< Nothing for an edge of a line.
    std::optional<Segment> edge;      ///< Nothing for a whole polygon.
    Surface surface = Surface::Inside;

    bool operator==(const Pick&) const = default;
};

/// What a click may mean, likeliest first: each group's nearest edge within `reach` pixels, then the
/// polygons that hold the point.
std::vector<Pick> picksAt(const OutlineIndex& outlines, Vec2 point, double reach);

} // namespace tileweld
