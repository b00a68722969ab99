#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"

namespace tileweld {

/// Draws a shape point by point. A click on the first point closes a polygon; Enter, a right click or a
/// double click ends it as `endsAs`, a polygon or a polyline. Backspace takes a point back.
class PolygonCreator : public ObjectEditor {
    Q_DECLARE_TR_FUNCTIONS(PolygonCreator)

public:
    PolygonCreator(ObjectHost& host, ObjectShape endsAs) : ObjectEditor(host), m_endsAs(endsAs) {}

    void press(const ObjectPointer& pointer) override;
    void move(const ObjectPointer& pointer) override { m_pointer = pointer; }
    void release(const ObjectPointer& /*pointer*/) override {}
    void doubleClick(const ObjectPointer& pointer) override;
    void leave() override;
    bool wantsKey(int key) const override;
    void keyPress(int key, Qt::KeyboardModifiers modifiers) override;
    void cancel() override;
    void paint(ObjectPainter& painter) const override;
    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }

private:
    Transform projection() const { return host().place({}).projection; }
    Vec2 nextPoint() const;
    bool wouldClose() const;
    void finish(ObjectShape shape);

    ObjectShape m_endsAs;
    std::vector<Vec2> m_points; ///< In stored coordinates.
    std::optional<ObjectPointer> m_pointer;
};

} // namespace tileweld
