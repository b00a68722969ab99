#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/collision/Outlines.h"

#include <QColor>
#include <QLineF>
#include <QList>

namespace tileweld {

/// Draws many edges in one colour. It can be built on any thread.
class EdgeOverlay : public Overlay {
public:
    EdgeOverlay() = default;
    /// `width` is in screen pixels.
    EdgeOverlay(const QColor& color, double width) : m_color(color), m_width(width) {}

    void addEdgesOf(const GroupOutline& group);
    void addEdges(std::span<const Point> points, bool isRing);
    /// Nothing if there are too many to make out, or to draw within a frame.
    std::optional<QList<QLineF>> edgesIn(const Bounds& area) const;

    void paint(QPainter& painter, const CanvasView& view) override;

private:
    /// Edges that follow each other, and so lie near each other.
    struct Run {
        Bounds bounds;
        std::vector<Segment> edges;
    };

    QColor m_color = Qt::white;
    double m_width = 0;
    std::vector<Run> m_runs;
};

} // namespace tileweld
