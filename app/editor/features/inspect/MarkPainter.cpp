#include "editor/features/inspect/MarkPainter.h"

#include "render/QtTypes.h"
#include "tileweld/geometry/Clipping.h"

#include <QPainter>

#include <numbers>

namespace tileweld {

namespace {

constexpr QColor markBackdrop(0, 0, 0, 200);
constexpr double markTickReach = 6;

/// Qt would stroke, and dash, all of a line that runs for miles beyond the view.
std::optional<QLineF> partOfLineIn(const QLineF& line, const QRectF& area)
{
    const auto part = segmentPartIn(toVec2(line.p1()), toVec2(line.p2()), toBounds(area));
    return part ? std::optional(QLineF(toQt(part->front()), toQt(part->back()))) : std::nullopt;
}

} // namespace

MarkPainter::MarkPainter(QPainter& painter, const Bounds& view)
    : m_painter(&painter), m_toScreen(painter.worldTransform()), m_view(m_toScreen.mapRect(toQt(view)))
{
    painter.save();
    painter.resetTransform();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setLayoutDirection(Qt::LeftToRight);
}

MarkPainter::~MarkPainter()
{
    m_painter->restore();
}

void MarkPainter::stroke(const QList<QLineF>& lines, const MarkStyle& style)
{
    constexpr double margin = 8;
    const QRectF area = m_view.adjusted(-margin, -margin, margin, margin);
    QList<QLineF> shown;
    for (const QLineF& line : lines) {
        if (const std::optional<QLineF> part = partOfLineIn(line, area)) {
            shown.append(*part);
        }
    }
    m_painter->setPen(QPen(markBackdrop, style.width + 2));
    m_painter->drawLines(shown);
    m_painter->setPen(QPen(style.color, style.width, style.isDashed ? Qt::DashLine : Qt::SolidLine));
    m_painter->drawLines(shown);
}

void MarkPainter::line(Vec2 from, Vec2 to, const MarkStyle& style)
{
    stroke({{toScreen(from), toScreen(to)}}, style);
}

void MarkPainter::polyline(std::span<const Point> points, const MarkStyle& style)
{
    QList<QLineF> lines;
    QPointF from = toScreen(toPixels(points.front()));
    for (const Point& point : points.subspan(1)) {
        // From afar, many points of a curve share a screen pixel.
        if (const QPointF to = toScreen(toPixels(point));
            (to - from).manhattanLength() >= 2 || &point == &points.back()) {
            lines.append({std::exchange(from, to), to});
        }
    }
    stroke(lines, style);
}

void MarkPainter::circle(Vec2 centre, double radius, const MarkStyle& style)
{
    // Chords that stay within a tenth of a screen pixel of the curve. Dashes are every other chord.
    const double reach = radius * m_toScreen.m11();
    const int count = 2 * qCeil(std::max(4.0, style.isDashed ? reach / 2 : 4 * std::sqrt(reach)));
    const auto pointAt = [&](int index) {
        const double angle = 2 * std::numbers::pi * index / count;
        return toScreen(centre) + QPointF(std::cos(angle), std::sin(angle)) * reach;
    };
    QList<QLineF> chords;
    for (int index = 0; index < count; index += style.isDashed ? 2 : 1) {
        chords.append({pointAt(index), pointAt(index + 1)});
    }
    stroke(chords, {style.color, style.width});
}

void MarkPainter::rectangle(const Bounds& bounds, const MarkStyle& style)
{
    const QRectF box(toScreen({bounds.left, bounds.top}), toScreen({bounds.right, bounds.bottom}));
    stroke({{box.topLeft(), box.topRight()},
            {box.topRight(), box.bottomRight()},
            {box.bottomRight(), box.bottomLeft()},
            {box.bottomLeft(), box.topLeft()}},
           style);
}

void MarkPainter::dot(Vec2 place, const QColor& color)
{
    constexpr double radius = 4;
    m_painter->setPen(QPen(markBackdrop, 1.5));
    m_painter->setBrush(color);
    m_painter->drawEllipse(toScreen(place), radius, radius);
}

void MarkPainter::arrow(Vec2 from, Vec2 direction)
{
    constexpr double length = 36;
    const QPointF along = toQt(direction);
    const QPointF across(-along.y(), along.x());
    const QPointF tip = toScreen(from) + along * length;
    stroke({{toScreen(from), tip}, {tip - along * 8 + across * 5, tip}, {tip - along * 8 - across * 5, tip}},
           {});
}

void MarkPainter::tick(Vec2 place, Vec2 normal)
{
    const QPointF reach = toQt(normal) * markTickReach;
    stroke({{toScreen(place) - reach, toScreen(place) + reach}}, {});
}

void MarkPainter::numberedTick(Vec2 place, int number)
{
    constexpr double leastSpacing = 4;
    const QPointF at = toScreen(place);
    if (at.x() < m_lastTick + leastSpacing || at.x() > m_view.right()) {
        return;
    }
    m_lastTick = at.x();
    tick(place, {0, 1});

    const QString text = QString::number(number);
    const double height = m_painter->fontMetrics().height();
    const double width = std::max(height, m_painter->fontMetrics().horizontalAdvance(text) + 8.0);
    const QRectF badge(at.x() - width / 2, at.y() - markTickReach - height, width, height);
    if (badge.left() > m_lastNumberEnd) {
        m_lastNumberEnd = badge.right();
        m_painter->setPen(markBackdrop);
        m_painter->setBrush(Qt::white);
        m_painter->drawRoundedRect(badge, height / 2, height / 2);
        m_painter->setPen(Qt::black);
        m_painter->drawText(badge, Qt::AlignCenter, text);
    }
}

void MarkPainter::label(Vec2 place, const QStringList& lines)
{
    constexpr QPointF gap(14, 14);
    constexpr QPointF padding(6, 3);
    const QFont plain = m_painter->font();
    QFont bold = plain;
    bold.setBold(true);
    const int lineHeight = QFontMetrics(bold).height();
    int width = 0;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        width = std::max(width, QFontMetrics(index == 0 ? bold : plain).horizontalAdvance(lines[index]));
    }
    const QPointF at = toScreen(place);
    QRectF box(at + gap,
               at + gap + QPointF(width, lineHeight * static_cast<int>(lines.size())) + padding * 2);
    box.moveLeft(std::max(m_view.left(), std::min(box.left(), m_view.right() - box.width())));
    if (box.bottom() > m_view.bottom()) {
        box.moveBottom(std::min(at.y() - 2 * gap.y(), m_view.bottom()));
    }
    box.moveTop(std::max(box.top(), m_view.top()));

    m_painter->setPen(Qt::NoPen);
    m_painter->setBrush(markBackdrop);
    m_painter->drawRoundedRect(box, 3, 3);
    m_painter->setPen(Qt::white);
    QRectF row(box.topLeft() + padding, QSizeF(width + 1, lineHeight));
    for (qsizetype index = 0; index < lines.size(); ++index) {
        m_painter->setFont(index == 0 ? bold : plain);
        m_painter->drawText(row, Qt::TextSingleLine, lines[index]);
        row.translate(0, lineHeight);
    }
    m_painter->setFont(plain);
}

} // namespace tileweld
