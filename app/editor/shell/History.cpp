#include "editor/canvas/ToolSet.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/Editor.h"

#include <QUndoGroup>
#include <QUndoStack>
#include <QUndoView>

namespace tileweld {

void installHistory(Editor& editor)
{
    auto* stacks = new QUndoGroup(&editor);
    QObject::connect(&editor, &Editor::documentAdded, stacks,
                     [stacks](const Document* document) { stacks->addStack(&document->undoStack()); });
    QObject::connect(&editor, &Editor::documentSwitched, stacks, [&editor, stacks] {
        stacks->setActiveStack(editor.document() != nullptr ? &editor.document()->undoStack() : nullptr);
    });

    ActionRegistry& actions = editor.actions();
    const auto spec = [](const char* id, const QString& text, QList<QKeySequence> keys, const char* icon,
                         std::function<bool()> enabledIf) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::Edit,
                          .section = 10,
                          .keys = std::move(keys),
                          .icon = icon,
                          .enabledIf = std::move(enabledIf),
                          .onToolBar = true};
    };
    const auto canUndo = [&editor] {
        return editor.document()->isInGesture() || editor.document()->undoStack().canUndo();
    };
    const auto canRedo = [&editor] { return editor.document()->undoStack().canRedo(); };
    QAction* undo = actions.add(
        spec("edit.undo", Editor::tr("&Undo"), {Qt::CTRL | Qt::Key_Z}, "undo", canUndo), [&editor, stacks] {
            // In the middle of a drag, it is the drag that is undone.
            const bool wasDragging = editor.document()->isInGesture();
            editor.tools().cancel();
            if (!wasDragging) {
                stacks->undo();
            }
        });
    QAction* redo =
        actions.add(spec("edit.redo", Editor::tr("&Redo"),
                         {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, "redo", canRedo),
                    [&editor, stacks] {
                        editor.tools().cancel();
                        stacks->redo();
                    });
    QObject::connect(stacks, &QUndoGroup::indexChanged, &actions, [&actions, stacks, undo, redo] {
        undo->setText(Editor::tr("&Undo %1").arg(plainLabel(stacks->undoText())).trimmed());
        redo->setText(Editor::tr("&Redo %1").arg(plainLabel(stacks->redoText())).trimmed());
        actions.updateEnabled();
    });

    auto* list = new QUndoView(stacks);
    list->setAccessibleName(Editor::tr("History"));
    list->setEmptyLabel(Editor::tr("As opened"));
    list->setUniformItemSizes(true);
    editor.addDock({"history", Editor::tr("History"), DockPlace::LeftBottom, false}, list);
}

} // namespace tileweld
