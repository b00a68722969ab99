#pragma once

#include "editor/features/tilesets/TileSheetView.h"

namespace tileweld {

/// A tileset whose tiles are picked one at a time, with a click or with the arrows and Enter. Unlike the
/// palette, it leaves the selected tile as it is.
class FramePicker : public TileSheetView {
    Q_OBJECT

public:
    explicit FramePicker(Editor& editor);

signals:
    void picked(int tileId);

protected:
    void paintOverTile(QPainter& painter, int id) const override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Cell m_cursor;
};

} // namespace tileweld
