#pragma once

#include "editor/features/painting/StampTool.h"

namespace tileweld {

/// Erases freehand, or a rectangle with the right button. Shift reaches every layer that can be edited.
class EraserTool : public StampTool {
    Q_DECLARE_TR_FUNCTIONS(EraserTool)

public:
    using StampTool::StampTool;

    void addOptions(QToolBar& toolBar) override;
    bool paintsStamp() const override { return false; }

private:
    QString strokeName() const override { return tr("Erase"); }
    bool drawsFigure() const override { return false; }
    const Brush* brush() const override { return &m_eraser; }
    std::vector<int> paintedLayerIds() const override;
    void rightReleased(const Drag& drag) override;

    Brush m_eraser;
};

} // namespace tileweld
