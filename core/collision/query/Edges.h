#pragma once

#include "EdgeSearch.h"

// What the editor shows of a query: not just whether a probe touches, but which edges.
namespace tileweld {

/// Sorted and distinct.
std::vector<EdgePart> edgesTouching(const CollisionGroup& group, const Circle& circle);
std::vector<EdgePart> edgesTouching(const CollisionGroup& group, const Bounds& rectangle);

/// Where the hit test's ray crosses the welded outline, as x in pixels, from left to right. Their number is
/// odd just if the group contains the point.
std::vector<double> crossingsRightOf(const CollisionGroup& group, Vec2 point);

} // namespace tileweld
