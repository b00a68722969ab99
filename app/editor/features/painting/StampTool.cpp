#include "editor/features/painting/StampTool.h"

#include "editor/features/painting/BrushOptions.h"
#include "editor/session/Document.h"
#include "tileweld/edit/cells/CellSteps.h"

namespace tileweld {

void StampTool::cancel()
{
    BrushTool::cancel();
    m_figureStart.reset();
    m_isStroking = false;
}

void StampTool::addOptions(QToolBar& toolBar)
{
    BrushTool::addOptions(toolBar);
    options().addSizeControl(toolBar);
}

std::vector<Dab> StampTool::dabsAt(const std::vector<Cell>& cells) const
{
    std::vector<Dab> dabs;
    if (const Brush* current = brush()) {
        for (const Cell centre : cells) {
            dabs.push_back(current->dabAround(centre, options().size()));
        }
    }
    return dabs;
}

std::vector<Dab> StampTool::pendingDabs() const
{
    if (!m_figureStart) {
        return dabsAt({cell()});
    }
    if (!holds(Qt::ControlModifier)) {
        return dabsAt(lineOfCells(grid(), *m_figureStart, cell()));
    }
    const Cell span = cell() - *m_figureStart;
    const auto radius = static_cast<int>(std::lround(std::hypot(span.x, span.y)));
    const Cell corner{radius, radius};
    return dabsAt(CellRegion::ellipse(cellsBetween(*m_figureStart - corner, *m_figureStart + corner)).rim());
}

bool StampTool::leftPressed()
{
    if (drawsFigure()) {
        m_figureStart = m_figureStart.value_or(cell());
    } else {
        m_isStroking = true;
        document().beginGesture();
        apply(strokeName(), dabsAt({cell()}));
    }
    return true;
}

void StampTool::pointerStepped(Cell previous)
{
    if (m_isStroking) {
        std::vector<Cell> cells = lineOfCells(grid(), previous, cell());
        cells.erase(cells.begin());
        apply(strokeName(), dabsAt(cells));
    } else if (!drawsFigure() && !drag()) {
        m_figureStart.reset();
    }
}

void StampTool::leftReleased(const Drag& /*drag*/)
{
    if (std::exchange(m_isStroking, false)) {
        document().endGesture();
    } else if (m_figureStart != cell()) {
        apply(strokeName(), pendingDabs());
        // The next line goes on from the end of this one.
        m_figureStart = drawsFigure() && !holds(Qt::ControlModifier) ? std::optional(cell()) : std::nullopt;
    }
    reseed();
}

} // namespace tileweld
