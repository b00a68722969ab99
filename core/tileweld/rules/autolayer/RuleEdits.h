#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/model/ProjectFile.h"

// Making and checking LDtk's rules.
namespace tileweld {

/// The entry for that cell, counted from the middle; 0 beyond the pattern.
int entryAt(const AutoRule& rule, Cell offset);
/// The pattern grows as it must.
void setEntry(AutoRule& rule, Cell offset, int entry);
/// As LDtk would on saving, so that it draws the same there: the least pattern, no flip that changes nothing,
/// and three decimals.
void tidy(AutoRule& rule);

/// How the tiles of one terrain lie in a sheet.
enum class TerrainLayout {
    Sides16, ///< 4×4: a 3×3 block, a pillar to its right, and below them a beam and a lone tile.
    Blob47,  ///< 12×4, with inner corners, as in Godot's template for "3×3 minimal".
};

/// Row by row, the neighbours that each tile has: bit 0 is north, and the others follow clockwise. -1 where
/// there is no tile.
std::vector<std::vector<int>> neighboursIn(TerrainLayout layout);
/// A rule for each tile of the layout, whose top-left tile is `corner`. `entry` is the value, or the group of
/// values, that they draw. The rules have no uids yet. Throws Error if the layout does not fit in the sheet.
std::vector<AutoRule> terrainRules(TerrainLayout layout, const Tileset& sheet, int corner, int entry,
                                   std::optional<int> outsideValue);

/// What keeps the layer's rules from doing what they say.
std::vector<Message> ruleFaults(const ProjectFile& file, const LayerDefinition& layer);

} // namespace tileweld
