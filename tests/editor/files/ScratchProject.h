#pragma once

#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QFile>

namespace tileweld::test {

inline QByteArray bytesOfFile(const std::filesystem::path& file)
{
    QFile reader(toQt(file));
    return reader.open(QIODevice::ReadOnly) ? reader.readAll() : QByteArray();
}

inline void replaceInFile(const std::filesystem::path& file, const char* before, const char* after)
{
    writeFileAtomically(file, bytesOfFile(file).replace(before, after).toStdString());
}

inline Gid savedGidAt(const std::filesystem::path& file, Cell cell)
{
    return readMap(file).map.layers[0].as<TileLayer>()->cells.at(cell);
}

/// Writes smallMap() with a block at (1, 1), and its tileset as small.tsx, into the scratch folder.
inline std::filesystem::path writeScratchProject(const EditorFixture& fixture,
                                                 std::string_view name = "level.tmx")
{
    Map map = smallMap(fixture);
    map.layers[0].as<TileLayer>()->cells.set({1, 1}, 1);
    Tileset& tileset = map.tilesets[0].tileset.edit();
    tileset.path = fixture.scratchFile("small.tsx");
    writeFileAtomically(tileset.path, serializeTileset(tileset, tileset.path).bytes);
    std::filesystem::path file = fixture.scratchFile(name);
    writeFileAtomically(file, serializeMap(map, file).bytes);
    return file;
}

inline void renameFirstTileset(Document& document, const std::string& name)
{
    document.edit("Rename", [&](Map& map) { map.tilesets[0].tileset.edit().name = name; });
}

} // namespace tileweld::test
