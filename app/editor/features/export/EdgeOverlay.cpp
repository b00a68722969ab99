#include "editor/features/export/EdgeOverlay.h"

#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {

void EdgeOverlay::addEdgesOf(const GroupOutline& group)
{
    for (const Polygon polygon : group.polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            addEdges(polygon.ring(index), true);
        }
    }
    for (const std::vector<Line>* lines : {&group.lines, &group.oneWayLines}) {
        for (const Line& line : *lines) {
            addEdges(line, false);
        }
    }
}

void EdgeOverlay::addEdges(std::span<const Point> points, bool isRing)
{
    constexpr std::size_t edgesPerRun = 128;
    for (std::size_t index = isRing ? 0 : 1; index < points.size(); ++index) {
        if (m_runs.empty() || m_runs.back().edges.size() == edgesPerRun) {
            m_runs.emplace_back();
        }
        const Segment edge{index == 0 ? points.back() : points[index - 1], points[index]};
        m_runs.back().edges.push_back(edge);
        m_runs.back().bounds.include(boundsOf(std::array{edge.from, edge.to}));
    }
}

std::optional<QList<QLineF>> EdgeOverlay::edgesIn(const Bounds& area) const
{
    constexpr qsizetype mostEdges = 40000;
    QList<QLineF> edges;
    for (const Run& run : m_runs) {
        if (!run.bounds.touches(area)) {
            continue;
        }
        for (const Segment& edge : run.edges) {
            if (boundsOf(std::array{edge.from, edge.to}).touches(area)) {
                edges.emplace_back(toQt(toPixels(edge.from)), toQt(toPixels(edge.to)));
            }
        }
        if (edges.size() > mostEdges) {
            return std::nullopt;
        }
    }
    return edges;
}

void EdgeOverlay::paint(QPainter& painter, const CanvasView& view)
{
    const std::optional<QList<QLineF>> edges = edgesIn(grown(view.exposed, (m_width + 1) / view.zoom));
    if (!edges) {
        return;
    }
    // A dark line beside the light one keeps it visible on any art. Hairlines are what Qt draws fast.
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF shadow(1 / view.zoom, 1 / view.zoom);
    painter.translate(shadow);
    painter.setPen(QPen(QColor(0, 0, 0, 170), m_width / view.zoom));
    painter.drawLines(*edges);
    painter.translate(-shadow);
    painter.setPen(QPen(m_color, m_width / view.zoom));
    painter.drawLines(*edges);
}

} // namespace tileweld
