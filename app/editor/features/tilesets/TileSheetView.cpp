#include "editor/features/tilesets/TileSheetView.h"

#include "editor/features/Editor.h"
#include "render/ImageCache.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyle>
#include <QWheelEvent>

namespace tileweld {
namespace {

// Screen pixels.
constexpr int slotGap = 1;
constexpr double leastFittedSlot = 16;
constexpr double greatestFittedSlot = 64;

} // namespace

TileSheetView::TileSheetView(Editor& editor) : m_editor(editor)
{
    connect(&editor, &Editor::imagesChanged, viewport(), qOverload<>(&QWidget::update));
}

void TileSheetView::setTileset(const Shared<Tileset>& tileset)
{
    if (!tileset.sameAs(m_tileset)) {
        m_tileset = tileset;
        m_collectionIds = tileset->isCollection() ? tileIdsOf(*tileset) : std::vector<int>();
        arrange();
    }
}

void TileSheetView::setFixedZoom(std::optional<double> zoom)
{
    m_fixedZoom = zoom;
    arrange();
    emit zoomChanged();
}

int TileSheetView::rows() const
{
    const int count =
        tileset().isCollection() ? static_cast<int>(m_collectionIds.size()) : tileset().tileCount;
    return count / m_columns + (count % m_columns != 0 ? 1 : 0);
}

double TileSheetView::fittingZoom() const
{
    // Room is left for the scroll bar, so that its coming and going cannot change the fit.
    const int width = maximumViewportSize().width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    const int columns = tileset().isCollection() ? 5 : std::max(tileset().columns, 1);
    const double slot =
        std::clamp(std::floor(1.0 * width / columns) - slotGap, leastFittedSlot, greatestFittedSlot);
    const double zoom =
        slot / std::max({tileset().tileWidth, tileset().isCollection() ? tileset().tileHeight : 1, 1});
    return zoom >= 2 ? std::floor(zoom) : zoom;
}

void TileSheetView::arrange()
{
    m_zoom = m_fixedZoom.value_or(fittingZoom());
    QSizeF slot = QSizeF(tileset().tileWidth, tileset().tileHeight) * m_zoom;
    if (tileset().isCollection()) {
        slot = slot.expandedTo(slot.transposed());
    }
    constexpr double greatestSlot = 4096;
    m_pitch =
        slot.boundedTo({greatestSlot, greatestSlot}).toSize().expandedTo({1, 1}) + QSize(slotGap, slotGap);
    m_columns =
        std::max(1, tileset().isCollection() ? viewport()->width() / m_pitch.width() : tileset().columns);

    const auto setUp = [](QScrollBar* bar, int slotCount, int pitch, int shown) {
        bar->setRange(0, static_cast<int>(std::clamp(1.0 * slotCount * pitch - shown, 0.0, 1e9)));
        bar->setPageStep(shown);
        bar->setSingleStep(std::min(pitch, 32));
    };
    setUp(horizontalScrollBar(), m_columns, m_pitch.width(), viewport()->width());
    setUp(verticalScrollBar(), rows(), m_pitch.height(), viewport()->height());
    viewport()->update();
}

Cell TileSheetView::slotAt(QPointF position) const
{
    const auto along = [](double offset, int pitch, int count) {
        return std::clamp(static_cast<int>(offset / pitch), 0, std::max(count - 1, 0));
    };
    return {along(position.x() + horizontalScrollBar()->value(), m_pitch.width(), m_columns),
            along(position.y() + verticalScrollBar()->value(), m_pitch.height(), rows())};
}

Cell TileSheetView::slotOf(int id) const
{
    const int index =
        tileset().isCollection()
            ? static_cast<int>(std::ranges::lower_bound(m_collectionIds, id) - m_collectionIds.begin())
            : id;
    return {index % m_columns, index / m_columns};
}

QRectF TileSheetView::slotRect(Cell slot) const
{
    return {QPointF(1.0 * slot.x * m_pitch.width() - horizontalScrollBar()->value(),
                    1.0 * slot.y * m_pitch.height() - verticalScrollBar()->value()),
            m_pitch - QSize(slotGap, slotGap)};
}

std::optional<int> TileSheetView::tileIn(Cell slot) const
{
    if (!CellRect{0, 0, m_columns, rows()}.contains(slot)) {
        return std::nullopt;
    }
    const int index = slot.y * m_columns + slot.x;
    if (!tileset().isCollection()) {
        return index < tileset().tileCount ? std::optional(index) : std::nullopt;
    }
    return index < std::ssize(m_collectionIds)
               ? std::optional(m_collectionIds[static_cast<std::size_t>(index)])
               : std::nullopt;
}

std::optional<int> TileSheetView::tileAt(QPointF position) const
{
    const Cell slot = slotAt(position);
    return slotRect(slot).adjusted(0, 0, slotGap, slotGap).contains(position) ? tileIn(slot) : std::nullopt;
}

QRectF TileSheetView::tileRect(int id) const
{
    const QRectF slot = slotRect(slotOf(id));
    if (!tileset().isCollection()) {
        return slot;
    }
    // One huge picture must not shrink the others to specks.
    const ImageRect source = tileset().imageRectOf(id);
    const QSizeF size = QSizeF(source.width, source.height).expandedTo({1, 1});
    QRectF rect({}, size.scaled(slot.size(), Qt::KeepAspectRatio).boundedTo(size * std::max(m_zoom, 2.0)));
    rect.moveCenter(slot.center());
    return rect;
}

std::optional<Cell> TileSheetView::arrowStep(int key)
{
    switch (key) {
    case Qt::Key_Left:
        return Cell{-1, 0};
    case Qt::Key_Right:
        return Cell{1, 0};
    case Qt::Key_Up:
        return Cell{0, -1};
    case Qt::Key_Down:
        return Cell{0, 1};
    default:
        return std::nullopt;
    }
}

QTransform TileSheetView::tileToViewport(int id) const
{
    const QRectF rect = tileRect(id);
    const Vec2 size = tileSizeOf(tileset(), id);
    return {rect.width() / size.x, 0, 0, rect.height() / size.y, rect.left(), rect.top()};
}

void TileSheetView::scrollToTile(int id)
{
    const QRect rect = slotRect(slotOf(id)).toRect();
    const auto reveal = [](QScrollBar* bar, int start, int end, int shown) {
        bar->setValue(bar->value() + std::min(start, std::max(0, end - shown)));
    };
    reveal(horizontalScrollBar(), rect.left(), rect.right() + 1, viewport()->width());
    reveal(verticalScrollBar(), rect.top(), rect.bottom() + 1, viewport()->height());
}

bool TileSheetView::wantsKey(const QKeyEvent& event) const
{
    return arrowStep(event.key()).has_value();
}

bool TileSheetView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QAbstractScrollArea::event(event);
}

void TileSheetView::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    const Cell first = slotAt(event->rect().topLeft());
    const Cell last = slotAt(event->rect().bottomRight());
    const QBrush backdrop = transparencyBrush();
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const std::optional<int> id = tileIn({x, y});
            if (!id) {
                continue;
            }
            const QImage image = m_editor.images().tile(tileset(), *id);
            const QRectF rect = tileRect(*id);
            painter.save();
            painter.setBrushOrigin(slotRect({x, y}).topLeft());
            painter.fillRect(slotRect({x, y}), backdrop);
            painter.setRenderHint(QPainter::SmoothPixmapTransform, rect.width() < image.width());
            painter.drawImage(rect, image);
            paintOverTile(painter, *id);
            painter.restore();
        }
    }
}

void TileSheetView::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void TileSheetView::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    const QPointF position = event->position();
    const Cell slot = slotAt(position);
    const double notches = event->angleDelta().y() / 120.0;
    setFixedZoom(std::clamp(m_zoom * std::pow(1.25, notches), 1.0 / 16, 16.0));
    const QPoint drift = (slotRect(slot).center() - position).toPoint();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + drift.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + drift.y());
}

QBrush transparencyBrush()
{
    QImage chequer(16, 16, QImage::Format_RGB32);
    chequer.fill(QColor(150, 150, 155));
    QPainter painter(&chequer);
    painter.fillRect(0, 0, 8, 8, QColor(140, 140, 145));
    painter.fillRect(8, 8, 8, 8, QColor(140, 140, 145));
    painter.end();
    return {chequer};
}

} // namespace tileweld
