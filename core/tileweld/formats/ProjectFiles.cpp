#include "tileweld/formats/ProjectFiles.h"

#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/syntax/Element.h"

#include <set>
#include <utility>

namespace tileweld {
namespace {

using Path = std::filesystem::path;

/// The paths under a key of a JSON file: one, or an array of them.
std::vector<Path> pathsIn(const Path& file, std::string_view key, const Files& files)
{
    const std::shared_ptr<const io::SyntaxTree> tree = io::parseSyntaxTree(file, files.read(file));
    const io::Element value = io::Element(tree).child(key);
    std::vector<Path> paths;
    for (const io::Element& item : value.is(io::Node::Kind::String) ? std::vector{value} : value.items()) {
        paths.push_back(io::absolutePath(io::resolveReference(item.as(io::Words{}), file.parent_path())));
    }
    return paths;
}

Path tiledProjectIn(const Path& folder, const Path& mapFile, const Files& files)
{
    std::vector<Path> all = files.list(folder);
    std::erase_if(
        all, [](const Path& file) { return asciiLowercase(toUtf8(file.extension())) != ".tiled-project"; });
    if (all.size() <= 1) {
        return all.empty() ? Path() : all.front();
    }
    std::vector<Path> holders;
    std::ranges::copy_if(all, std::back_inserter(holders), [&](const Path& project) {
        return std::ranges::any_of(pathsIn(project, "folders", files), [&](const Path& listed) {
            return std::ranges::mismatch(listed, mapFile).in1 == listed.end();
        });
    });
    if (holders.size() != 1) {
        const auto nameOf = [](const Path& file) { return inQuotes(toUtf8(file.filename())); };
        throw Error({mapFile, "",
                     "it could be in any of the Tiled projects " +
                         listed(holders.empty() ? all : holders, nameOf) + " of " + toUtf8(folder) +
                         "; name one as \"tiledProject\" in tileweld.json"});
    }
    return holders.front();
}

/// Calls `visit` once for each file and folder in those, however symlinks lead round.
void walkFolders(std::vector<Path> waiting, const Files& files, const std::function<void(const Path&)>& visit)
{
    std::set<Path> seen;
    while (!waiting.empty()) {
        const Path next = std::move(waiting.back());
        waiting.pop_back();
        if (seen.insert(files.realPath(next)).second) {
            visit(next);
            std::ranges::copy_if(files.list(next), std::back_inserter(waiting), [](const Path& entry) {
                return !toUtf8(entry.filename()).starts_with('.');
            });
        }
    }
}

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

ProjectPlace findProject(const Path& mapFile, const Files& files)
{
    const Path map = io::absolutePath(mapFile);
    std::vector<Path> upwards{map.parent_path()};
    while (upwards.back().has_relative_path()) {
        upwards.push_back(upwards.back().parent_path());
    }
    ProjectPlace place;
    if (const auto folder = std::ranges::find_if(
            upwards, [&](const Path& each) { return files.exists(each / "tileweld.json"); });
        folder != upwards.end()) {
        place.settingsFile = *folder / "tileweld.json";
        for (const Path& named : pathsIn(place.settingsFile, "tiledProject", files)) {
            place.tiledProject = named;
        }
    }
    for (auto folder = upwards.begin(); folder != upwards.end() && place.tiledProject.empty(); ++folder) {
        place.tiledProject = tiledProjectIn(*folder, map, files);
    }
    place.folder = (!place.settingsFile.empty()   ? place.settingsFile
                    : !place.tiledProject.empty() ? place.tiledProject
                                                  : map)
                       .parent_path();
    if (!place.tiledProject.empty()) {
        place.searchedFolders = pathsIn(place.tiledProject, "folders", files);
    }
    place.searchedFolders.push_back(place.folder);
    return place;
}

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
    walkFolders(project.searchedFolders, *options.files, [&](const Path& file) {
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
