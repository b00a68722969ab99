#pragma once

#include "tileweld/weld/Patch.h"
#include "tileweld/weld/merge/Field.h"

// What a canvas draws, straight from the chunks: no ring is followed.
namespace tileweld {

/// `isUnmerged` gives the shapes' own edges in place of the outline.
Patch buildPatch(const Field& field, const CellRect& buckets, bool isUnmerged);
std::vector<Coverage> buildCoverage(const Field& field, const CellRect& buckets);

} // namespace tileweld
