#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

// Each check returns what is wrong, or nothing.
namespace tileweld::test {

/// Valid by the OGC rules, wound and sorted canonically, with no point that is not needed.
std::string faultOfForm(const PolygonSet& polygons);

/// The union of the map's shapes according to GEOS, to within the lattice.
std::string faultOfUnion(const Map& map, const Outlines& outlines);

/// Exactly what one snap-rounded union of the whole map gives, with no buckets, stamps or junctions.
std::string faultAgainstPlainMerge(const Map& map, const Outlines& outlines);

/// The indexed hit test against the crossing test, on and around every edge.
std::string faultOfHitTest(const Collision& collision, const Outlines& outlines);

/// What a canvas would draw against the traced polygons.
std::string faultOfPatches(const Collision& collision, const Outlines& outlines);

} // namespace tileweld::test
