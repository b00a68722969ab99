#pragma once

#include "tileweld/model/Map.h"

// What LDtk has no place for is edited where it belongs, on tiles, values, layers, levels and entities. It is
// gathered into `tileweld.json` on saving, and handed out again on reading.
namespace tileweld {

/// An LDtk project with some or all of its levels.
struct LdtkContent {
    Shared<ProjectFile> project;
    std::vector<Shared<Map>> levels;
};

void applyNotes(std::span<const LdtkNote> notes, LdtkProject& project);
void applyNotes(std::span<const LdtkNote> notes, Map& level);
/// `notes` with those changed that differ between the two versions of the project. The others stay, whoever
/// wrote them.
std::vector<LdtkNote> updatedNotes(std::vector<LdtkNote> notes, const LdtkContent& before,
                                   const LdtkContent& after);

} // namespace tileweld
