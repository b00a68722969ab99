#include "editor/features/objects/LevelLinks.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/workbench/ActionRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Owner.h"
#include "tileweld/formats/files/References.h"

namespace tileweld {

namespace {

std::filesystem::path firstLevelIn(const Properties& properties, const std::filesystem::path& holder)
{
    for (const Property& property : properties) {
        std::filesystem::path level = property.members().empty() ? levelNamedBy(property, holder)
                                                                 : firstLevelIn(property.members(), holder);
        if (!level.empty()) {
            return level;
        }
    }
    return {};
}

/// Empty unless one object is selected, and it has or inherits such a property.
std::filesystem::path levelOfSelectedObject(const Document& document)
{
    if (document.selection().objectIds.size() != 1) {
        return {};
    }
    const Map& map = document.map();
    const Owner owner = Owner::ofObject(map, *document.firstSelectedObject());
    for (const Owner::Source& source : std::span(owner.sources).first(owner.directSourceCount)) {
        const bool isElsewhere = source.file != nullptr && !source.file->empty();
        if (std::filesystem::path level =
                firstLevelIn(source.properties, isElsewhere ? *source.file : map.path);
            !level.empty()) {
            return level;
        }
    }
    return {};
}

} // namespace

std::filesystem::path levelNamedBy(const Property& property, const std::filesystem::path& holder)
{
    const auto* file = property.as<FileValue>();
    if (file == nullptr) {
        return {};
    }
    const std::filesystem::path path = io::resolveReference(file->reference, holder.parent_path());
    const std::string extension = asciiLowercase(toUtf8(path.extension()));
    const bool isLevel = extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
    return isLevel && path.is_absolute() ? path : std::filesystem::path();
}

void installLevelLinks(Editor& editor)
{
    editor.actions().add(
        {.id = "object.follow",
         .text = Editor::tr("Open Lin&ked Level"),
         .menu = Menu::Edit,
         .section = 60,
         .submenu = Editor::tr("&Objects"),
         .keys = {Qt::CTRL | Qt::Key_Return},
         .icon = "forward",
         .needs = Needs::ObjectLayer,
         .enabledIf = [&editor] { return !levelOfSelectedObject(*editor.document()).empty(); }},
        [&editor] { openFile(editor, levelOfSelectedObject(*editor.document())); });
}

} // namespace tileweld
