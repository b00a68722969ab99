#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/grid/Cell.h"

#include <QCursor>
#include <QObject>

#include <optional>

class QKeyEvent;
class QToolBar;

namespace tileweld {

struct PointerEvent {
    Vec2 pixel;                            ///< Map pixels.
    Vec2 layerPixel;                       ///< The same, less the current layer's offset and parallax.
    Cell cell;                             ///< Of the current layer. It may lie outside the map.
    Qt::MouseButton button = Qt::NoButton; ///< The one pressed or released.
    Qt::MouseButtons buttons;              ///< Those held after the event.
    Qt::KeyboardModifiers modifiers;
};

/// What the mouse does on the canvas. A tool is active, and gets events, only while what it needs is
/// current. The canvas keeps the middle button, Space and the wheel to itself.
class Tool : public QObject, public Overlay {
public:
    virtual void activate() {}
    virtual void deactivate() {}
    /// Forget any drag or unfinished shape. Called before deactivate(), before the document changes, and
    /// before undo, redo and save. The document's gesture is then cancelled, if it is still open.
    virtual void cancel() {}

    virtual void pointerPressed(const PointerEvent& /*event*/) {}
    /// Also when a modifier changes, or the view moves under the pointer.
    virtual void pointerMoved(const PointerEvent& /*event*/) {}
    virtual void pointerReleased(const PointerEvent& /*event*/) {}
    /// In place of the second press.
    virtual void pointerDoubleClicked(const PointerEvent& event) { pointerPressed(event); }
    virtual void pointerLeft() {}

    /// A key that the tool wants goes to keyPressed(), and not to an action that has it. Escape during a
    /// gesture calls cancel() instead.
    virtual bool wantsKey(const QKeyEvent& /*event*/) const { return false; }
    virtual void keyPressed(const QKeyEvent& /*event*/) {}
    virtual void keyReleased(const QKeyEvent& /*event*/) {}

    void paint(QPainter& /*painter*/, const CanvasView& /*view*/) override {}
    /// Around what paint() draws, in map pixels, give or take a handle. After each event, and each change
    /// of map, selection or stamp, the canvas repaints the old and new bounds; given none, the whole view.
    virtual std::optional<Bounds> paintedBounds() const { return std::nullopt; }
    /// Asked after each event.
    virtual QCursor cursor() const { return Qt::ArrowCursor; }

    /// Called on each activation, to fill the emptied options toolbar, which deletes the widgets it is given.
    virtual void addOptions(QToolBar& /*toolBar*/) {}
};

} // namespace tileweld
