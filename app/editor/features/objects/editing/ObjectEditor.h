#pragma once

#include "editor/features/objects/editing/ObjectHost.h"

#include <QCoreApplication>

#include <optional>

namespace tileweld {

class ObjectPainter;

struct ObjectPointer {
    Vec2 pixel;
    Qt::MouseButton button = Qt::NoButton; ///< The one that went down or up.
    Qt::KeyboardModifiers modifiers;

    bool holds(Qt::KeyboardModifier modifier) const { return modifiers.testFlag(modifier); }
};

/// One way of working on a host's objects with the mouse and the keys. The view that shows the objects
/// forwards its input, and repaints after each call.
class ObjectEditor {
public:
    explicit ObjectEditor(ObjectHost& host) : m_host(&host) {}
    virtual ~ObjectEditor() = default;
    Q_DISABLE_COPY_MOVE(ObjectEditor)

    virtual void press(const ObjectPointer& pointer) = 0;
    /// With or without a button down.
    virtual void move(const ObjectPointer& pointer) = 0;
    virtual void release(const ObjectPointer& pointer) = 0;
    /// Comes in place of the second press.
    virtual void doubleClick(const ObjectPointer& pointer) { press(pointer); }
    virtual void leave() {}
    /// Whether keyPress() has a use for the key just now, so that it should win over a shortcut.
    virtual bool wantsKey(int key) const = 0;
    virtual void keyPress(int key, Qt::KeyboardModifiers modifiers) = 0;
    /// Abandons whatever is half done. Call it before the host's objects are swapped for others.
    virtual void cancel() = 0;

    /// Draws selection, handles and drafts, but not the objects themselves.
    virtual void paint(ObjectPainter& painter) const = 0;
    virtual Qt::CursorShape cursor() const { return Qt::ArrowCursor; }

protected:
    ObjectHost& host() const { return *m_host; }

    /// How near, in pixels, the pointer must be to take hold of a handle or a line.
    double reach() const;
    /// Whether the pointer has gone far enough to mean a drag and not a click.
    bool isDrag(Vec2 pressed, Vec2 now) const;
    /// The pixel that the host's rule takes `pixel` to.
    Vec2 snappedPixel(Vec2 pixel, const Transform& projection, bool toggled) const;
    /// Those that the pointer is in first, then those that it is near; each lot topmost first.
    std::vector<PlacedObject> objectsAt(Vec2 pixel) const;
    ObjectKeys keysTouching(const Bounds& area) const;

    static bool isArrow(int key);
    /// In pixels.
    Vec2 arrowStep(int key, Qt::KeyboardModifiers modifiers) const;

private:
    ObjectHost* m_host;
};

} // namespace tileweld
