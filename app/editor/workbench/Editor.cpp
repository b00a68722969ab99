#include "editor/workbench/Editor.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Typing.h"
#include "render/ImageCache.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QVBoxLayout>

namespace tileweld {

Editor::Editor(QMainWindow& window) : m_window(window), m_images(std::make_unique<ImageCache>())
{
    // Each listens to the editor from here on, so they are up to date, in this order, before any feature.
    m_actions = std::make_unique<ActionRegistry>(*this);
    m_tools = std::make_unique<ToolSet>(*this);
    m_canvas = std::make_unique<Canvas>(*this);
    connect(m_tools.get(), &ToolSet::activeChanged, m_actions.get(), &ActionRegistry::updateEnabled);

    auto* middle = new QWidget;
    auto* layout = new QVBoxLayout(middle);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_canvas.get(), 1);
    window.setCentralWidget(middle);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory can throw here.
Editor::~Editor()
{
    setDocument(nullptr);
    // Panels and features go while all that they refer to is still here.
    qDeleteAll(m_window.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
    while (!children().isEmpty()) {
        delete children().last();
    }
}

Document& Editor::addDocument(std::unique_ptr<Document> document)
{
    Document& added = *m_documents.emplace_back(std::move(document));
    emit documentAdded(&added);
    setDocument(&added);
    return added;
}

void Editor::setDocument(Document* document)
{
    if (document == m_document) {
        return;
    }
    if (document != nullptr) {
        commitTyping();
    }
    m_tools->cancel();
    m_tools->suspend();
    for (const QMetaObject::Connection& forward : std::exchange(m_forwards, {})) {
        disconnect(forward);
    }
    m_document = document;
    if (document != nullptr) {
        const LiveCollision* collision = &document->collision();
        m_forwards = {connect(document, &Document::mapChanged, this, &Editor::mapChanged),
                      connect(document, &Document::selectionChanged, this, &Editor::selectionChanged),
                      connect(document, &Document::fileStateChanged, this, &Editor::fileStateChanged),
                      connect(collision, &LiveCollision::changed, this, &Editor::collisionChanged),
                      connect(collision, &LiveCollision::outlinesChanged, this, &Editor::outlinesChanged)};
    }
    emit documentSwitched();
}

void Editor::removeDocument(Document& document)
{
    const auto position = std::ranges::find(m_documents, &document, &std::unique_ptr<Document>::get);
    const std::size_t index = position - m_documents.begin();
    if (&document == m_document) {
        const std::size_t neighbour = index + 1 < m_documents.size() ? index + 1 : index - 1;
        setDocument(m_documents.size() > 1 ? m_documents[neighbour].get() : nullptr);
    }
    const std::unique_ptr<Document> removed = std::move(*position);
    m_documents.erase(position);
    emit documentRemoved(removed.get());
}

void Editor::setStamp(Stamp stamp)
{
    m_stamp = std::move(stamp);
    emit stampChanged();
}

void Editor::addAboveCanvas(QWidget* bar)
{
    auto* layout = static_cast<QVBoxLayout*>(m_window.centralWidget()->layout());
    layout->insertWidget(layout->indexOf(m_canvas.get()), bar);
}

QDockWidget& Editor::addDock(const DockSpec& spec, QWidget* content)
{
    auto* dock = new QDockWidget(spec.title, &m_window);
    dock->setObjectName("dock." + spec.id);
    dock->setWidget(scrollingWhenCramped(content));

    if (const auto first = m_firstDocks.find(spec.place); first != m_firstDocks.end()) {
        m_window.tabifyDockWidget(first->second, dock);
        first->second->raise();
    } else {
        const bool isLeft = spec.place == DockPlace::Left || spec.place == DockPlace::LeftBottom;
        m_window.addDockWidget(spec.place == DockPlace::Bottom ? Qt::BottomDockWidgetArea
                               : isLeft                        ? Qt::LeftDockWidgetArea
                                                               : Qt::RightDockWidgetArea,
                               dock);
        m_firstDocks[spec.place] = dock;
    }
    dock->setVisible(spec.shownAtFirst);

    const ActionSpec actionSpec{.id = dock->objectName(),
                                .text = spec.title,
                                .menu = Menu::View,
                                .section = 80,
                                .submenu = tr("&Panels"),
                                .keys = spec.key.isEmpty() ? QList<QKeySequence>() : QList{spec.key}};
    // A dock behind another's tab is open but out of sight, and its key should bring it forward.
    QAction* action = m_actions->add(actionSpec, [this, dock, id = spec.id] {
        if (dock->visibleRegion().isEmpty()) {
            showDock(id);
        } else {
            dock->close();
        }
        m_actions->find(dock->objectName())->setChecked(!dock->isHidden());
    });
    action->setCheckable(true);
    action->setChecked(spec.shownAtFirst);
    connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
    return *dock;
}

void Editor::showDock(const QString& id)
{
    if (auto* dock = m_window.findChild<QDockWidget*>("dock." + id)) {
        dock->show();
        dock->raise();
    }
}

void Editor::showStatus(const QString& text)
{
    emit statusPosted(text);
}

void Editor::showError(const QString& summary, const QString& detail)
{
    auto* box = new QMessageBox(&m_window);
    box->setObjectName("error");
    box->setAttribute(Qt::WA_DeleteOnClose);
    setMessage(*box, QMessageBox::Critical, summary, detail);
    box->open();
}

} // namespace tileweld
