#include "tileweld/formats/project/ProjectFiles.h"

#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/project/FileRole.h"
#include "tileweld/formats/project/ProjectReaders.h"
#include "tileweld/formats/project/WorldFile.h"
#include "tileweld/formats/tiled/FileForm.h"
#include <set>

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

bool isTiledProjectFile(const Path& file)
{
    return asciiLowercase(toUtf8(file.extension())) == ".tiled-project";
}

bool listsFolderOf(const Path& project, const Path& mapFile, const Files& files)
{
    return std::ranges::any_of(pathsIn(project, "folders", files),
                               [&](const Path& listed) { return isInFolder(mapFile, listed); });
}

std::vector<Path> tiledProjectsIn(const Path& folder, const ReadOptions& options)
{
    const std::scoped_lock lock(options.projects->mutex);
    const auto [known, isNew] = options.projects->files.try_emplace(folder);
    if (isNew) {
        std::ranges::copy_if(options.files->list(folder), std::back_inserter(known->second),
                             isTiledProjectFile);
    }
    return known->second;
}

Path tiledProjectIn(const Path& folder, const Path& mapFile, const ReadOptions& options)
{
    const Files& files = *options.files;
    const std::vector<Path> all = tiledProjectsIn(folder, options);
    if (all.size() <= 1) {
        return all.empty() ? Path() : all.front();
    }
    std::vector<Path> holders;
    std::ranges::copy_if(all, std::back_inserter(holders),
                         [&](const Path& project) { return listsFolderOf(project, mapFile, files); });
    if (holders.size() != 1) {
        const auto nameOf = [](const Path& file) { return inQuotes(toUtf8(file.filename())); };
        throw Error({mapFile, "",
                     "it could be in any of the Tiled projects " +
                         listed(holders.empty() ? all : holders, nameOf) + " of " + toUtf8(folder) +
                         "; name one with " + options.names.tiledProject +
                         ", or as \"tiledProject\" in tileweld.json"});
    }
    return holders.front();
}

} // namespace

bool isProjectFile(const Path& file)
{
    return file.filename() == settingsFileName || isTiledProjectFile(file);
}

std::vector<Path> mapFilesOf(const Path& path, const Files& files)
{
    const Path start = io::absolutePath(path);
    if (!files.exists(start)) {
        throw Error({.file = path, .cause = "there is no such file or folder"});
    }
    std::set<Path> maps;
    if (isWorldFile(start)) {
        std::ranges::transform(readProjectFile(start, files).levels, std::inserter(maps, maps.end()),
                               &WorldLevel::file);
    } else if (isProjectFile(start) || std::filesystem::is_directory(start)) {
        std::vector<Path> folders;
        for (const Path& file : isProjectFile(start) ? std::vector{start} : files.list(start)) {
            const std::vector<Path> projects = file.filename() == settingsFileName
                                                   ? pathsIn(file, "tiledProject", files)
                                               : isProjectFile(file) ? std::vector{file}
                                                                     : std::vector<Path>();
            for (const Path& project : projects) {
                std::ranges::copy(pathsIn(project, "folders", files), std::back_inserter(folders));
            }
        }
        folders.push_back(isProjectFile(start) ? start.parent_path() : start);
        walkFolders(folders, files, [&](const Path& file) {
            if (const FileRole role = roleOf(file, files);
                role == FileRole::Map || role == FileRole::LdtkProject) {
                maps.insert(file);
            }
        });
    } else {
        maps.insert(start);
    }
    return {maps.begin(), maps.end()};
}

std::vector<Path> ProjectPlace::foldersOfMaps(const Files& files) const
{
    std::vector<Path> folders =
        tiledProject.empty() ? std::vector<Path>() : pathsIn(tiledProject, "folders", files);
    folders.push_back(folder);
    return folders;
}

ProjectPlace findProject(const Path& mapFile, const ReadOptions& options)
{
    const Files& files = *options.files;
    const Path map = io::absolutePath(mapFile);
    ProjectPlace place{.folder = map.parent_path()};
    if (!options.usesProject) {
        return place;
    }
    std::vector<Path> upwards{place.folder};
    while (upwards.back().has_relative_path()) {
        upwards.push_back(upwards.back().parent_path());
    }
    if (const auto folder = std::ranges::find_if(
            upwards, [&](const Path& each) { return files.exists(each / settingsFileName); });
        folder != upwards.end()) {
        place.settingsFile = *folder / settingsFileName;
        for (const Path& named : pathsIn(place.settingsFile, "tiledProject", files)) {
            place.tiledProject = named;
        }
    }
    if (!options.tiledProject.empty()) {
        place.tiledProject = io::absolutePath(options.tiledProject);
    }
    // The opened project only settles a tie, or stands in for none: the editor must find what the command
    // does.
    const bool isInOpened = isTiledProjectFile(options.opened) && files.exists(options.opened) &&
                            (map == options.opened || listsFolderOf(options.opened, map, files));
    const bool isLdtk = asciiLowercase(toUtf8(map.extension())) == ".ldtk";
    for (auto folder = upwards.begin(); folder != upwards.end() && place.tiledProject.empty() && !isLdtk;
         ++folder) {
        place.tiledProject = isInOpened && *folder == options.opened.parent_path()
                                 ? options.opened
                                 : tiledProjectIn(*folder, map, options);
    }
    if (place.tiledProject.empty() && isInOpened) {
        place.tiledProject = options.opened;
    }
    place.folder = (!place.settingsFile.empty()   ? place.settingsFile
                    : !place.tiledProject.empty() ? place.tiledProject
                                                  : map)
                       .parent_path();
    if (place.settingsFile.empty() && place.tiledProject.empty() && !options.opened.empty() &&
        isInFolder(map, options.opened)) {
        place.folder = options.opened;
    }
    return place;
}

ProjectFile readProjectFile(const Path& file, const Files& files, LoadedMap* loaded)
{
    LoadedMap unwanted;
    LoadedMap& notes = loaded != nullptr ? *loaded : unwanted;
    notes.sourceFiles.push_back(file);
    const std::shared_ptr<const io::SyntaxTree> tree = io::parseSyntaxTree(file, files.read(file));
    const io::Element root(tree);
    if (!root.isJson()) {
        root.fail("this is not a project file, which is JSON");
    }
    ProjectFile content{.path = file};
    if (content.isSettings()) {
        io::readSettings(root, content, notes);
    } else if (content.isWorld()) {
        io::remember(content.preserved, root);
        content.levels = io::readWorldLayout(root, files, notes);
    } else {
        io::readPropertyTypes(root, content, files, notes);
    }
    return content;
}

std::vector<Shared<ProjectFile>> readProjectFilesOf(const Path& mapFile, const ReadOptions& options,
                                                    LoadedMap* loaded)
{
    std::vector<Shared<ProjectFile>> files;
    const ProjectPlace place = findProject(mapFile, options);
    for (const Path& each : {place.tiledProject, place.settingsFile}) {
        if (!each.empty()) {
            files.emplace_back(readProjectFile(each, *options.files, loaded));
        }
    }
    return files;
}

} // namespace tileweld
