#pragma once

#include "editor/session/FileState.h"

#include <QString>

// Each modified document has a folder of its own with a copy of its work, locked for as long as it is open.
// A folder whose lock has no living owner was left by a crash.
namespace tileweld {

class Editor;
struct Map;
struct Project;

/// A path for a new such folder.
QString newRecoveryFolder();
QString lockFileOf(const QString& recoveryFolder);

/// `state` also has the versions of the shared files. Throws Error.
void writeRecovery(const QString& folder, const Map& map, const FileState& state, const Project& current,
                   const Project& onDisk, const QString& name);

/// Takes back a save that a crash cut short. If it left work behind, asks whether to open it again, to
/// discard it or to keep it for later.
void offerRecovery(Editor& editor);

} // namespace tileweld
