#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Map.h"

// The fields of each kind of thing that the properties panel can show. Each shows the first of the selected
// things, and changes them all.
namespace tileweld {

class Document;

Fields fieldsOfMap(const Document& document);
Fields fieldsOfLayer(const Document& document);
Fields fieldsOfObjects(const Document& document);
Fields fieldsOfShapes(const Document& document);
Fields fieldsOfTileset(const Document& document);
Fields fieldsOfTiles(const Document& document);

/// The collision settings and the custom properties, which end most of those lists.
void addOwnProperties(const Document& document, const FieldWriter<Properties>& properties,
                      const std::filesystem::path& file, const Properties& inherited = {});

/// The file that the current tileset's `file` properties are relative to.
const std::filesystem::path& fileOfTileset(const Document& document);

/// Visits those tiles of the current tileset.
EachOwner<Tile> eachTile(const Document& document, const std::vector<int>& ids);

} // namespace tileweld
