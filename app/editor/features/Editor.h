#pragma once

#include "editor/workbench/Workbench.h"

namespace tileweld {

class Canvas;
class ToolSet;

/// A workbench with its canvas and tools. A feature is a function, listed in shell/Features.cpp, that takes
/// the least that it needs: the Session, the Workbench or this. What it creates, it parents to that or hands
/// to it.
class Editor : public Workbench {
    Q_OBJECT

public:
    explicit Editor(QMainWindow& window);
    ~Editor() override;

    Canvas& canvas() const { return *m_canvas; }
    ToolSet& tools() const { return *m_tools; }
    /// Below any added before.
    void addAboveCanvas(QWidget* bar);

private:
    std::unique_ptr<ToolSet> m_tools;
    std::unique_ptr<Canvas> m_canvas;
};

} // namespace tileweld
