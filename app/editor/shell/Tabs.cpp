#include "editor/features/Editor.h"
#include "editor/features/files/Saving.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QTabBar>

namespace tileweld {

namespace {

/// A tab for each open document.
class DocumentTabs : public QTabBar {
    Q_DECLARE_TR_FUNCTIONS(DocumentTabs)

public:
    explicit DocumentTabs(Editor& editor) : m_editor(editor)
    {
        setObjectName("tabs");
        setAccessibleName(tr("Open maps"));
        setDocumentMode(true);
        setExpanding(false);
        setTabsClosable(true);
        setMovable(true);

        connect(&editor, &Editor::documentAdded, this, [this](Document* document) {
            const QSignalBlocker quiet(this);
            setTabData(addTab({}), QVariant::fromValue(document));
            showName(document);
            connect(document, &Document::fileStateChanged, this, [this, document] { showName(document); });
        });
        connect(&editor, &Editor::documentRemoved, this, [this](const Document* document) {
            const QSignalBlocker quiet(this);
            removeTab(indexOf(document));
        });
        connect(&editor, &Editor::documentSwitched, this,
                [this] { setCurrentIndex(indexOf(m_editor.document())); });
        connect(this, &QTabBar::currentChanged, this,
                [this](int index) { m_editor.setDocument(documentAt(index)); });
        connect(this, &QTabBar::tabCloseRequested, this,
                [this](int index) { closeDocument(m_editor, *documentAt(index)); });

        addSwitchAction("view.nextMap", tr("Next Map"), {Qt::CTRL | Qt::Key_Tab, Qt::ALT | Qt::Key_Right}, 1);
        addSwitchAction("view.previousMap", tr("Previous Map"),
                        {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::ALT | Qt::Key_Left}, -1);
    }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override
    {
        if (const int index = tabAt(event->pos()); event->button() == Qt::MiddleButton && index >= 0) {
            emit tabCloseRequested(index);
        } else {
            QTabBar::mouseReleaseEvent(event);
        }
    }

private:
    Document* documentAt(int index) const { return tabData(index).value<Document*>(); }

    int indexOf(const Document* document) const
    {
        int index = count() - 1;
        while (index >= 0 && documentAt(index) != document) {
            --index;
        }
        return index;
    }

    void showName(const Document* document)
    {
        const int index = indexOf(document);
        setTabText(index, plainLabel(document->displayName()) + (document->isModified() ? "*" : ""));
        setTabToolTip(index, document->filePath().empty() ? tr("Not saved yet")
                                                          : plainToolTip(toQt(document->filePath())));
    }

    void addSwitchAction(const QString& id, const QString& text, const QList<QKeySequence>& keys, int step)
    {
        m_editor.actions().add(
            {.id = id, .text = text, .menu = Menu::View, .section = 90, .keys = keys},
            [this, step] { setCurrentIndex((currentIndex() + step + count()) % count()); });
    }

    Editor& m_editor;
};

} // namespace

void installTabs(Editor& editor)
{
    editor.addAboveCanvas(new DocumentTabs(editor));
}

} // namespace tileweld
