#pragma once

#include "Collision.h"

// What a canvas draws, straight from the chunks: no ring is followed.
namespace tileweld {

Patch buildPatch(const Field& field, const CellRect& buckets);
std::vector<Coverage> buildCoverage(const Field& field, const CellRect& buckets);

} // namespace tileweld
