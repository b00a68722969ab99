#include "tools/CellTool.h"

#include "canvas/Canvas.h"
#include "tools/cells/CellLattice.h"
#include "window/Editor.h"

#include <QKeyEvent>

namespace tileweld {

Document& CellTool::document() const
{
    return *m_editor.document();
}

const Grid& CellTool::grid() const
{
    return document().map().grid;
}

void CellTool::activate()
{
    m_hasPointer = false;
    if (const std::optional<PointerEvent> pointer = m_editor.canvas().pointer()) {
        pointerMoved(*pointer);
    }
}

void CellTool::pointerPressed(const PointerEvent& event)
{
    if (m_drag) {
        abandonDrag();
        return;
    }
    pointerMoved(event);
    if (const Drag drag{event.button, event.cell, event.modifiers}; dragStarted(drag)) {
        m_drag = drag;
    }
}

void CellTool::pointerMoved(const PointerEvent& event)
{
    if (hasPointer() && event.cell == m_cell && event.modifiers == m_modifiers) {
        return;
    }
    m_hasPointer = true;
    m_modifiers = event.modifiers;
    pointerStepped(std::exchange(m_cell, event.cell));
}

void CellTool::pointerReleased(const PointerEvent& event)
{
    if (isDraggingWith(event.button)) {
        pointerMoved(event);
        dragEnded(*std::exchange(m_drag, std::nullopt));
    }
}

void CellTool::pointerLeft()
{
    m_hasPointer = false;
}

bool CellTool::wantsKey(const QKeyEvent& event) const
{
    return m_drag && event.key() == Qt::Key_Escape;
}

void CellTool::abandonDrag()
{
    cancel();
    if (document().isInGesture()) {
        document().cancelGesture();
    }
}

CellRect CellTool::areaOfDrag(const Drag& drag) const
{
    return cellsBetween(drag.start, m_cell).intersected(paintableArea(grid()));
}

Bounds CellTool::pixelBoundsOf(const CellRect& area) const
{
    return Transform::translation(m_editor.canvas().currentLayerOffset())(
        grid().boundsOf(area.isEmpty() ? CellRect::of(m_cell) : area));
}

} // namespace tileweld
