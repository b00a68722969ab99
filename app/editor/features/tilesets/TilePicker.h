#pragma once

#include "editor/features/tilesets/TileSheetView.h"

#include <set>

namespace tileweld {

/// A sheet on which a tile, or a rectangle of them, is picked with a click, a drag, or the arrows and Space
/// or Enter. Unlike the palette, it leaves the selected tiles as they are.
class TilePicker : public TileSheetView {
    Q_OBJECT

public:
    explicit TilePicker(Editor& editor);

    void setMarked(std::set<int> tiles);

signals:
    /// Row by row. `adds` with Ctrl or Shift.
    void picked(const std::vector<int>& tiles, bool adds);

protected:
    void paintOverTile(QPainter& painter, int id) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    CellRect draggedSlots() const;

    std::set<int> m_marked;
    std::optional<Cell> m_anchor;
    Cell m_cursor;
};

} // namespace tileweld
