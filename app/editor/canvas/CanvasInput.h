#pragma once

#include "editor/canvas/Tool.h"

class QMouseEvent;
class QWheelEvent;

namespace tileweld {

class Canvas;
class Workbench;

/// Turns the mouse and keyboard into panning, zooming and events for the active tool.
class CanvasInput : public QObject {
public:
    CanvasInput(Workbench& workbench, Canvas& canvas);

    std::optional<PointerEvent> pointer() const;
    /// In the viewport.
    std::optional<QPointF> position() const { return m_position; }
    bool isSpaceHeld() const { return m_isSpaceHeld; }
    void setWheelZooms(bool zooms) { m_wheelZooms = zooms; }

    /// Tells the tool where the pointer is, after something other than the mouse has changed that.
    void repeatMove();
    /// Repaints the tool's preview and sets its cursor.
    void showTool();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool filterViewportEvent(QEvent& event);
    bool filterKey(QKeyEvent& event);
    bool watchHeldKeys(const QKeyEvent& event);
    void followMouse(const QMouseEvent& event);
    /// A menu, a dialog or another window may take a button's release. The tool then gets one where it last
    /// saw the pointer, so that no stroke runs on.
    void releaseAllBut(Qt::MouseButtons held);
    bool pan(const QMouseEvent& event);
    void sendToTool(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    void leave();

    Workbench& m_workbench;
    Canvas& m_canvas;
    std::optional<QPointF> m_position;
    Qt::MouseButtons m_buttons;
    Qt::KeyboardModifiers m_modifiers;
    std::optional<PointerEvent> m_lastSent; ///< To the active tool.
    bool m_mayHaveLostRelease = false;
    bool m_hadLastPress = false;
    bool m_isSpaceHeld = false;
    Qt::MouseButton m_panButton = Qt::NoButton;
    bool m_wheelZooms = false;
    std::optional<Bounds> m_toolBounds; ///< As last painted; nothing for the whole view.
};

} // namespace tileweld
