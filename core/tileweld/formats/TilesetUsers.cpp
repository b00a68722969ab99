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

/// The project's folders, and the rule maps that its lists name, which may lie anywhere.
std::vector<Path> placesToSearch(const ProjectPlace& project, const Files& files, Progress* progress)
{
    const std::vector<Path> folders = project.foldersOfMaps(files);
    std::vector<Path> lists{rulesFileOfProject(project.tiledProject, files)};
    walkFolders(folders, files, [&](const Path& file) {
        Progress::report(progress, 0);
        if (file.filename() == ruleListName) {
            lists.push_back(file);
        }
    });
    std::vector<Path> places;
    for (const Path& list : lists) {
        for (const RuleList::Entry& entry : readRuleList(list, files).entries) {
            // A text that only shares the name may have a line that names some folder.
            if (files.list(entry.file).empty()) {
                places.push_back(entry.file);
            }
        }
    }
    places.insert(places.end(), folders.begin(), folders.end());
    return places;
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
    walkFolders(placesToSearch(project, *options.files, progress), *options.files, [&](const Path& file) {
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
