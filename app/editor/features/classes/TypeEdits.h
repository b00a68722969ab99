#pragma once

#include "tileweld/model/PropertyTypes.h"

#include <QString>

namespace tileweld {

class Editor;

/// Makes the type at that index of the current map's project `next`, as one undo step that also takes in
/// whatever must follow, open or not. Returns a note for the user, which may be empty. Throws Error.
QString changeType(Editor& editor, const QString& text, std::size_t index, const PropertyType& next);

/// After a recovery, which brings back the classes but not the files without a tab that had followed them.
void carryUnsavedRenames(Editor& editor);

} // namespace tileweld
