#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/export/ExportGeometry.h"

#include <QLineF>
#include <QList>

namespace tileweld {

/// Draws the edges of what an export would write. It can be built on any thread.
class PiecesOverlay : public Overlay {
public:
    PiecesOverlay() = default;
    explicit PiecesOverlay(const std::vector<ExportGroup>& groups);

    void paint(QPainter& painter, const CanvasView& view) override;

private:
    /// Edges that follow each other in the export, and so lie near each other.
    struct Run {
        Bounds bounds;
        std::vector<Segment> edges;
    };

    void addEdges(std::span<const Point> points, bool isRing);
    /// Nothing if there are too many to make out, or to draw within a frame.
    std::optional<QList<QLineF>> edgesIn(const Bounds& area) const;

    std::vector<Run> m_runs;
};

} // namespace tileweld
