#include "editor/features/navigation/Markings.h"

#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {
namespace {

constexpr double mostMarkingsInAFrame = 3000;
constexpr double overviewSide = 1024;

/// As convex polygons, which Qt fills many times as fast as it strokes a wide pen.
void fillAlong(QPainter& painter, const QPolygonF& line, double halfWidth)
{
    for (qsizetype index = 1; index < line.size(); ++index) {
        const QPointF along = line[index] - line[index - 1];
        const QPointF aside =
            QPointF(-along.y(), along.x()) * (halfWidth / std::max(std::hypot(along.x(), along.y()), 1e-9));
        const std::array corners{line[index - 1] + aside, line[index] + aside, line[index] - aside,
                                 line[index - 1] - aside};
        painter.drawConvexPolygon(corners.data(), corners.size());
    }
}

} // namespace

Markings::Markings(std::vector<Marking> markings) : m_markings(std::move(markings))
{
    std::vector<Bounds> boxes;
    for (const Marking& marking : m_markings) {
        m_bounds.include(boxes.emplace_back(toBounds(marking.points.boundingRect())));
        m_byHash.emplace_back(
            qHashBits(marking.points.data(), marking.points.size() * sizeof(QPointF), marking.color),
            boxes.back());
    }
    std::ranges::sort(m_byHash, {}, [](const auto& entry) { return entry.first; });
    m_tree = BoxTree(boxes);
    if (static_cast<double>(m_markings.size()) > mostMarkingsInAFrame) {
        m_bounds = grown(m_bounds, 1);
        const double zoom = overviewSide / std::max(m_bounds.width(), m_bounds.height());
        m_overview = QImage(qCeil(m_bounds.width() * zoom), qCeil(m_bounds.height() * zoom),
                            QImage::Format_ARGB32_Premultiplied);
        m_overview.fill(Qt::transparent);
        m_bounds = {m_bounds.left, m_bounds.top, m_bounds.left + m_overview.width() / zoom,
                    m_bounds.top + m_overview.height() / zoom};
        QPainter painter(&m_overview);
        painter.scale(zoom, zoom);
        painter.translate(-m_bounds.left, -m_bounds.top);
        draw(painter, m_bounds, zoom);
    }
}

void Markings::paint(QPainter& painter, const CanvasView& view) const
{
    // By the whole window and not the exposed part, so that a partial repaint matches the rest.
    const double shownArea = painter.window().width() * (painter.window().height() / view.zoom / view.zoom);
    if (!m_overview.isNull() && static_cast<double>(m_markings.size()) * shownArea >
                                    mostMarkingsInAFrame * m_bounds.width() * m_bounds.height()) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
        painter.drawImage(toQt(m_bounds), m_overview);
    } else {
        draw(painter, view.exposed, view.zoom);
    }
}

void Markings::draw(QPainter& painter, const Bounds& area, double zoom) const
{
    const bool isClose = zoom >= 0.5;
    std::vector<std::size_t> shown;
    m_tree.forEach([around = grown(area, 4 / zoom)](const Bounds& box) { return box.touches(around); },
                   [&](std::size_t index) { shown.push_back(index); });
    std::ranges::sort(shown);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const std::size_t index : shown) {
        const Marking& marking = m_markings[index];
        if (marking.isArea) {
            painter.setPen(isClose ? QPen(QColor::fromRgba(marking.color), 0) : QPen(Qt::NoPen));
            painter.setBrush(QColor::fromRgba(marking.color));
            painter.drawConvexPolygon(marking.points);
            continue;
        }
        painter.setPen(Qt::NoPen);
        if (isClose) {
            painter.setBrush(QColor(20, 20, 30));
            fillAlong(painter, marking.points, 3 / zoom);
        }
        painter.setBrush(QColor::fromRgba(marking.color));
        fillAlong(painter, marking.points, (isClose ? 2 : 1) / zoom);
    }
}

Bounds Markings::differenceFrom(const Markings& other) const
{
    std::vector<std::pair<std::size_t, Bounds>> changed;
    std::ranges::set_symmetric_difference(
        m_byHash, other.m_byHash, std::back_inserter(changed),
        [](const auto& first, const auto& second) { return first.first < second.first; });
    Bounds bounds;
    for (const auto& entry : changed) {
        bounds.include(entry.second);
    }
    return bounds;
}

} // namespace tileweld
