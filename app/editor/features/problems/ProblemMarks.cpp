#include "editor/features/problems/ProblemMarks.h"

#include "editor/canvas/Canvas.h"
#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {
namespace {

/// Round the place and not over it, since what is wrong there is thinner than any pen. Sizes are on screen.
void ringProblemPlace(QPainter& painter, const ProblemPlace& place, double zoom, double radius,
                      double penWidth)
{
    constexpr double longestRing = 3000;
    const QLineF line(toQt(place.from), toQt(place.to));
    const double length = std::min(line.length() * zoom, longestRing);
    const QRectF ring(-length / 2 - radius, -radius, length + 2 * radius, 2 * radius);
    painter.save();
    painter.translate(line.center());
    painter.rotate(-line.angle());
    painter.scale(1 / zoom, 1 / zoom);
    // Red on white shows on any art, whatever the theme.
    for (const QPen& pen : {QPen(Qt::white, penWidth + 2), QPen(QColor(225, 20, 60), penWidth)}) {
        painter.setPen(pen);
        painter.drawRoundedRect(ring, radius, radius);
    }
    painter.restore();
}

} // namespace

ProblemMarks::ProblemMarks(Canvas& canvas) : m_canvas(canvas)
{
    canvas.addOverlay(this);
}

ProblemMarks::~ProblemMarks()
{
    m_canvas.removeOverlay(this);
}

void ProblemMarks::show(std::vector<ProblemPlace> places, std::size_t current)
{
    if (places != m_places || current != m_current) {
        m_places = std::move(places);
        m_current = current;
        m_canvas.refresh();
    }
}

void ProblemMarks::paint(QPainter& painter, const CanvasView& view)
{
    if (m_places.empty()) {
        return;
    }
    constexpr double boldRadius = 18;
    constexpr std::size_t othersEachWay = 50; // A thousand rings would cost a frame.
    const double margin = (boldRadius + 4) / view.zoom;
    const auto isExposed = [&](const ProblemPlace& place) {
        const QRectF box = QRectF(toQt(place.from), toQt(place.to)).normalized();
        return view.exposed.touches(
            {box.left() - margin, box.top() - margin, box.right() + margin, box.bottom() + margin});
    };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const std::size_t end = std::min(m_current + othersEachWay + 1, m_places.size());
    for (std::size_t index = m_current - std::min(m_current, othersEachWay); index < end; ++index) {
        if (index != m_current && isExposed(m_places[index])) {
            ringProblemPlace(painter, m_places[index], view.zoom, 8, 1);
        }
    }
    if (isExposed(m_places[m_current])) {
        ringProblemPlace(painter, m_places[m_current], view.zoom, boldRadius, 3);
    }
}

} // namespace tileweld
