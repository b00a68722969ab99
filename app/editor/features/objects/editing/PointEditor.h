#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"

namespace tileweld {

/// Moves, adds and deletes the points of the selected polygons and polylines.
class PointEditor : public ObjectEditor {
    Q_DECLARE_TR_FUNCTIONS(PointEditor)

public:
    using ObjectEditor::ObjectEditor;

    /// Where the selected point lies, in stored coordinates, if there is just one.
    std::optional<Vec2> currentPoint() const;

    void press(const ObjectPointer& pointer) override;
    void move(const ObjectPointer& pointer) override;
    void release(const ObjectPointer& pointer) override;
    void doubleClick(const ObjectPointer& pointer) override;
    bool wantsKey(int key) const override;
    void keyPress(int key, Qt::KeyboardModifiers modifiers) override;
    void cancel() override;
    void paint(ObjectPainter& painter) const override;
    Qt::CursorShape cursor() const override { return m_hovered ? Qt::SizeAllCursor : Qt::ArrowCursor; }

private:
    using PointId = std::pair<int, std::size_t>; ///< An object's key, and an index into its points.
    struct Handle {
        PointId id;
        Vec2 pixel;
        Transform projection;
    };

    std::vector<Handle> handles() const;
    std::vector<Handle> chosenHandles() const;
    std::optional<Handle> handleAt(Vec2 pixel) const;
    /// The nearest place on an edge, with the id that a point put there would get.
    std::optional<Handle> edgeAt(Vec2 pixel) const;
    void moveChosen(const std::vector<PlacedObject>& objects, Vec2 pixels);
    void removeChosen();
    void chooseWithin(const Bounds& area, bool extends);
    void endDrag();

    std::set<PointId> m_chosen; ///< After an undo, some may no longer exist.
    std::optional<Handle> m_hovered;
    Vec2 m_pixel;
    std::optional<Vec2> m_pressed;
    bool m_isBanding = false;
    std::optional<std::vector<PlacedObject>>
        m_original; ///< The objects as they were when the open drag began.
};

} // namespace tileweld
