#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/model/Tileset.h"

#include <QAbstractScrollArea>

namespace tileweld {

class Editor;

/// The tiles of one tileset in a scrolling grid. A sheet keeps its columns; a collection wraps.
class TileSheetView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TileSheetView(Editor& editor);

    void setTileset(const Shared<Tileset>& tileset);

    /// Screen pixels per pixel. Without one, the tiles fit the width.
    std::optional<double> fixedZoom() const { return m_fixedZoom; }
    void setFixedZoom(std::optional<double> zoom);

    /// Where the tile's picture is drawn, in the viewport.
    QRectF tileRect(int id) const;
    /// From the pixels of that picture.
    QTransform tileToViewport(int id) const;
    void scrollToTile(int id);

    /// Nothing for any key but an arrow.
    static std::optional<Cell> arrowStep(int key);

signals:
    void zoomChanged();

protected:
    Editor& editor() const { return m_editor; }
    const Tileset& tileset() const { return *m_tileset; }

    /// A slot is a place in the grid. The nearest one to a point of the viewport:
    Cell slotAt(QPointF position) const;
    Cell slotOf(int id) const;
    QRectF slotRect(Cell slot) const;
    std::optional<int> tileIn(Cell slot) const;
    std::optional<int> tileAt(QPointF position) const;

    /// Draws over a tile that is in view. The painter is in the viewport, and is restored afterwards.
    virtual void paintOverTile(QPainter& painter, int id) const = 0;

    /// Whether that key is the sheet's, and not an action's that has it.
    virtual bool wantsKey(const QKeyEvent& event) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void arrange();
    double fittingZoom() const;
    int rows() const;

    Editor& m_editor;
    Shared<Tileset> m_tileset;
    std::vector<int> m_collectionIds;
    std::optional<double> m_fixedZoom;
    double m_zoom = 1;
    int m_columns = 1;
    QSize m_pitch{1, 1}; ///< Of the slots, in screen pixels.
};

/// A grey chequer that shows where a picture is transparent.
QBrush transparencyBrush();

} // namespace tileweld
