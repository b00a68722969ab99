#pragma once

#include "editor/session/Session.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/MapFile.h"

namespace tileweld {

/// What saving one document writes.
struct SavePlan {
    Project onDisk; ///< Once it is carried out.
    /// What makes the content of each file.
    std::map<std::filesystem::path, std::function<SerializedFile(Progress&)>> files;
    /// An LDtk project, of whose files only those that change are written. The sources are null without one.
    LdtkContent ldtk;
    std::shared_ptr<const LdtkSources> ldtkSources;
    /// All that it may write, and once it is carried out all that it has.
    std::set<std::filesystem::path> paths;
};

/// A remap is saved with all that has followed it. Other tabs' maps are written as they were last saved, but
/// remapped, so that their own changes stay unsaved.
SavePlan planSave(const Session& session, const Document& document, const std::filesystem::path& file);

bool hasUnsavedRemap(const OpenProject& project, const std::filesystem::path& file);

} // namespace tileweld
