#include "editor/features/tilesets/TilePicker.h"

#include <QMouseEvent>
#include <QPainter>

namespace tileweld {

TilePicker::TilePicker(Editor& editor) : TileSheetView(editor)
{
    setAccessibleName(tr("Tiles"));
}

void TilePicker::setMarked(std::set<int> tiles)
{
    if (std::exchange(m_marked, std::move(tiles)) != m_marked && !m_marked.empty() && !underMouse()) {
        scrollToTile(*m_marked.begin());
    }
    viewport()->update();
}

CellRect TilePicker::draggedSlots() const
{
    return m_anchor ? CellRect::of(*m_anchor).united(CellRect::of(m_cursor)) : CellRect();
}

void TilePicker::paintOverTile(QPainter& painter, int id) const
{
    const QRectF rect = slotRect(slotOf(id));
    if (m_marked.contains(id) || draggedSlots().contains(slotOf(id))) {
        QColor accent = palette().highlight().color();
        painter.setPen(QPen(accent, 2));
        painter.drawRect(rect.adjusted(1, 1, -1, -1));
        accent.setAlpha(70);
        painter.fillRect(rect, accent);
    }
    if (hasFocus() && slotOf(id) == m_cursor) {
        painter.setPen(Qt::white);
        painter.drawRect(rect.adjusted(0, 0, -1, -1));
    }
}

void TilePicker::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && tileAt(event->position())) {
        m_anchor = m_cursor = slotAt(event->position());
        viewport()->update();
    }
}

void TilePicker::mouseMoveEvent(QMouseEvent* event)
{
    if (m_anchor && tileAt(event->position())) {
        m_cursor = slotAt(event->position());
        viewport()->update();
    }
}

void TilePicker::mouseReleaseEvent(QMouseEvent* event)
{
    const CellRect area = draggedSlots();
    std::vector<int> tiles;
    for (int index = 0; index < area.width() * area.height(); ++index) {
        if (const std::optional<int> id =
                tileIn({area.left + index % area.width(), area.top + index / area.width()})) {
            tiles.push_back(*id);
        }
    }
    m_anchor.reset();
    viewport()->update();
    if (!tiles.empty()) {
        emit picked(tiles, (event->modifiers() & (Qt::ControlModifier | Qt::ShiftModifier)) != 0);
    }
}

void TilePicker::keyPressEvent(QKeyEvent* event)
{
    m_cursor = tileIn(m_cursor) ? m_cursor : Cell();
    const std::optional<Cell> step = arrowStep(event->key());
    const std::optional<int> id = tileIn(m_cursor + step.value_or(Cell()));
    if (id && step) {
        m_cursor = slotOf(*id);
        scrollToTile(*id);
        viewport()->update();
    } else if (id && (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return ||
                      event->key() == Qt::Key_Enter)) {
        emit picked({*id}, (event->modifiers() & (Qt::ControlModifier | Qt::ShiftModifier)) != 0);
    } else {
        TileSheetView::keyPressEvent(event);
    }
}

} // namespace tileweld
