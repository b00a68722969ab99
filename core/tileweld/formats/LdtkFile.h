#pragma once

#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/ldtk/LdtkNotes.h"
#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/model/Project.h"

// A whole LDtk project, to be changed and written back.
namespace tileweld {

/// The bytes of a project's file and its levels', by their paths.
using LdtkSources = std::map<std::filesystem::path, std::string>;

struct LoadedLdtk {
    Shared<ProjectFile> project;
    std::vector<LoadedMap> levels;
    std::map<std::string, Message> broken; ///< By level: why it could not be read.
    std::shared_ptr<const LdtkSources> sources;

    LdtkContent content() const;
};

/// Throws Error or Cancelled.
LoadedLdtk readLdtk(const std::filesystem::path& file, const ReadOptions& options = {});

/// The files of the project under the name `file`. They are `sources` with only those changes that `content`
/// has; a level that it lists but lacks stays as it is. Throws Error or Cancelled.
std::vector<FileContent> serializeLdtk(const LdtkContent& content, const LdtkSources& sources,
                                       const std::filesystem::path& file, Progress* progress = nullptr);

/// Of the LDtk project with that path. Empty if `project` lacks it.
LdtkContent ldtkContentOf(const Project& project, const std::filesystem::path& file);
/// `settings` as it is to be saved with that LDtk project: with the notes of `onDisk`, and those that have
/// changed since.
ProjectFile withLdtkNotes(ProjectFile settings, const Project& current, const Project& onDisk,
                          const std::filesystem::path& file);

/// The `tileweld.json` that holds where a copy of the project is put, or a new one beside it, with the
/// project's notes. Nothing if it has them already. Throws Error.
std::optional<FileContent> notesForCopy(const LdtkContent& content, const std::filesystem::path& copy);
/// Whether the project `file` was read from `path`, or may since have saved a new level there.
bool isFileOfLdtk(const std::filesystem::path& path, const std::filesystem::path& file,
                  const LdtkSources& sources);

/// A project without levels or definitions.
std::string newLdtkProject(int cellSize = 16);

/// By its extension.
bool isLdtkName(const std::filesystem::path& file);

} // namespace tileweld
