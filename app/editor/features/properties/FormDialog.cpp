#include "editor/features/properties/FormDialog.h"

#include "editor/features/Editor.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/Typing.h"
#include "editor/workbench/ActionRegistry.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {

class FormDialog::Form : public FieldForm {
public:
    Form(Editor& host, FormDialog& dialog) : FieldForm(host), m_dialog(dialog) {}

    void edit(const QString& text, const Change& change, const QString& mergeKey) override
    {
        if (editor().document() != nullptr) {
            m_dialog.edit(text, change, mergeKey);
        }
    }
    void complain(const QString& text) override { m_dialog.showNote(text); }

private:
    FormDialog& m_dialog;
};

FormDialog::FormDialog(Editor& editor)
    : QDialog(&editor.window()), m_form(new Form(editor, *this)), m_body(new QHBoxLayout),
      m_note(wrappingLabel())
{
    m_note->setObjectName("note");
    QPushButton* close = textButton(tr("Close"), [this] { reject(); });
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_note, 1);
    foot->addWidget(close, 0, Qt::AlignBottom);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_body, 1);
    layout->addLayout(foot);
    m_body->addWidget(m_form, 1);
    for (const char* id : {"edit.undo", "edit.redo", "file.save"}) {
        addAction(editor.actions().find(id));
    }
    const auto refresh = [this, &editor] {
        showNote({});
        if (editor.document() == nullptr) {
            hide();
        } else if (isVisible()) {
            follow();
        }
    };
    connect(&editor, &Editor::documentSwitched, this, refresh);
    connect(&editor, &Editor::mapChanged, this, [refresh](const MapDiff& changes) {
        if (changes.before()->projectFiles != changes.after()->projectFiles) {
            refresh();
        }
    });
    connect(
        &editor.project(), &OpenProject::editRefused, this,
        [this, refresh](const QString& reason) {
            refresh();
            showNote(reason);
        },
        Qt::QueuedConnection);
    // A template that no object uses changes no map.
    connect(&editor.project(), &OpenProject::changed, this, [refresh](const ProjectDiff& changes) {
        if (!changes.templates.empty()) {
            refresh();
        }
    });
}

void FormDialog::showNote(const QString& text)
{
    m_note->setText(text);
}

void FormDialog::done(int result)
{
    commitTyping();
    QDialog::done(result);
}

void FormDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter finishes a value, not the dialog.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QDialog::keyPressEvent(event);
    }
}

} // namespace tileweld
