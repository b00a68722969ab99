#include "editor/features/autorules/PatternGrid.h"

#include "editor/features/tilesets/TileSheetView.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace tileweld {
namespace {

QRect patternCellIn(const QRect& area, Cell offset, int size)
{
    const int side = area.width() / size;
    const int margin = (area.width() - side * size) / 2;
    const int gap = side >= 12 ? 2 : side >= 5 ? 1 : 0;
    return {area.left() + margin + (offset.x + size / 2) * side,
            area.top() + margin + (offset.y + size / 2) * side, side - gap, side - gap};
}

} // namespace

QString titleOfEntry(int entry, const LayerDefinition& source)
{
    if (entry == pattern::anything) {
        return PatternGrid::tr("Any value");
    }
    if (entry <= pattern::mostValue) {
        const IntGridValue* value = source.findValue(entry);
        return value != nullptr && !value->name.empty() ? toQt(value->name)
                                                        : PatternGrid::tr("Value %1").arg(entry);
    }
    const int uid = entry / pattern::ofGroup(0) - 1;
    const auto group = std::ranges::find(source.valueGroups, uid, &ValueGroup::uid);
    return uid == 0
               ? PatternGrid::tr("Any without a group")
               : PatternGrid::tr("Any of %1")
                     .arg(group != source.valueGroups.end() && !group->name.empty() ? toQt(group->name)
                                                                                    : QString::number(uid));
}

QColor colorOfEntry(int entry, const LayerDefinition& source)
{
    const auto found = std::ranges::find_if(source.values, [entry](const IntGridValue& value) {
        return entry == value.number || entry == pattern::ofGroup(value.group);
    });
    return found != source.values.end() ? QColor(toQt(found->color)) : QColor(225, 228, 235);
}

void paintPattern(QPainter& painter, const QRect& area, const AutoRule& rule, int size,
                  const LayerDefinition& source)
{
    for (int index = 0; index < size * size; ++index) {
        const Cell offset{index % size - size / 2, index / size - size / 2};
        const QRect cell = patternCellIn(area, offset, size);
        const int entry = entryAt(rule, offset);
        painter.fillRect(cell, QColor(128, 132, 144, 60));
        if (entry == 0) {
            continue;
        }
        QColor color = colorOfEntry(std::abs(entry), source);
        const bool isDark = color.lightness() < 128;
        color.setAlpha(entry > 0 ? 255 : 70);
        painter.fillRect(cell, color);
        if (entry < 0) {
            const QRectF cross = QRectF(cell).marginsRemoved(QMarginsF(1, 1, 1, 1) * cell.width() / 4);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(
                QPen(QColor(235, 87, 87), std::max(1.0, cell.width() / 10.0), Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(cross.topLeft(), cross.bottomRight());
            painter.drawLine(cross.topRight(), cross.bottomLeft());
        } else if (cell.width() >= 16 && entry > pattern::mostValue) {
            painter.setPen(isDark ? Qt::white : Qt::black);
            painter.drawText(cell, Qt::AlignCenter, entry == pattern::anything ? "?" : "…");
        }
    }
}

PatternGrid::PatternGrid()
{
    setObjectName("patternGrid");
    setAccessibleName(tr("Pattern"));
    setFocusPolicy(Qt::StrongFocus);
    setFixedSize(162, 162);
}

void PatternGrid::present(const AutoRule& rule, int size, Shared<LayerDefinition> source)
{
    m_rule = rule;
    m_size = std::max(size, rule.size);
    m_source = std::move(source);
    m_cursor = std::max(std::abs(m_cursor.x), std::abs(m_cursor.y)) > m_size / 2 ? Cell() : m_cursor;
    update();
}

QRect PatternGrid::rectOf(Cell offset) const
{
    return patternCellIn(rect(), offset, m_size);
}

std::optional<Cell> PatternGrid::offsetAt(QPoint position) const
{
    for (int index = 0; index < m_size * m_size; ++index) {
        if (const Cell offset{index % m_size - m_size / 2, index / m_size - m_size / 2};
            rectOf(offset).adjusted(0, 0, 2, 2).contains(position)) {
            return offset;
        }
    }
    return std::nullopt;
}

bool PatternGrid::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const int entry = entryAt(m_rule, offsetAt(help.pos()).value_or(Cell{m_size, 0}));
        const QString title = entry != 0 ? titleOfEntry(std::abs(entry), *m_source) : tr("Whatever is there");
        QToolTip::showText(help.globalPos(), plainToolTip(entry < 0 ? tr("Not: %1").arg(title) : title),
                           this);
        return true;
    }
    return QWidget::event(event);
}

void PatternGrid::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    paintPattern(painter, rect(), m_rule, m_size, *m_source);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(palette().text(), 2));
    painter.drawRect(rectOf({}).adjusted(1, 1, -1, -1));
    if (hasFocus()) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.drawRect(rectOf(m_cursor).adjusted(1, 1, -1, -1));
    }
}

void PatternGrid::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<Cell> offset = offsetAt(event->pos())) {
        m_cursor = *offset;
        emit clicked(*offset,
                     event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void PatternGrid::keyPressEvent(QKeyEvent* event)
{
    if (const std::optional<Cell> step = TileSheetView::arrowStep(event->key())) {
        m_cursor = {std::clamp(m_cursor.x + step->x, -m_size / 2, m_size / 2),
                    std::clamp(m_cursor.y + step->y, -m_size / 2, m_size / 2)};
        update();
    } else if (event->key() == Qt::Key_Space) {
        emit clicked(m_cursor, event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tileweld
