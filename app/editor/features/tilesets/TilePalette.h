#pragma once

#include "editor/features/tilesets/TileSheetView.h"

#include <set>

namespace tileweld {

/// Where tiles are picked: for the stamp, and for whatever works on the selected tiles.
class TilePalette : public TileSheetView {
    Q_OBJECT

public:
    explicit TilePalette(Editor& editor);

    void setShowsShapes(bool shown);

signals:
    /// By a double click or Enter.
    void tileActivated();

protected:
    void paintOverTile(QPainter& painter, int id) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool wantsKey(const QKeyEvent& event) const override;
    bool viewportEvent(QEvent* event) override;

private:
    void followDocument();
    /// The tiles from the anchor to that slot, with those that the drag keeps or takes away.
    void selectUpTo(Cell slot);
    void makeStamp();
    void paintSelection(QPainter& painter, int id) const;

    std::set<int> m_selected;
    std::optional<int> m_current;
    std::set<int> m_kept;
    Cell m_anchor;
    Cell m_cursor;
    bool m_subtracts = false;
    bool m_isDragging = false;
    bool m_showsShapes = true;
};

} // namespace tileweld
