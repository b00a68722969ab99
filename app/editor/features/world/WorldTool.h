#pragma once

#include "editor/canvas/Tool.h"
#include "editor/features/world/OpenWorld.h"

namespace tileweld {

/// Shows the whole world undimmed. It selects, moves, resizes and draws levels.
class WorldTool : public Tool {
public:
    WorldTool(Editor& editor, OpenWorld& world);

    /// Else the current level.
    std::size_t selected() const;

    void activate() override { m_world.setDimmed(false); }
    void deactivate() override { m_world.setDimmed(true); }
    void cancel() override { m_drag.reset(); }
    void pointerPressed(const PointerEvent& event) override;
    void pointerMoved(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& event) override;
    void pointerDoubleClicked(const PointerEvent& event) override;
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPressed(const QKeyEvent& event) override;
    void paint(QPainter& painter, const CanvasView& view) override;
    QCursor cursor() const override;
    void addOptions(QToolBar& toolBar) override;

private:
    struct Drag {
        std::optional<std::size_t> level; ///< Nothing while a new one is drawn.
        Qt::Edges edges;                  ///< Those that are resized; none for a move.
        Vec2 start;
        Bounds area;
        bool hasMoved = false;
    };

    Qt::Edges edgesAt(Vec2 point) const;
    Bounds draggedArea(const PointerEvent& event) const;
    /// How far an area must shift for a side to meet another level's, or else for its corner to be on the
    /// grid.
    Vec2 snapOf(const Bounds& area, std::optional<std::size_t> except) const;
    void finish(const Drag& drag);

    Editor& m_editor;
    OpenWorld& m_world;
    std::pair<std::filesystem::path, std::string> m_selected;
    std::optional<Drag> m_drag;
    Grid m_selectedGrid; ///< As last read for a resize.
    Qt::Edges m_hoveredEdges;
};

} // namespace tileweld
