#include "editor/features/tileshapes/ShapeView.h"

#include "editor/features/Editor.h"
#include "editor/features/objects/editing/ObjectPainter.h"
#include "editor/features/tilesets/ShapeDrawing.h"
#include "editor/features/tilesets/TileSheetView.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"

#include <QMouseEvent>
#include <QPainter>

namespace tileweld {

ShapeView::ShapeView(Editor& editor, ShapeHost& host) : m_editor(editor), m_host(host)
{
    setObjectName("shapeView");
    setAccessibleName(tr("Shapes of the current tile"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(120, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&editor, &Editor::documentSwitched, this, &ShapeView::followTile);
    connect(&editor, &Editor::selectionChanged, this, &ShapeView::followTile);
    connect(&editor, &Editor::mapChanged, this, &ShapeView::followTile);
    connect(&editor, &Editor::imagesChanged, this, &ShapeView::followTile);
}

void ShapeView::setTool(ObjectEditor* tool)
{
    if (m_tool != nullptr) {
        m_tool->cancel();
    }
    m_tool = tool;
    update();
}

void ShapeView::setSourceCell(int layerId, Cell cell)
{
    m_source = {layerId, cell};
    update();
}

void ShapeView::setPreview(std::optional<TileShapes> shapes)
{
    m_preview = std::move(shapes);
    update();
}

void ShapeView::followTile()
{
    const auto tile = CurrentTile::of(m_editor);
    const decltype(m_shown) shown{m_editor.document(), tile ? tile->tilesetIndex : -1, tile ? tile->id : -1};
    if (std::exchange(m_shown, shown) != shown) {
        m_host.abandonDrag();
        m_source.reset();
        m_magnification = 1;
        m_pan = {};
        setTool(m_tool);
    }
    update();
}

QTransform ShapeView::toWidget() const
{
    constexpr double border = 24; // Screen pixels, for the handles and a strip of each neighbour.
    const auto tile = CurrentTile::of(m_editor);
    const Vec2 size = tile ? tile->size() : Vec2{1, 1};
    double zoom = std::min((width() - 2 * border) / size.x, (height() - 2 * border) / size.y);
    zoom = (zoom > 2 ? std::floor(zoom) : zoom) * m_magnification;
    const QPoint corner = (QRectF(rect()).center() - toQt(size * (zoom / 2)) + m_pan).toPoint();
    return QTransform::fromTranslate(corner.x(), corner.y()).scale(zoom, zoom);
}

std::vector<TileNeighbour> ShapeView::neighbours(const CurrentTile& tile) const
{
    const Map& map = m_editor.document()->map();
    const Layer* layer = m_source ? map.findLayer(m_source->first) : nullptr;
    if (const TileLayer* tiles = layer != nullptr ? layer->as<TileLayer>() : nullptr) {
        const TileRef there = map.tileOf(tiles->cells.at(m_source->second));
        if (there.tilesetIndex == tile.tilesetIndex && there.id == tile.id) {
            return neighboursOnMap(map, tiles->cells, m_source->second);
        }
    }
    return neighboursInSheet(*tile.tileset, tile.id);
}

void ShapeView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), QColor(58, 60, 66));
    const auto tile = CurrentTile::of(m_editor);
    if (!tile) {
        painter.setPen(QColor(220, 220, 225));
        painter.drawText(
            rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
            tr("Select tiles in the palette, or pick one on the map with the Edit Tile Shape tool."));
        return;
    }
    const QTransform transform = toWidget();
    m_host.setZoom(transform.m11());
    painter.fillRect(transform.mapRect(QRectF({}, toQt(tile->size()))), transparencyBrush());

    painter.setOpacity(0.35);
    for (const TileNeighbour& neighbour : neighbours(*tile)) {
        painter.setTransform(toQt(neighbour.toTile) * transform);
        painter.drawImage(0, 0, m_editor.images().tile(*neighbour.tileset, neighbour.id));
        drawTileShapes(painter, *m_editor.document(), *neighbour.tileset, neighbour.id,
                       shapesOf(*neighbour.tileset, neighbour.id));
    }
    painter.setOpacity(1);
    painter.setTransform(transform);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(0, 0, m_editor.images().tile(*tile->tileset, tile->id));
    paintGrid(painter, *tile);
    drawTileShapes(painter, *m_editor.document(), *tile->tileset, tile->id,
                   m_preview ? std::span(std::as_const(*m_preview)) : tile->shapes());

    ObjectPainter marks(painter);
    if (!m_preview) {
        m_tool->paint(marks);
        return;
    }
    for (const MapObject& shape : *m_preview) {
        for (const Vec2 point : m_host.place(shape).outline()) {
            marks.squareHandle(point, false);
        }
    }
}

void ShapeView::paintGrid(QPainter& painter, const CurrentTile& tile) const
{
    const Vec2 size = tile.size();
    const auto drawLines = [&](Vec2 parts, const Transform& square, int alpha) {
        painter.setPen(QPen(QColor(255, 255, 255, alpha), 0));
        for (int i = 0; i <= parts.x; ++i) {
            painter.drawLine(toQt(square(Vec2{i / parts.x, 0})), toQt(square(Vec2{i / parts.x, 1})));
        }
        for (int i = 0; i <= parts.y; ++i) {
            painter.drawLine(toQt(square(Vec2{0, i / parts.y})), toQt(square(Vec2{1, i / parts.y})));
        }
    };
    constexpr double leastZoomForPixelGrid = 5;
    if (m_host.zoom() >= leastZoomForPixelGrid) {
        drawLines(size, Transform::scaling(size), 22);
    }
    const double parts = std::max(m_host.snapping(), 1);
    drawLines({parts, parts}, tile.footprint(), 150);
}

void ShapeView::leaveEvent(QEvent* /*event*/)
{
    m_tool->leave();
    update();
}

bool ShapeView::event(QEvent* event)
{
    // No shortcut may undo, save or switch the document in the middle of a drag.
    if (event->type() == QEvent::ShortcutOverride &&
        (m_isPressed || m_tool->wantsKey(static_cast<QKeyEvent*>(event)->key()))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void ShapeView::keyPressEvent(QKeyEvent* event)
{
    if (m_preview || !m_tool->wantsKey(event->key())) {
        event->setAccepted(m_isPressed);
        return;
    }
    m_tool->keyPress(event->key(), event->modifiers());
    update();
    emit toolUsed();
}

void ShapeView::forward(void (ObjectEditor::*handler)(const ObjectPointer&), const QMouseEvent& event)
{
    m_lastPosition = event.position();
    m_isPressed = event.buttons().testFlag(Qt::LeftButton);
    if (m_preview || event.button() == Qt::MiddleButton || !CurrentTile::of(m_editor)) {
        return;
    }
    const QTransform transform = toWidget();
    m_host.setZoom(transform.m11());
    (m_tool->*handler)(
        {toVec2(transform.inverted().map(event.position())), event.button(), event.modifiers()});
    setCursor(m_tool->cursor());
    update();
    emit toolUsed();
}

void ShapeView::mousePressEvent(QMouseEvent* event)
{
    forward(&ObjectEditor::press, *event);
}

void ShapeView::mouseMoveEvent(QMouseEvent* event)
{
    // Another window has taken the release.
    if (m_isPressed && !event->buttons().testFlag(Qt::LeftButton)) {
        forward(&ObjectEditor::release,
                QMouseEvent(QEvent::MouseButtonRelease, m_lastPosition, mapToGlobal(m_lastPosition),
                            Qt::LeftButton, event->buttons(), event->modifiers()));
    }
    if (event->buttons().testFlag(Qt::MiddleButton)) {
        m_pan += event->position() - m_lastPosition;
        update();
    }
    forward(&ObjectEditor::move, *event);
}

void ShapeView::mouseReleaseEvent(QMouseEvent* event)
{
    forward(&ObjectEditor::release, *event);
}

void ShapeView::mouseDoubleClickEvent(QMouseEvent* event)
{
    forward(&ObjectEditor::doubleClick, *event);
}

void ShapeView::wheelEvent(QWheelEvent* event)
{
    const QPointF pixel = toWidget().inverted().map(event->position());
    m_magnification =
        std::clamp(m_magnification * std::pow(1.25, event->angleDelta().y() / 120.0), 0.25, 32.0);
    m_pan += event->position() - toWidget().map(pixel);
    update();
}

} // namespace tileweld
