#pragma once

#include "tileweld/formats/reading/LoadedMap.h"

namespace tileweld {

/// The files that make a map's project. Either may be empty.
struct ProjectPlace {
    std::filesystem::path settingsFile; ///< `tileweld.json`
    std::filesystem::path tiledProject;
    std::filesystem::path folder;

    /// Where its maps may be: the folder, and those that Tiled's project lists. Throws Error.
    std::vector<std::filesystem::path> foldersOfMaps(const Files& files) const;
};

/// `tileweld.json` or a Tiled project, by its name.
bool isProjectFile(const std::filesystem::path& file);
/// Looks in the map's folder and above. Throws Error if that does not settle which Tiled project it is in.
ProjectPlace findProject(const std::filesystem::path& mapFile, const ReadOptions& options = {});

/// The Tiled maps and LDtk projects of a folder, a project file, a Tiled world, or just that map. Sorted.
/// Throws Error.
std::vector<std::filesystem::path> mapFilesOf(const std::filesystem::path& path,
                                              const Files& files = diskFiles());

/// Of either kind. The files that it needs in turn, and its warnings, are added to `loaded`. Throws Error.
ProjectFile readProjectFile(const std::filesystem::path& file, const Files& files,
                            LoadedMap* loaded = nullptr);

/// Those that findProject() finds.
std::vector<Shared<ProjectFile>> readProjectFilesOf(const std::filesystem::path& mapFile,
                                                    const ReadOptions& options, LoadedMap* loaded = nullptr);

/// The bytes of a `tileweld.json`, with whatever it had that we do not know.
std::string serializeSettingsFile(const ProjectFile& settings);
/// The same for either kind of project file.
std::string serializeProjectFile(const ProjectFile& content);

} // namespace tileweld
