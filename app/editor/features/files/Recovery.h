#pragma once

#include "editor/session/FileState.h"

#include <QString>

// Each modified document has a folder of its own with a copy of its work, locked for as long as it is open.
// A folder whose lock has no living owner was left by a crash.
namespace tileweld {

class Editor;
struct Map;

/// A path for a new such folder.
QString newRecoveryFolder();
QString lockFileOf(const QString& recoveryFolder);

/// Throws Error.
void writeRecovery(const QString& folder, const Map& map, const FileState& state, const QString& name);

/// If a crash left work behind, asks whether to open it again, to discard it or to keep it for later.
void offerRecovery(Editor& editor);

} // namespace tileweld
