#pragma once

#include "editor/features/properties/CustomFields.h"
#include "editor/session/Selection.h"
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

/// Of the object in a mapOfTemplate().
Fields fieldsOfTemplate(const Map& holder);

/// Of the selection's subject. `document` has more groups to offer, or is null.
void addCollisionFields(const Map& map, const Selection& selection, const Document* document,
                        const FieldWriter<Properties>& properties);

/// Offers the project's classes for that use, and the way to their editor.
void offerClasses(PanelField& field, const Map& map, std::string_view use);

/// The file that the current tileset's `file` properties are relative to.
const std::filesystem::path& fileOfTileset(const Document& document);

/// Visits those tiles of the current tileset.
EachOwner<Tile> eachTile(const Document& document, const std::vector<int>& ids);

} // namespace tileweld
