#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"

namespace tileweld {

/// Makes copies of a model object. Rectangles, ellipses and capsules are dragged out (Shift: square, Alt:
/// from the centre); points, texts and tile objects are put down with a click.
class BoxCreator : public ObjectEditor {
    Q_DECLARE_TR_FUNCTIONS(BoxCreator)

public:
    BoxCreator(ObjectHost& host, ObjectShape shape);

    void setModel(MapObject model) { m_model = std::move(model); }
    /// The object that letting go of the button, or a click, would add.
    std::optional<MapObject> draft() const;

    void press(const ObjectPointer& pointer) override;
    void move(const ObjectPointer& pointer) override { m_pointer = pointer; }
    void release(const ObjectPointer& pointer) override;
    bool wantsKey(int key) const override { return key == Qt::Key_Escape && m_pressed; }
    void keyPress(int /*key*/, Qt::KeyboardModifiers /*modifiers*/) override { cancel(); }
    void cancel() override;
    void paint(ObjectPainter& painter) const override;
    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }

private:
    bool isDraggedOut() const;
    Vec2 storedAt(Vec2 pixel) const;

    MapObject m_model;
    std::optional<Vec2> m_pressed;
    std::optional<ObjectPointer> m_pointer;
};

} // namespace tileweld
