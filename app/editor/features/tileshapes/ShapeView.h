#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"
#include "tileweld/edit/shapes/TileNeighbours.h"
#include "tileweld/edit/shapes/TileShapes.h"

#include <QWidget>

namespace tileweld {

class Editor;
class ShapeHost;
struct CurrentTile;

/// The current tile, magnified among its neighbours. It hands the mouse and keys to an ObjectEditor.
class ShapeView : public QWidget {
    Q_OBJECT

public:
    ShapeView(Editor& editor, ShapeHost& host);

    void setTool(ObjectEditor* tool);
    /// While that cell holds the current tile, the neighbours are the map's and not the sheet's.
    void setSourceCell(int layerId, Cell cell);
    /// Shown in place of the tile's own shapes, which meanwhile cannot be edited.
    void setPreview(std::optional<TileShapes> shapes);

    /// From the tile's pixels.
    QTransform toWidget() const;
    QSize sizeHint() const override { return {180, 180}; }

signals:
    /// The tool has handled input, which may have changed the points that it holds.
    void toolUsed();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void followTile();
    void forward(void (ObjectEditor::*handler)(const ObjectPointer&), const QMouseEvent& event);
    std::vector<TileNeighbour> neighbours(const CurrentTile& tile) const;
    void paintGrid(QPainter& painter, const CurrentTile& tile) const;

    Editor& m_editor;
    ShapeHost& m_host;
    ObjectEditor* m_tool = nullptr;
    std::tuple<const void*, int, int> m_shown; ///< The document, tileset and tile.
    std::optional<std::pair<int, Cell>> m_source;
    std::optional<TileShapes> m_preview;
    double m_magnification = 1; ///< Over the size that fits.
    QPointF m_pan;
    QPointF m_lastPosition;
    bool m_isPressed = false;
};

} // namespace tileweld
