#pragma once

#include "editor/canvas/Tool.h"

#include <QGraphicsView>

#include <memory>

namespace tileweld {

class CanvasInput;
class CanvasScene;
class ToolSet;
class Workbench;
struct PlacedLayer;

/// The view of the current document. It pans and zooms, and hands the pointer to the active tool.
class Canvas : public QGraphicsView {
    Q_OBJECT

public:
    Canvas(Workbench& workbench, ToolSet& tools);

    ToolSet& tools() const { return m_tools; }
    ~Canvas() override;

    /// Screen pixels per map pixel.
    double zoom() const { return transform().m11(); }
    /// About the pointer if it is over the canvas, else about the middle.
    void setZoom(double zoom);
    void zoomBySteps(int steps);
    Vec2 center() const;
    void setCenter(Vec2 pixel);
    /// In the viewport's coordinates.
    void panBy(QPoint shift);
    /// Centres the area and zooms to show all of it.
    void zoomToFit(const Bounds& area);
    Bounds visibleArea() const;
    struct Viewpoint {
        Vec2 center;
        double zoom = 1;
    };
    /// Of a document that has been shown.
    const Viewpoint& viewpointOf(const QObject* document) const { return m_viewpoints.at(document); }
    /// What the scroll bars reach besides the map.
    void setSurroundingBounds(const Bounds& bounds);

    /// Between the viewport's coordinates and map pixels.
    Vec2 toMap(QPointF position) const;
    QPointF toViewport(Vec2 pixel) const;
    /// Where a layer is drawn: its offset, and its parallax at the present view.
    Vec2 offsetOf(const PlacedLayer& layer) const;
    Vec2 currentLayerOffset() const;

    /// Whether a press would pan the view, and not reach the tool.
    bool isReadyToPan() const;
    /// Nothing while the pointer is elsewhere.
    std::optional<PointerEvent> pointer() const;

    /// Drawn in the order added, below the tool. The caller keeps it alive until it is removed.
    void addOverlay(Overlay* overlay);
    void removeOverlay(Overlay* overlay);
    /// Schedules a repaint of the overlays and the tool, everywhere or around some map pixels.
    void refresh();
    void refresh(const Bounds& area);
    /// For a tool whose preview has changed without an event.
    void refreshTool();

    /// Has the scene's stale pages drawn soon, and repaints only where they change.
    void scheduleFrame();

    /// Otherwise the bare wheel scrolls, and zooms with Ctrl.
    void setWheelZooms(bool zooms);

    /// The map, its collision and what is shown of them.
    CanvasScene& content() const { return *m_scene; }

signals:
    void viewChanged();
    /// See pointer().
    void pointerChanged();

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void showDocument();
    void setView(double zoom, Vec2 pixel, QPointF position);
    void noteViewChange();
    void updateScrollRange(const Bounds& view);

    Workbench& m_workbench;
    ToolSet& m_tools;
    std::unique_ptr<CanvasScene> m_scene;
    std::unique_ptr<CanvasInput> m_input;
    std::vector<Overlay*> m_overlays;
    std::map<const QObject*, Viewpoint> m_viewpoints; ///< By document.
    Bounds m_mapBounds;
    Bounds m_surroundingBounds;
    std::optional<Bounds> m_fitted; ///< Fitted again on a resize, until the view is moved or used.
    bool m_isSettingView = false;
    bool m_isFrameScheduled = false;
};

} // namespace tileweld
