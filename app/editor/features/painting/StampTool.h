#pragma once

#include "editor/features/painting/BrushTool.h"

namespace tileweld {

/// Paints the stamp freehand, along a line (Shift) or around a circle (Ctrl+Shift).
class StampTool : public BrushTool {
    Q_DECLARE_TR_FUNCTIONS(StampTool)

public:
    using BrushTool::BrushTool;

    void cancel() override;
    void addOptions(QToolBar& toolBar) override;

protected:
    virtual QString strokeName() const { return tr("Paint"); }
    virtual bool drawsFigure() const { return holds(Qt::ShiftModifier); }

private:
    std::vector<Dab> pendingDabs() const override;
    bool leftPressed() override;
    void pointerStepped(Cell previous) override;
    void leftReleased(const Drag& drag) override;
    std::vector<Dab> dabsAt(const std::vector<Cell>& cells) const;

    std::optional<Cell> m_figureStart; ///< The start of a line, or the centre of a circle.
    bool m_isStroking = false;
};

} // namespace tileweld
