#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/grid/Grid.h"

#include <QColor>

#include <functional>

namespace tileweld {

class CellRegion;

constexpr QColor selectedCellsColor{190, 130, 255};
constexpr QColor erasedCellsColor{255, 70, 70};

/// Tints and outlines cells of the current layer, at a cost that follows the view and not their number.
class RegionPainter {
public:
    RegionPainter(QPainter& painter, const CanvasView& view, const Grid& grid);

    /// The exposed part of the view, without the current layer's offset.
    const Bounds& exposed() const { return m_exposed; }

    /// The outline is opaque; the colour's alpha is that of the tint.
    void paint(const CellRect& bounds, const std::function<bool(Cell)>& contains, QColor color);
    void paint(const CellRegion& region, QColor color);

private:
    void paintCells(const CellRect& area, const std::function<bool(Cell)>& contains, QColor color);
    void paintSamples(const CellRect& area, const std::function<bool(Cell)>& contains, QColor color);

    QPainter& m_painter;
    CanvasView m_view;
    Grid m_grid;
    Bounds m_exposed;
};

QColor withAlpha(QColor color, int alpha);

} // namespace tileweld
