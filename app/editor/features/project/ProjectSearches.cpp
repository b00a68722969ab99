#include "editor/features/project/ProjectSearches.h"

#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/features/project/FindingsPanel.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/model/Instances.h"

#include <QInputDialog>
#include <QMainWindow>

namespace tileweld {
namespace {

void findSelectedTiles(FindingsPanel& results, const Document& document)
{
    const Shared<Tileset> sought = document.currentTileset()->tileset;
    const std::vector<int> ids = document.selection().tileIds;
    // Each level has its own copy of an embedded tileset, which is known by its name and picture.
    const auto isSought = [=](const Tileset& tileset, int id) {
        return std::ranges::count(ids, id) > 0 && tileset.path == sought->path &&
               (!tileset.path.empty() ||
                (tileset.name == sought->name && tileset.image.path == sought->image.path));
    };
    results.findUses((ids.size() == 1 ? Editor::tr("tile %1 of %2").arg(ids.front())
                                      : Editor::tr("%1 tiles of %2").arg(ids.size()))
                         .arg(toQt(sought->name)),
                     [=](const Map& map) { return usesOfTiles(map, isSought); });
}

void findChosenClass(FindingsPanel& results, Editor& editor)
{
    const Map& map = editor.document()->map();
    QStringList names;
    if (const MapObject* object = editor.document()->firstSelectedObject()) {
        names << toQt(classInForce(map, *object));
    }
    for (const PropertyType& type : map.types()) {
        names << toQt(type.name);
    }
    names.removeAll({});
    names.removeDuplicates();
    bool isChosen = false;
    const QString name = QInputDialog::getItem(&editor.window(), Editor::tr("Find Uses"),
                                               Editor::tr("&Class or enum:"), names, 0, true, &isChosen);
    if (isChosen && !name.isEmpty()) {
        results.findUses(name, [name](const Map& level) { return usesOfClass(level, name.toStdString()); });
    }
}

} // namespace

void findUsesOfFile(FindingsPanel& results, const ProjectEntry& entry)
{
    results.findUses(toQt(entry.file.filename()), [entry](const Map& map) {
        return entry.role == FileRole::Template ? usesOfTemplate(map, entry.file)
                                                : usesOfTiles(map, [&](const Tileset& tileset, int) {
                                                      return tileset.path == entry.file;
                                                  });
    });
}

FindingsPanel& addProjectSearches(Editor& editor)
{
    auto* results = new FindingsPanel(editor);
    editor.addDock({.id = "findings",
                    .title = Editor::tr("Search Results"),
                    .place = DockPlace::Bottom,
                    .shownAtFirst = false},
                   results);
    const auto add = [&editor](const char* id, const QString& text,
                               const std::function<bool(const Document&)>& enabledIf,
                               const std::function<void()>& run) {
        editor.actions().add({.id = id,
                              .text = text,
                              .menu = Menu::Edit,
                              .section = 90,
                              .submenu = Editor::tr("Find in All Le&vels"),
                              .enabledIf =
                                  [&editor, enabledIf] {
                                      return !memberOfCurrentProject(editor).empty() &&
                                             enabledIf(*editor.document());
                                  }},
                             run);
    };
    const auto always = [](const Document&) { return true; };
    add(
        "find.tiles", Editor::tr("Uses of the Selected &Tiles"),
        [](const Document& document) { return !document.selection().tileIds.empty(); },
        [&editor, results] { findSelectedTiles(*results, *editor.document()); });
    add("find.class", Editor::tr("Uses of a &Class…"), always,
        [&editor, results] { findChosenClass(*results, editor); });
    add(
        "find.template", Editor::tr("Uses of the &Object's Template"),
        [](const Document& document) {
            const MapObject* object = document.firstSelectedObject();
            return object != nullptr && object->objectTemplate;
        },
        [&editor, results] {
            findUsesOfFile(*results, {FileRole::Template,
                                      editor.document()->firstSelectedObject()->objectTemplate->path});
        });
    add("find.problems", Editor::tr("&Problems in All Levels"), always,
        [results] { results->findProblems(); });
    return *results;
}

} // namespace tileweld
