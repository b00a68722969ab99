#pragma once

#include "tileweld/edit/terrain/TerrainRules.h"

namespace tileweld {

/// The patterns that no tile shows, of those that a terrain needs to meet each other one that some tile has
/// it meet, or else to meet nothing. In a mixed set, two terrains whose tiles are all of a 47-tile blob need
/// only those.
std::vector<WangId> missingPatterns(const TerrainRules& rules, const WangSet& set, int color);

} // namespace tileweld
