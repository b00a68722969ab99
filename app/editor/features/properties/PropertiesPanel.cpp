#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/features/properties/Subjects.h"
#include "editor/workbench/ActionRegistry.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPointer>

namespace tileweld {

namespace {

/// Shows the fields of whatever was selected last.
class PropertiesPanel : public FieldForm {
    Q_DECLARE_TR_FUNCTIONS(PropertiesPanel)

public:
    explicit PropertiesPanel(Editor& editor) : FieldForm(editor), m_editor(editor)
    {
        setObjectName("propertyForm");
        connect(&editor, &Workbench::documentSwitched, this, [this] {
            ++m_ownerNumber;
            follow();
        });
        connect(&editor, &Workbench::mapChanged, this, &PropertiesPanel::follow);
        connect(&editor, &Workbench::selectionChanged, this, [this](Selection previous) {
            previous.cells = m_editor.document()->selection().cells;
            if (previous != m_editor.document()->selection()) {
                ++m_ownerNumber;
                follow();
            }
        });
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focus) {
            if (isAncestorOf(focus) && focus->testAttribute(Qt::WA_InputMethodEnabled) &&
                !focus->inherits("QPlainTextEdit")) {
                m_field = focus;
                focus->installEventFilter(this);
            }
        });
        addAction("map", tr("Map &Properties"), Menu::Map, Subject::Map);
        addAction("layer", tr("Layer &Properties"), Menu::Layer, Subject::Layer);
        addAction("tileset", tr("Tileset &Properties"), Menu::Tileset, Subject::Tileset);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        // Enter ends the typing, so that the next letter picks a tool and does not go into the value.
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if ((key == Qt::Key_Return || key == Qt::Key_Enter) && watched == m_field) {
            QMetaObject::invokeMethod(
                this,
                [this] {
                    if (isAncestorOf(QApplication::focusWidget())) {
                        m_editor.canvas().setFocus();
                    }
                },
                Qt::QueuedConnection);
        }
        return FieldForm::eventFilter(watched, event);
    }

private:
    void addAction(const QString& owner, const QString& text, Menu menu, Subject subject)
    {
        const auto exists = [this, subject] {
            const Document& document = *m_editor.document();
            return subject == Subject::Map ||
                   (subject == Subject::Layer ? document.currentLayer() != nullptr
                                              : document.currentTileset() != nullptr);
        };
        m_editor.actions().add({.id = owner + ".properties",
                                .text = text,
                                .menu = menu,
                                .section = 90,
                                .icon = "settings",
                                .enabledIf = exists},
                               [this, subject] {
                                   m_editor.document()->select(
                                       [&](Selection& selection) { selection.subject = subject; });
                                   m_editor.showDock("properties");
                               });
    }

    void follow()
    {
        // In the order of Subject.
        constexpr std::array fieldsOf{fieldsOfMap,     fieldsOfLayer, fieldsOfObjects,
                                      fieldsOfTileset, fieldsOfTiles, fieldsOfShapes};
        const Document* document = m_editor.document();
        setFields(document != nullptr ? fieldsOf[static_cast<int>(document->selection().subject)](*document)
                                      : Fields{},
                  QString::number(m_ownerNumber));
    }

    Editor& m_editor;
    QPointer<QWidget> m_field; ///< The last one for a line of text that had the focus.
    int m_ownerNumber = 0;     ///< Rises whenever something else is selected.
};

} // namespace

void installPropertiesPanel(Editor& editor)
{
    editor.addDock({.id = "properties", .title = PropertiesPanel::tr("Properties")},
                   new PropertiesPanel(editor));
}

} // namespace tileweld
