#include "tileweld/formats/TilesetUsers.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/project/RuleList.h"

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

UserSearch searchForUsersOf(const Path& tileset)
{
    return {tileset, [tileset](const Map& map) { return map.indexOfTileset(tileset) >= 0; },
            [tileset](const ObjectTemplate& content) { return content.tileset == tileset; }};
}

TilesetUsers findUsers(const UserSearch& search, const ProjectPlace& project,
                       const std::function<bool(const Path&)>& isKnown, ReadOptions options)
{
    Progress* const progress = std::exchange(options.progress, nullptr);
    if (!search.named.empty()) {
        options.knownFiles.push_back(search.named);
    }
    TilesetUsers users;
    std::vector<Path> places = project.foldersOfMaps(*options.files);
    std::ranges::transform(ruleMapsOfProject(project, *options.files, progress), std::back_inserter(places),
                           &RuleList::Entry::file);
    walkFolders(places, *options.files, [&](const Path& file) {
        Progress::report(progress, 0);
        const std::string extension = asciiLowercase(toUtf8(file.extension()));
        const bool mayBeAny = extension == ".json" || extension == ".xml";
        const auto tryReading = [&](const auto& wants, std::string_view xml, std::string_view json,
                                    const auto& read) {
            try {
                if (wants && (mayBeAny || extension == xml || extension == json) && !isKnown(file) &&
                    (search.named.empty() || mayName(options.files->read(file), search.named))) {
                    read();
                }
            } catch (const Error& error) {
                if (!mayBeAny) {
                    users.unreadable.push_back(error.message());
                }
            }
        };
        tryReading(search.wantsMap, ".tmx", ".tmj", [&] {
            if (LoadedMap loaded = readMap(file, options); search.wantsMap(loaded.map)) {
                users.maps.push_back(std::move(loaded));
            }
        });
        tryReading(search.wantsTemplate, ".tx", ".tj", [&] {
            if (ObjectTemplate content = readTemplate(file, options); search.wantsTemplate(content)) {
                users.templates.push_back(std::move(content));
            }
        });
        tryReading(search.wantsTileset, ".tsx", ".tsj", [&] {
            if (Tileset tileset = readTileset(file, options); search.wantsTileset(tileset)) {
                users.tilesets.push_back(std::move(tileset));
            }
        });
    });
    return users;
}

} // namespace tileweld
