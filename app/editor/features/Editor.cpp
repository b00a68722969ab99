#include "editor/features/Editor.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/widgets/Typing.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QVBoxLayout>

namespace tileweld {

Editor::Editor(QMainWindow& window) : Workbench(window)
{
    // Each listens to the editor from here on, so they are up to date, in this order, before any feature.
    m_tools = std::make_unique<ToolSet>(*this);
    m_canvas = std::make_unique<Canvas>(*this, *m_tools);
    connect(m_tools.get(), &ToolSet::activeChanged, &actions(), &ActionRegistry::updateEnabled);
    connect(this, &Session::documentAboutToSwitch, this, [this](const Document* next) {
        if (next != nullptr) {
            commitTyping();
        }
        m_tools->cancel();
        m_tools->suspend();
    });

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
    qDeleteAll(window().findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
    while (!children().isEmpty()) {
        delete children().last();
    }
}

void Editor::addAboveCanvas(QWidget* bar)
{
    auto* layout = static_cast<QVBoxLayout*>(window().centralWidget()->layout());
    layout->insertWidget(layout->indexOf(m_canvas.get()), bar);
}

} // namespace tileweld
