#include "editor/features/files/WorkingCopy.h"

#include "editor/features/files/Saving.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/AtomicFile.h"

namespace tileweld {

WorkingCopy writeWorkingCopy(const Map& map, const FileState& state, const std::filesystem::path& folder,
                             Progress* progress)
{
    WorkingCopy copy{.file = map.path.empty() ? folder / "map.tmx" : map.path};
    if (asciiLowercase(toUtf8(copy.file.extension())) == ".ldtk") {
        copy.file += ".tmx";
    }
    const auto write = [&](const std::filesystem::path& place, const std::string& name,
                           const SerializedFile& content) {
        writeFileAtomically(folder / name, content.bytes);
        copy.options.substitutes[place] = folder / name;
    };
    for (const Shared<Tileset>& tileset : unsavedTilesets(map, state)) {
        // Named after its place, so that a copy that was cut short cannot mix two tilesets up.
        write(tileset->path, "tileset-" + std::to_string(std::filesystem::hash_value(tileset->path)),
              serializeTileset(*tileset, tileset->path));
    }
    write(copy.file, "map", serializeMap(map, copy.file, progress));
    return copy;
}

} // namespace tileweld
