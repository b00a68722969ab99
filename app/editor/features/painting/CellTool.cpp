#include "editor/features/painting/CellTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "tileweld/edit/cells/CellSteps.h"

#include <QKeyEvent>

namespace tileweld {

CellTool::CellTool(Editor& editor) : m_editor(editor)
{
    // A key may choose another layer in the middle of a drag. What was painted until then stays.
    connect(&editor, &Editor::selectionChanged, this, [this](const Selection& previous) {
        if (m_drag && previous.layerId != document().selection().layerId) {
            cancel();
            document().endGesture();
        }
    });
}

void CellTool::refreshPreview() const
{
    if (m_editor.tools().active() == this) {
        m_editor.canvas().refreshTool();
    }
}

Document& CellTool::document() const
{
    return *m_editor.document();
}

Grid CellTool::grid() const
{
    return document().grid();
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
    // The release may have come while the press was still being handled, behind a progress dialog.
    if (m_drag && !event.buttons.testFlag(m_drag->button)) {
        finishDrag();
    }
    follow(event);
}

void CellTool::follow(const PointerEvent& event)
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
        follow(event);
        finishDrag();
    }
}

void CellTool::finishDrag()
{
    if (const std::optional<Drag> ended = std::exchange(m_drag, std::nullopt)) {
        dragEnded(*ended);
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
