#pragma once

#include "editor/features/painting/BrushTool.h"

class QAction;

namespace tileweld {

/// Fills a dragged rectangle or ellipse. Shift makes it square or round; Alt centres it on the start.
class ShapeFillTool : public BrushTool {
    Q_DECLARE_TR_FUNCTIONS(ShapeFillTool)

public:
    ShapeFillTool(Editor& editor, BrushOptions& options);

    void addOptions(QToolBar& toolBar) override;

private:
    std::vector<Dab> pendingDabs() const override;
    bool leftPressed() override { return true; }
    void leftReleased(const Drag& drag) override;
    CellRect boxFrom(Cell start) const;
    Dab dabFrom(Cell start) const;

    QAction* m_rectangle;
    QAction* m_ellipse;
};

} // namespace tileweld
