#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/editing/ObjectPainter.h"
#include "editor/features/tileshapes/ShapeCommands.h"
#include "editor/features/tileshapes/ShapePanel.h"

namespace tileweld {
namespace {

/// Jumps from a cell on the map to its tile's shapes.
class ShapePickerTool : public Tool {
public:
    ShapePickerTool(Editor& editor, ShapePanel& panel) : m_editor(editor), m_panel(panel) {}

    void pointerMoved(const PointerEvent& event) override { m_target = targetAt(event.pixel); }
    void pointerLeft() override { m_target.reset(); }
    void cancel() override { m_target.reset(); }
    void pointerReleased(const PointerEvent& event) override
    {
        if (const std::optional<Target> target = targetAt(event.pixel);
            target && event.button == Qt::LeftButton) {
            m_panel.openCell(target->layerId, target->cell);
        }
    }

    void paint(QPainter& painter, const CanvasView& /*view*/) override
    {
        if (m_target) {
            ObjectPainter(painter).line(m_target->outline, true, ObjectPainter::Line::Selected);
        }
    }
    std::optional<Bounds> paintedBounds() const override
    {
        Bounds bounds;
        for (const Vec2 point : m_target ? m_target->outline : std::vector<Vec2>()) {
            bounds.include(point);
        }
        return bounds;
    }
    QCursor cursor() const override { return m_target ? Qt::PointingHandCursor : Qt::ArrowCursor; }

private:
    struct Target {
        int layerId;
        Cell cell;
        std::vector<Vec2> outline; ///< Map pixels.
    };

    /// The current layer's tile, or else the topmost one that shows.
    std::optional<Target> targetAt(Vec2 pixel) const
    {
        const Map& map = m_editor.document()->map();
        std::optional<Target> target;
        for (const PlacedLayer& placed : map.flatLayers()) {
            const auto* tiles = placed.layer->as<TileLayer>();
            const Vec2 offset = m_editor.canvas().offsetOf(placed);
            const Cell cell = map.grid.cellAt(pixel - offset);
            if (tiles == nullptr || !placed.visible || map.tileOf(tiles->cells.at(cell)).tileset == nullptr) {
                continue;
            }
            target = {placed.layer->id, cell, map.grid.cellShape()};
            for (Vec2& point : target->outline) {
                point = point + map.grid.anchor(cell) + offset;
            }
            if (placed.layer == m_editor.document()->currentLayer()) {
                break;
            }
        }
        return target;
    }

    Editor& m_editor;
    ShapePanel& m_panel;
    std::optional<Target> m_target;
};

} // namespace

void installTileShapes(Editor& editor)
{
    auto* panel = new ShapePanel(editor, *new ShapeCommands(editor));
    editor.actions().add({.id = "shapes.edit",
                          .text = ShapePanel::tr("&Edit Collision Shapes"),
                          .menu = Menu::Tileset,
                          .icon = "edit-points"},
                         [panel] { panel->open(); });
    editor.addDock({.id = "shapes",
                    .title = ShapePanel::tr("Tile Collision"),
                    .place = DockPlace::Bottom,
                    .shownAtFirst = false,
                    .key = Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                   panel);
    editor.tools().add({.id = "tileShape",
                        .text = ShapePanel::tr("Edit Tile Shape"),
                        .key = Qt::Key_K,
                        .icon = "collision-shapes",
                        .order = 90,
                        .hint = ShapePanel::tr("Click a tile on the map to edit its collision shapes")},
                       std::make_unique<ShapePickerTool>(editor, *panel));
}

} // namespace tileweld
