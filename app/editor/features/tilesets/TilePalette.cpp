#include "editor/features/tilesets/TilePalette.h"

#include "editor/features/Editor.h"
#include "editor/features/tilesets/ShapeDrawing.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolTip>

namespace tileweld {

TilePalette::TilePalette(Editor& editor) : TileSheetView(editor)
{
    setObjectName("tilePalette");
    setAccessibleName(tr("Tiles"));
    connect(&editor, &Editor::documentSwitched, this, &TilePalette::followDocument);
    connect(&editor, &Editor::selectionChanged, this, &TilePalette::followDocument);
    connect(&editor, &Editor::mapChanged, this, [this] {
        const MapTileset* entry = this->editor().document()->currentTileset();
        if (entry == nullptr || &*entry->tileset != &tileset()) {
            followDocument();
        }
    });
}

void TilePalette::setShowsShapes(bool shown)
{
    m_showsShapes = shown;
    viewport()->update();
}

void TilePalette::followDocument()
{
    const Document* document = editor().document();
    const MapTileset* entry = document != nullptr ? document->currentTileset() : nullptr;
    setTileset(entry != nullptr ? entry->tileset : Shared<Tileset>());

    const std::vector<int> ids = entry != nullptr ? document->selection().tileIds : std::vector<int>();
    const std::optional<int> current = ids.empty() ? std::nullopt : std::optional(ids.front());
    m_selected = {ids.begin(), ids.end()};
    if (current && !m_isDragging && (current != m_current || ids.size() == 1)) {
        m_anchor = m_cursor = slotOf(*current);
        if (current != m_current) {
            scrollToTile(*current);
        }
    }
    m_current = current;
    viewport()->update();
}

void TilePalette::selectUpTo(Cell slot)
{
    m_cursor = slot;
    std::set<int> ids = m_kept;
    const CellRect area = CellRect::of(m_anchor).united(CellRect::of(slot));
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            if (const std::optional<int> id = tileIn({x, y}); id && m_subtracts) {
                ids.erase(*id);
            } else if (id) {
                ids.insert(*id);
            }
        }
    }
    // The tile picked first stays the current one, so that its shapes can be given to the rest.
    const std::optional<int> first = m_kept.empty() ? tileIn(m_anchor) : m_current;
    editor().document()->select([&](Selection& selection) {
        selection.tileIds.assign(ids.begin(), ids.end());
        std::ranges::stable_partition(selection.tileIds, [&](int id) { return id == first; });
        selection.shapeIndices.clear();
        selection.subject = Subject::Tiles;
    });
}

void TilePalette::makeStamp()
{
    Document& document = *editor().document();
    const int index = document.selection().tilesetIndex;
    // An external tileset may have grown since this map was saved.
    document.edit(tr("Renumber Tiles"), [&](Map& map) { makeRoomForTileset(map, index); });

    CellRect area;
    for (const int id : m_selected) {
        area = area.united(CellRect::of(slotOf(id)));
    }
    Stamp stamp{area.width(), area.height(), {}, document.map().tilesets};
    for (const int id : m_selected) {
        stamp.cells.set(slotOf(id) - Cell{area.left, area.top},
                        document.currentTileset()->firstGid + static_cast<Gid>(id));
    }
    editor().setStamp(std::move(stamp));
}

void TilePalette::mousePressEvent(QMouseEvent* event)
{
    const std::optional<int> id = tileAt(event->position());
    if (!id || (event->button() != Qt::LeftButton &&
                (event->button() != Qt::RightButton || m_selected.contains(*id)))) {
        return;
    }
    const bool toggles = event->modifiers().testFlag(Qt::ControlModifier);
    m_kept = toggles ? m_selected : std::set<int>();
    m_subtracts = toggles && m_selected.contains(*id);
    if (!event->modifiers().testFlag(Qt::ShiftModifier) || m_selected.empty()) {
        m_anchor = slotOf(*id);
    }
    m_isDragging = event->button() == Qt::LeftButton;
    selectUpTo(slotOf(*id));
}

void TilePalette::mouseMoveEvent(QMouseEvent* event)
{
    m_isDragging = m_isDragging && event->buttons().testFlag(Qt::LeftButton);
    const Cell slot = slotAt(event->position());
    if (const std::optional<int> id = tileIn(slot); id && m_isDragging && slot != m_cursor) {
        selectUpTo(slot);
        scrollToTile(*id);
    }
}

void TilePalette::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && std::exchange(m_isDragging, false) && !m_selected.empty()) {
        makeStamp();
    }
}

void TilePalette::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    if (m_isDragging && event->modifiers() == Qt::NoModifier) {
        emit tileActivated();
    }
}

void TilePalette::keyPressEvent(QKeyEvent* event)
{
    const std::optional<Cell> step = arrowStep(event->key());
    const bool selectsAll = event->matches(QKeySequence::SelectAll);
    Cell slot = m_selected.empty() || !step ? Cell{} : m_cursor + *step;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        emit tileActivated();
    } else if (!step && !selectsAll) {
        TileSheetView::keyPressEvent(event);
    } else if (const std::optional<int> id = tileIn(slot)) {
        m_kept.clear();
        m_subtracts = false;
        if (selectsAll) {
            const std::vector<int> all = tileIdsOf(tileset());
            m_kept = {all.begin(), all.end()};
            slot = m_anchor;
        } else if (!event->modifiers().testFlag(Qt::ShiftModifier)) {
            m_anchor = slot;
        }
        const QScopedValueRollback keepsAnchor(m_isDragging, true);
        selectUpTo(slot);
        scrollToTile(tileIn(slot).value_or(*id));
        makeStamp();
    }
}

bool TilePalette::wantsKey(const QKeyEvent& event) const
{
    return arrowStep(event.key()) || event.matches(QKeySequence::SelectAll);
}

bool TilePalette::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return TileSheetView::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const std::optional<int> id = tileAt(help->pos())) {
        QString text = tr("Tile %1\nCollision shapes: %2").arg(*id).arg(shapesOf(tileset(), *id).size());
        if (tileset().isCollection()) {
            text += '\n' + toQt(tileset().imageOf(*id).path.filename());
        }
        QToolTip::showText(help->globalPos(), plainToolTip(text), viewport(), slotRect(slotOf(*id)).toRect());
    }
    return true;
}

void TilePalette::paintOverTile(QPainter& painter, int id) const
{
    if (m_showsShapes) {
        painter.save();
        painter.setClipRect(slotRect(slotOf(id)));
        painter.setTransform(tileToViewport(id));
        drawTileShapes(painter, *editor().document(), tileset(), id, shapesOf(tileset(), id));
        painter.restore();
    }
    if (const Tile* tile = tileset().findTile(id); tile != nullptr && !tile->animation.empty()) {
        const QPointF corner = slotRect(slotOf(id)).bottomRight() - QPointF(9, 10);
        painter.setPen(Qt::black);
        painter.setBrush(Qt::white);
        painter.drawPolygon(QPolygonF({{0, 0}, {7, 4}, {0, 8}}).translated(corner)); // The sign for "play".
    }
    if (m_selected.contains(id)) {
        paintSelection(painter, id);
    }
}

/// A frame around the whole selection, since a blue wash would look like collision.
void TilePalette::paintSelection(QPainter& painter, int id) const
{
    const Cell slot = slotOf(id);
    const QRectF rect = slotRect(slot);
    painter.fillRect(rect, QColor(255, 255, 255, 45));
    painter.setClipRect(rect);
    const std::array<std::pair<Cell, QLineF>, 4> sides{{{{0, -1}, {rect.topLeft(), rect.topRight()}},
                                                        {{1, 0}, {rect.topRight(), rect.bottomRight()}},
                                                        {{0, 1}, {rect.bottomLeft(), rect.bottomRight()}},
                                                        {{-1, 0}, {rect.topLeft(), rect.bottomLeft()}}}};
    for (const QPen& pen : {QPen(Qt::black, 6), QPen(QColor(255, 235, 60), 4)}) {
        painter.setPen(pen);
        for (const auto& [step, line] : sides) {
            if (!m_selected.contains(tileIn(slot + step).value_or(-1))) {
                painter.drawLine(line);
            }
        }
    }
}

} // namespace tileweld
