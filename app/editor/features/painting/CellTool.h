#pragma once

#include "editor/canvas/Tool.h"
#include "editor/features/Editor.h"
#include "editor/features/painting/PaintTarget.h"

namespace tileweld {

/// A tool that works on the cells of a tile layer. It follows the pointer, and turns the press, movement
/// and release of one button at a time into a drag.
class CellTool : public Tool {
public:
    explicit CellTool(Editor& editor);

    void activate() override;
    void cancel() override { m_drag.reset(); }
    void pointerPressed(const PointerEvent& event) final;
    void pointerMoved(const PointerEvent& event) final;
    void pointerReleased(const PointerEvent& event) final;
    void pointerLeft() final;
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPressed(const QKeyEvent& /*event*/) override { abandonDrag(); }

protected:
    struct Drag {
        Qt::MouseButton button;
        Cell start;
        Qt::KeyboardModifiers modifiers; ///< At the press.
    };

    /// Returns whether to go on with the drag.
    virtual bool dragStarted(const Drag& drag) = 0;
    /// The pointer has come into another cell, or a modifier has changed; there may be no drag.
    virtual void pointerStepped(Cell /*previous*/) {}
    virtual void dragEnded(const Drag& drag) = 0;

    Editor& editor() const { return m_editor; }
    Document& document() const;
    Grid grid() const;
    PaintTarget target() const { return PaintTarget(m_editor); }

    bool hasPointer() const { return m_hasPointer || m_drag; }
    Cell cell() const { return m_cell; }
    bool holds(Qt::KeyboardModifier modifier) const { return m_modifiers.testFlag(modifier); }
    const std::optional<Drag>& drag() const { return m_drag; }
    bool isDraggingWith(Qt::MouseButton button) const { return m_drag && m_drag->button == button; }
    /// From the start of a drag to the pointer, within the map.
    CellRect areaOfDrag(const Drag& drag) const;
    /// In map pixels. Not empty, which would mean the whole view.
    Bounds pixelBoundsOf(const CellRect& area) const;

    /// After a change to what paint() draws that no event of the pointer caused.
    void refreshPreview() const;

private:
    void follow(const PointerEvent& event);
    void finishDrag();
    void abandonDrag();

    Editor& m_editor;
    bool m_hasPointer = false;
    Cell m_cell;
    Qt::KeyboardModifiers m_modifiers;
    std::optional<Drag> m_drag;
};

} // namespace tileweld
