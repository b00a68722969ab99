#include "tileweld/formats/project/NoteJson.h"

#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"

namespace tileweld::io {

LdtkNote readLdtkNote(const Element& element)
{
    LdtkNote note{element.words("project"), element.required("of").as(Words{}), element.words("name"),
                  readProperties(element)};
    note.columns = element.get("columns", Whole{0}, 0);
    const MemoryFiles none;
    Loader loader({.files = &none});
    for (const Element& tile : element.array("tiles")) {
        note.tiles[static_cast<int>(tile.required("id").as(Whole{0}))] = TiledReader(loader).readTile(tile);
    }
    return note;
}

Json ldtkNoteJson(const LdtkNote& note)
{
    Output output;
    output.tree.syntax = Syntax::Json;
    Draft draft(output, "", {}, 0);
    writeTileset(draft, {.tiles = note.tiles, .properties = note.properties});
    const Json tileset = jsonOf(*draft.node());
    Json json{{"project", note.project}, {"of", note.owner}, {"name", note.title}};
    if (note.columns > 0) {
        json["columns"] = note.columns;
    }
    for (const char* key : {"properties", "tiles"}) {
        if (tileset.contains(key)) {
            json[key] = tileset[key];
        }
    }
    return json;
}

} // namespace tileweld::io
