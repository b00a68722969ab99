#include "editor/features/Editor.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Saving.h"
#include "editor/workbench/ActionRegistry.h"

#include <QMainWindow>

namespace tileweld {

void installFileActions(Editor& editor)
{
    const auto add = [&editor](int section, ActionSpec spec, const std::function<void()>& run) {
        spec.menu = Menu::File;
        spec.section = section;
        editor.actions().add(std::move(spec), run);
    };
    add(10,
        {.id = "file.open",
         .text = Editor::tr("&Open…"),
         .keys = {Qt::CTRL | Qt::Key_O},
         .icon = "open",
         .needs = Needs::Nothing,
         .onToolBar = true},
        [&editor] {
            for (const std::filesystem::path& file : askWhatToOpen(editor)) {
                openFile(editor, file);
            }
        });
    add(20,
        {.id = "file.save",
         .text = Editor::tr("&Save"),
         .keys = {Qt::CTRL | Qt::Key_S},
         .icon = "save",
         .onToolBar = true},
        [&editor] { save(editor, *editor.document()); });
    add(20,
        {.id = "file.saveAs", .text = Editor::tr("Save &As…"), .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
        [&editor] { saveAs(editor, *editor.document()); });
    add(20, {.id = "file.saveAll", .text = Editor::tr("Save A&ll")}, [&editor] { saveAll(editor); });
    add(20,
        {.id = "file.reload",
         .text = Editor::tr("Reloa&d"),
         .keys = {Qt::CTRL | Qt::Key_R},
         .icon = "reload",
         .enabledIf = [&editor] { return !editor.document()->fileState().source.empty(); }},
        [&editor] { reload(editor, *editor.document()); });
    add(90,
        {.id = "file.close", .text = Editor::tr("&Close"), .keys = {Qt::CTRL | Qt::Key_W}, .icon = "close"},
        [&editor] { closeDocument(editor, *editor.document()); });
    add(90,
        {.id = "file.closeAll", .text = Editor::tr("Close All"), .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_W}},
        [&editor] { closeAllDocuments(editor); });
    add(90,
        {.id = "file.quit",
         .text = Editor::tr("&Quit"),
         .keys = {Qt::CTRL | Qt::Key_Q},
         .needs = Needs::Nothing},
        [&editor] { editor.window().close(); });
}

} // namespace tileweld
