#pragma once

#include "editor/canvas/Tool.h"
#include "tileweld/edit/terrain/TerrainFill.h"

#include <QCoreApplication>

namespace tileweld {

class BrushOptions;
class Editor;
class TerrainChoice;

/// The terrain brush.
class TerrainTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TerrainTool)

public:
    TerrainTool(Editor& editor, TerrainChoice& choice);

    void activate() override;
    void cancel() override;
    void pointerPressed(const PointerEvent& event) override;
    void pointerMoved(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& event) override;
    void pointerLeft() override;
    void paint(QPainter& painter, const CanvasView& view) override;
    std::optional<Bounds> paintedBounds() const override;
    void addOptions(QToolBar& toolBar) override;

private:
    const Grid& grid() const;
    /// Why the brush has nothing to paint with, or empty.
    QString obstacle() const;
    /// From one pixel of the layer to the pointer.
    TerrainDab dabFrom(Vec2 start, const PointerEvent& event) const;
    void addBlock(std::set<Spot>& spots, Spot centre, int cells) const;
    void apply(const TerrainDab& dab);
    void pick(Vec2 pixel);

    Editor& m_editor;
    TerrainChoice& m_choice;
    BrushOptions& m_options;
    bool m_isPainting = false;
    std::optional<Vec2> m_lastPainted;
    std::uint32_t m_seed = 0;
    std::set<Spot> m_hoveredSpots;
    std::map<Cell, Gid> m_preview;
};

} // namespace tileweld
