#include "tileweld/formats/TilesetUsers.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"

#include <utility>

namespace tileweld {
namespace {

using Path = std::filesystem::path;

/// Spares reading the rest as maps. It goes by the longest run of the name that no format escapes.
bool mayName(const std::string& text, const Path& file)
{
    const std::string name = asciiLowercase(toUtf8(file.filename()));
    std::string_view longest;
    for (std::size_t start = 0; start < name.size();) {
        const std::size_t end =
            std::min(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-", start), name.size());
        longest = end - start > longest.size() ? std::string_view(name).substr(start, end - start) : longest;
        start = end + 1;
    }
    const bool isWide = text.substr(0, 4).find('\0') != std::string::npos;
    return isWide || asciiLowercase(text).find(longest) != std::string::npos;
}

} // namespace

TilesetUsers findUsers(const Path& tileset, const ProjectPlace& project,
                       const std::function<bool(const Path&)>& isKnown, ReadOptions options)
{
    Progress* const progress = std::exchange(options.progress, nullptr);
    options.knownFiles.push_back(tileset);
    TilesetUsers users;
    const auto tryReading = [&](const Path& file, bool isTemplate, bool mustBeOne) {
        try {
            if (!mayName(options.files->read(file), tileset)) {
                return;
            }
            if (!isTemplate) {
                if (LoadedMap loaded = readMap(file, options); loaded.map.indexOfTileset(tileset) >= 0) {
                    users.maps.push_back(std::move(loaded));
                }
            } else if (ObjectTemplate content = readTemplate(file, options); content.tileset == tileset) {
                users.templates.push_back(std::move(content));
            }
        } catch (const Error& error) {
            if (mustBeOne) {
                users.unreadable.push_back(error.message());
            }
        }
    };
    walkFolders(project.foldersOfMaps(*options.files), *options.files, [&](const Path& file) {
        Progress::report(progress, 0);
        const std::string extension = asciiLowercase(toUtf8(file.extension()));
        const bool isMap = extension == ".tmx" || extension == ".tmj";
        const bool isTemplate = extension == ".tx" || extension == ".tj";
        if ((isMap || isTemplate) && !isKnown(file)) {
            tryReading(file, isTemplate, true);
        } else if ((extension == ".json" || extension == ".xml") && !isKnown(file)) {
            tryReading(file, false, false);
            tryReading(file, true, false);
        }
    });
    return users;
}

} // namespace tileweld
