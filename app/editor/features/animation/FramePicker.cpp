#include "editor/features/animation/FramePicker.h"

#include <QKeyEvent>
#include <QPainter>

namespace tileweld {

FramePicker::FramePicker(Editor& editor) : TileSheetView(editor)
{
    setObjectName("framePicker");
    setAccessibleName(tr("Tiles to add as frames"));
    setToolTip(tr("Click a tile to add it as a frame"));
}

void FramePicker::paintOverTile(QPainter& painter, int id) const
{
    if (hasFocus() && slotOf(id) == m_cursor) {
        painter.setPen(QPen(Qt::white, 2));
        painter.drawRect(slotRect(m_cursor).adjusted(1, 1, -1, -1));
    }
}

bool FramePicker::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && arrowStep(static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    return TileSheetView::event(event);
}

void FramePicker::keyPressEvent(QKeyEvent* event)
{
    if (!tileIn(m_cursor)) {
        m_cursor = {};
    }
    const std::optional<Cell> step = arrowStep(event->key());
    const std::optional<int> id = tileIn(m_cursor + step.value_or(Cell{}));
    if (id && step) {
        m_cursor = slotOf(*id);
        scrollToTile(*id);
        viewport()->update();
    } else if (id && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit picked(*id);
    } else {
        TileSheetView::keyPressEvent(event);
    }
}

void FramePicker::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<int> id = tileAt(event->position()); id && event->button() == Qt::LeftButton) {
        m_cursor = slotOf(*id);
        viewport()->update();
        emit picked(*id);
    }
}

} // namespace tileweld
