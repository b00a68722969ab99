#pragma once

#include "tileweld/collision/chains/FloorJoints.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportGeometry.h"

// Joins floors for engines that test each convex piece alone. A body rests a little inside the floor, so it
// meets the side of the next piece, unless that side starts as a shallow ramp.
namespace tileweld {

/// What the format does about joints, given the shape that the options ask for.
FloorJoining floorJoiningOf(const ExportOptions& options);

/// A line has no side to slope, so two lines that meet stay as they are.
bool takesRamp(const FloorJoint& joint);

/// Does nothing unless the options join floors by ramps. `groups` were cut from `outlines`.
/// Each hidden corner is cut off. Beside another group, a thin piece restores the floor and dips 4 of the
/// engine's units into the neighbour. A line or a platform sinks by half a unit instead.
void rampFloorJoints(std::vector<ExportGroup>& groups, const Outlines& outlines,
                     const ExportOptions& options);

} // namespace tileweld
