#pragma once

#include "tileweld/formats/project/JsonValues.h"
#include "tileweld/model/LdtkProject.h"

// An entry of "ldtk" in `tileweld.json`. Its tiles and properties are spelled as in Tiled's JSON tilesets.
namespace tileweld::io {

/// Throws Error.
LdtkNote readLdtkNote(const Element& element);
Json ldtkNoteJson(const LdtkNote& note);

} // namespace tileweld::io
