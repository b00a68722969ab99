#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"
#include "editor/features/objects/editing/SelectionFrame.h"

namespace tileweld {

/// Selects, moves, resizes and rotates objects.
class ObjectSelector : public ObjectEditor {
    Q_DECLARE_TR_FUNCTIONS(ObjectSelector)

public:
    using ObjectEditor::ObjectEditor;

    /// Selects the object at that pixel, unless it is among the selected ones.
    void selectForMenu(Vec2 pixel);

    void press(const ObjectPointer& pointer) override;
    void move(const ObjectPointer& pointer) override;
    void release(const ObjectPointer& pointer) override;
    bool wantsKey(int key) const override;
    void keyPress(int key, Qt::KeyboardModifiers modifiers) override;
    void cancel() override;
    void paint(ObjectPainter& painter) const override;
    Qt::CursorShape cursor() const override;

private:
    enum class Grip { Nothing, Object, Side, Knob };
    /// What lies under the pointer.
    struct Target {
        Grip grip = Grip::Nothing;
        int key = 0;
        SelectionFrame::Side side;
    };

    SelectionFrame frame() const { return {host().selectedObjects(), reach()}; }
    Target targetAt(const ObjectPointer& pointer) const;
    void startDrag(const ObjectPointer& pointer);
    void endDrag();
    void click(const ObjectPointer& pointer);
    void moveObjects(const ObjectPointer& pointer);
    void resizeObjects(const ObjectPointer& pointer);
    void rotateObjects(const ObjectPointer& pointer);

    Target m_target;
    Vec2 m_pixel;
    std::optional<Vec2> m_pressed;
    bool m_isBanding = false;
    std::optional<SelectionFrame> m_original; ///< The selection as it was when the open drag began.
    QString m_readout;
};

} // namespace tileweld
