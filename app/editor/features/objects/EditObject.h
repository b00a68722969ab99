#pragma once

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"

namespace tileweld {

/// Selects an object of the current map, and takes up the tool that can change it.
inline void editObject(Editor& editor, int layerId, int objectId)
{
    editor.document()->select([&](Selection& selection) {
        selection.layerId = layerId;
        selection.objectIds = {objectId};
        selection.subject = Subject::Objects;
    });
    editor.tools().activate("select-object");
}

} // namespace tileweld
