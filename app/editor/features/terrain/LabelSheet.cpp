#include "editor/features/terrain/LabelSheet.h"

#include "editor/features/Editor.h"
#include "editor/features/terrain/TerrainChoice.h"
#include "render/QtTypes.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/edit/terrain/TerrainSpots.h"

#include <QKeyEvent>
#include <QPainter>

namespace tileweld {
namespace {

/// The part of a 1 by 1 tile that stands for one place.
QPolygonF labelArea(WangType type, std::size_t place)
{
    const QPointF step(wangSpots[place].x, wangSpots[place].y);
    const QPointF centre(0.5, 0.5);
    if (type == WangType::Edge) {
        const QPointF across(step.y(), step.x());
        return QList{centre, centre + (step + across) / 2, centre + (step - across) / 2};
    }
    const double side = type == WangType::Corner ? 0.5 : 1.0 / 3;
    return QRectF(centre + step * (0.5 - side / 2) - QPointF(side, side) / 2, QSizeF(side, side));
}

bool isLabelKey(int key)
{
    return (key >= Qt::Key_1 && key <= Qt::Key_9) || TileSheetView::arrowStep(key);
}

} // namespace

LabelSheet::LabelSheet(Editor& editor, TerrainChoice& choice) : TileSheetView(editor), m_choice(choice)
{
    setObjectName("labelSheet");
    setAccessibleName(tr("Terrain labels"));
    setMouseTracking(true);
    connect(&choice, &TerrainChoice::changed, this, [this] {
        setTileset(m_choice.tileset());
        viewport()->update();
    });
}

QTransform LabelSheet::unitToViewport(int id) const
{
    return toQt(tileFootprint(tileset(), id)) * tileToViewport(id);
}

std::optional<LabelSheet::Target> LabelSheet::targetAt(QPointF position,
                                                       Qt::KeyboardModifiers modifiers) const
{
    const std::optional<int> id = tileAt(position);
    if (!id) {
        return std::nullopt;
    }
    if (m_pattern || modifiers.testFlag(Qt::ControlModifier)) {
        return Target{*id, std::nullopt};
    }
    const QPointF point = unitToViewport(*id).inverted().map(position);
    const WangType type = m_choice.set()->type;
    for (std::size_t place = 0; place < wangSpots.size(); ++place) {
        if (labelsPlace(type, place) && labelArea(type, place).containsPoint(point, Qt::OddEvenFill)) {
            return Target{*id, place};
        }
    }
    return std::nullopt;
}

void LabelSheet::label(const Target& target, int color)
{
    m_choice.edit(tr("Label Tiles"), [&](WangSet& set) {
        WangId& labels = set.tiles[target.tileId];
        for (std::size_t place = 0; place < labels.size(); ++place) {
            if (labelsPlace(set.type, place) && place == target.place.value_or(place)) {
                labels[place] = static_cast<std::uint8_t>(color);
            }
        }
        if (labels == WangId{}) {
            set.tiles.erase(target.tileId);
        }
    });
}

void LabelSheet::paintOverTile(QPainter& painter, int id) const
{
    const WangSet& set = *m_choice.set();
    const auto found = set.tiles.find(id);
    const WangId labels = found != set.tiles.end() ? found->second : WangId{};
    painter.setTransform(unitToViewport(id));
    const bool isTarget = m_target && m_target->tileId == id;
    paintTerrainLabels(painter, set, isTarget ? m_pattern.value_or(labels) : labels, 130);
    painter.setPen(QPen(Qt::white, 0));
    painter.setBrush(QColor(255, 255, 255, 60));
    for (std::size_t place = 0; isTarget && place < labels.size(); ++place) {
        if (labelsPlace(set.type, place) && place == m_target->place.value_or(place)) {
            painter.drawPolygon(labelArea(set.type, place));
        }
    }
}

void paintTerrainLabels(QPainter& painter, const WangSet& set, const WangId& labels, int alpha)
{
    painter.setPen(Qt::NoPen);
    for (std::size_t place = 0; place < labels.size(); ++place) {
        if (labelsPlace(set.type, place) && labels[place] != 0 && labels[place] <= set.colors.size()) {
            QColor color(toQt(set.colors[labels[place] - 1U].color));
            color.setAlpha(alpha);
            painter.setBrush(color);
            painter.drawPolygon(labelArea(set.type, place));
        }
    }
}

bool LabelSheet::wantsKey(const QKeyEvent& event) const
{
    return m_dragColor || isLabelKey(event.key());
}

void LabelSheet::keyPressEvent(QKeyEvent* event)
{
    if (const std::optional<Cell> step = arrowStep(event->key())) {
        if (const std::optional<int> id = tileIn(m_target ? slotOf(m_target->tileId) + *step : Cell{})) {
            m_target = {*id, std::nullopt};
            scrollToTile(*id);
            viewport()->update();
        }
    } else if (m_target && isLabelKey(event->key()) && tileIn(slotOf(m_target->tileId))) {
        const int digit = event->key() - Qt::Key_1;
        const Spot spot{digit % 3 - 1, 1 - digit / 3};
        label({m_target->tileId, spot == Spot{} ? std::nullopt : std::optional(placeOf(spot))},
              m_choice.color());
    } else {
        TileSheetView::keyPressEvent(event);
    }
}

void LabelSheet::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<int> id = tileAt(event->position());
        id && m_pattern && event->button() == Qt::LeftButton) {
        m_choice.edit(tr("Label Tiles"), [&](WangSet& set) { set.tiles[*id] = *m_pattern; });
    } else if (!m_dragColor && (event->button() == Qt::LeftButton || event->button() == Qt::RightButton)) {
        m_dragColor = event->button() == Qt::LeftButton ? m_choice.color() : 0;
        m_lastPosition = event->position();
        editor().document()->beginGesture();
        mouseMoveEvent(event);
    }
}

void LabelSheet::mouseMoveEvent(QMouseEvent* event)
{
    m_target = targetAt(event->position(), event->modifiers());
    viewport()->update();
    mouseReleaseEvent(event); // In case another window took the real one.
    if (!m_dragColor || !editor().document()->isInGesture()) {
        return;
    }
    const QLineF path(std::exchange(m_lastPosition, event->position()), event->position());
    const int steps = static_cast<int>(path.length() / 4) + 1;
    for (int step = 1; step <= steps; ++step) {
        if (const std::optional<Target> target =
                targetAt(path.pointAt(1.0 * step / steps), event->modifiers())) {
            label(*target, *m_dragColor);
        }
    }
}

void LabelSheet::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton && std::exchange(m_dragColor, std::nullopt) &&
        editor().document()->isInGesture()) {
        editor().document()->endGesture();
    }
}

void LabelSheet::leaveEvent(QEvent* /*event*/)
{
    m_target.reset();
    viewport()->update();
}

} // namespace tileweld
