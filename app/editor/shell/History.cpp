#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/widgets/PlainText.h"

#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include <QListWidget>
#include <QMainWindow>
#include <QScopedValueRollback>
#include <QTimer>
#include <QUndoGroup>
#include <QUndoStack>

namespace tileweld {

namespace {

/// Undoes or redoes up to that index. It asks before each step that would overwrite a later change.
void travelInHistory(Editor& editor, int index)
{
    Document& document = *editor.document();
    QUndoStack& stack = document.undoStack();
    for (index = std::clamp(index, 0, stack.count()); stack.index() != index;) {
        const bool undoes = index < stack.index();
        const auto [conflicts, obstacle] = document.outlookOf(undoes ? Direction::Undo : Direction::Redo);
        if (!obstacle.empty()) {
            editor.showError(undoes ? Editor::tr("“%1” cannot be undone now.").arg(stack.undoText())
                                    : Editor::tr("“%1” cannot be redone now.").arg(stack.redoText()),
                             toQt(obstacle));
            return;
        }
        QStringList parts;
        for (const std::string& part : conflicts) {
            parts << toQt(part);
        }
        constexpr int mostListed = 8;
        const QString question = undoes ? Editor::tr("Undo “%1”?").arg(stack.undoText())
                                        : Editor::tr("Redo “%1”?").arg(stack.redoText());
        const QString detail =
            Editor::tr("That overwrites a later change, made in another tab or on disk, to:\n%1")
                .arg(parts.mid(0, mostListed).join('\n') + (parts.size() > mostListed ? "\n…" : ""));
        if (!parts.isEmpty() && !confirm(editor.window(), question, detail,
                                         undoes ? Editor::tr("&Undo Anyway") : Editor::tr("&Redo Anyway"))) {
            return;
        }
        stack.setIndex(stack.index() + (undoes ? -1 : 1));
    }
}

/// QUndoView would not ask.
class HistoryList : public QListWidget {
public:
    HistoryList(Editor& editor, const QUndoGroup& stacks) : m_stacks(stacks)
    {
        setObjectName("history");
        setAccessibleName(Editor::tr("History"));
        setUniformItemSizes(true);
        connect(&stacks, &QUndoGroup::indexChanged, this, &HistoryList::refresh);
        connect(this, &QListWidget::currentRowChanged, this, [this, &editor](int row) {
            if (!m_isBusy && row >= 0) {
                m_isBusy = true;
                editor.tools().cancel();
                travelInHistory(editor, row);
                m_isBusy = false;
                QTimer::singleShot(0, this, &HistoryList::refresh);
            }
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh()
    {
        if (!isVisible() || m_isBusy) {
            return;
        }
        const QScopedValueRollback busy(m_isBusy, true);
        const QUndoStack* stack = m_stacks.activeStack();
        const int rows = stack != nullptr ? stack->count() + 1 : 0;
        model()->removeRows(rows, count() - rows);
        for (int row = 0; row < rows; ++row) {
            (row < count() ? item(row) : new QListWidgetItem(this))
                ->setText(row == 0 ? Editor::tr("As opened") : stack->text(row - 1));
        }
        setCurrentRow(stack != nullptr ? stack->index() : -1);
    }

    const QUndoGroup& m_stacks;
    bool m_isBusy = false; ///< Then the current row does not change by the user's choice.
};

} // namespace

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
                travelInHistory(editor, stacks->activeStack()->index() - 1);
            }
        });
    QAction* redo =
        actions.add(spec("edit.redo", Editor::tr("&Redo"),
                         {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, "redo", canRedo),
                    [&editor, stacks] {
                        editor.tools().cancel();
                        travelInHistory(editor, stacks->activeStack()->index() + 1);
                    });
    QObject::connect(stacks, &QUndoGroup::indexChanged, &actions, [&actions, stacks, undo, redo] {
        undo->setText(Editor::tr("&Undo %1").arg(plainLabel(stacks->undoText())).trimmed());
        redo->setText(Editor::tr("&Redo %1").arg(plainLabel(stacks->redoText())).trimmed());
        actions.updateEnabled();
    });

    editor.addDock({"history", Editor::tr("History"), DockPlace::LeftBottom, false},
                   new HistoryList(editor, *stacks));
}

} // namespace tileweld
