#pragma once

#include "tileweld/model/PropertyTypes.h"

#include <QString>

namespace tileweld {

class Editor;

/// Makes the type at that index of the current map's project `next`, as one undo step that also takes in
/// whatever must follow, open or not. Returns a note for the user, which may be empty. Throws Error.
QString changeType(Editor& editor, const QString& text, std::size_t index, const PropertyType& next);

} // namespace tileweld
