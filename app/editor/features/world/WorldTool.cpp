#include "editor/features/world/WorldTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/world/WorldEdits.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QToolBar>

namespace tileweld {
namespace {

/// In screen pixels.
constexpr double levelEdgeReach = 6;
constexpr double levelSnapReach = 10;

double roundedToStep(double value, double step)
{
    return std::round(value / step) * step;
}

} // namespace

WorldTool::WorldTool(Editor& editor, OpenWorld& world) : m_editor(editor), m_world(world)
{
    connect(&world, &OpenWorld::changed, this, [this] {
        if (!m_world.scene() || (m_drag && m_drag->level >= m_world.scene()->layout().size())) {
            m_drag.reset();
        }
    });
    connect(&editor, &Editor::documentSwitched, this, [this] { m_selected = {}; });
}

std::size_t WorldTool::selected() const
{
    const WorldLayout& layout = m_world.scene()->layout();
    const auto found = std::ranges::find_if(layout, [this](const WorldLevel& level) {
        return level.file == m_selected.first && level.level == m_selected.second;
    });
    return found != layout.end() ? static_cast<std::size_t>(found - layout.begin())
                                 : m_world.scene()->current();
}

Qt::Edges WorldTool::edgesAt(Vec2 point) const
{
    const WorldScene& scene = *m_world.scene();
    const Bounds& area = scene.areaOf(selected());
    const double reach = levelEdgeReach / m_editor.canvas().zoom();
    if (!grown(area, reach).touches(Bounds::at(point)) || std::min(area.width(), area.height()) < 4 * reach ||
        !obstacleToEditing(scene.layout()[selected()]).isEmpty()) {
        return {};
    }
    Qt::Edges edges;
    edges.setFlag(Qt::LeftEdge, point.x < area.left + reach)
        .setFlag(Qt::RightEdge, point.x > area.right - reach);
    return edges.setFlag(Qt::TopEdge, point.y < area.top + reach)
        .setFlag(Qt::BottomEdge, point.y > area.bottom - reach);
}

void WorldTool::pointerPressed(const PointerEvent& event)
{
    const std::shared_ptr<const WorldScene> scene = m_world.scene();
    if (!scene || event.button != Qt::LeftButton) {
        m_drag.reset();
        return;
    }
    const Qt::Edges edges = edgesAt(event.pixel);
    const std::optional<std::size_t> level = edges != Qt::Edges() ? selected() : scene->levelAt(event.pixel);
    if (level) {
        m_selected = {scene->layout()[*level].file, scene->layout()[*level].level};
        m_editor.showStatus(toQt(scene->errorOf(*level)));
    }
    if (edges != Qt::Edges()) {
        const std::optional<Shared<Map>> map = scene->mapOf(*level);
        if (!map || (*map)->grid.infinite || (*map)->grid.orientation != Orientation::Orthogonal) {
            m_editor.showStatus(OpenWorld::tr(
                "Only a finite, orthogonal level is resized here. Open it, and use Map > Resize Map."));
            return;
        }
        m_selectedGrid = (*map)->grid;
    }
    m_drag = {level, edges, event.pixel, level ? scene->areaOf(*level) : Bounds()};
}

void WorldTool::pointerMoved(const PointerEvent& event)
{
    m_hoveredEdges = m_drag ? m_drag->edges : m_world.scene() ? edgesAt(event.pixel) : Qt::Edges();
    if (!m_drag ||
        (!m_drag->hasMoved && distanceBetween(event.pixel, m_drag->start) * m_editor.canvas().zoom() <
                                  QApplication::startDragDistance())) {
        return;
    }
    const WorldScene& scene = *m_world.scene();
    const WorldLevel& level = scene.layout()[m_drag->level.value_or(scene.current())];
    if (const QString obstacle = obstacleToEditing(level);
        !obstacle.isEmpty() && (m_drag->level || !level.isByPattern)) {
        m_editor.showStatus(obstacle);
        m_drag.reset();
        return;
    }
    m_drag->hasMoved = true;
    m_drag->area = draggedArea(event);
}

Vec2 WorldTool::snapOf(const Bounds& area, std::optional<std::size_t> except) const
{
    const WorldScene& scene = *m_world.scene();
    const Grid& grid = m_editor.document()->map().grid;
    const double reach = levelSnapReach / m_editor.canvas().zoom();
    const Vec2 corner = Vec2{area.left, area.top} - scene.zero();
    Vec2 snap{roundedToStep(corner.x, grid.tileWidth) - corner.x,
              roundedToStep(corner.y, grid.tileHeight) - corner.y};
    Vec2 nearest{reach, reach};
    const auto consider = [&](double Vec2::* axis, std::array<double, 2> ours, std::array<double, 2> theirs) {
        for (const double shift :
             {theirs[0] - ours[0], theirs[0] - ours[1], theirs[1] - ours[0], theirs[1] - ours[1]}) {
            if (std::abs(shift) < nearest.*axis) {
                nearest.*axis = std::abs(shift);
                snap.*axis = shift;
            }
        }
    };
    for (std::size_t level = 0; level < scene.layout().size(); ++level) {
        if (const Bounds& other = scene.areaOf(level); level != except && other.touches(grown(area, reach))) {
            consider(&Vec2::x, {area.left, area.right}, {other.left, other.right});
            consider(&Vec2::y, {area.top, area.bottom}, {other.top, other.bottom});
        }
    }
    return snap;
}

Bounds WorldTool::draggedArea(const PointerEvent& event) const
{
    const Vec2 way = event.pixel - m_drag->start;
    if (!m_drag->level) {
        const Grid& grid = m_editor.document()->map().grid;
        const Vec2 start = m_drag->start + snapOf(Bounds::at(m_drag->start), std::nullopt);
        const Vec2 size = event.pixel + snapOf(Bounds::at(event.pixel), std::nullopt) - start;
        return boundsBetween(start, start + Vec2{roundedToStep(size.x, grid.tileWidth),
                                                 roundedToStep(size.y, grid.tileHeight)});
    }
    Bounds area = m_world.scene()->areaOf(*m_drag->level);
    if (m_drag->edges == Qt::Edges()) {
        const Vec2 shift =
            way + (event.modifiers.testFlag(Qt::ControlModifier) ? Vec2()
                                                                 : snapOf(moved(area, way), m_drag->level));
        return moved(area, {std::round(shift.x), std::round(shift.y)});
    }
    const Vec2 cell{1.0 * m_selectedGrid.tileWidth, 1.0 * m_selectedGrid.tileHeight};
    const Vec2 cells{roundedToStep(way.x, cell.x), roundedToStep(way.y, cell.y)};
    area.left =
        m_drag->edges.testFlag(Qt::LeftEdge) ? std::min(area.left + cells.x, area.right - cell.x) : area.left;
    area.right = m_drag->edges.testFlag(Qt::RightEdge) ? std::max(area.right + cells.x, area.left + cell.x)
                                                       : area.right;
    area.top =
        m_drag->edges.testFlag(Qt::TopEdge) ? std::min(area.top + cells.y, area.bottom - cell.y) : area.top;
    area.bottom = m_drag->edges.testFlag(Qt::BottomEdge) ? std::max(area.bottom + cells.y, area.top + cell.y)
                                                         : area.bottom;
    return area;
}

void WorldTool::pointerReleased(const PointerEvent& /*event*/)
{
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt); drag && drag->hasMoved) {
        finish(*drag);
    }
}

void WorldTool::finish(const Drag& drag)
{
    if (!drag.level) {
        if (drag.area.width() > 0 && drag.area.height() > 0) {
            createLevelInWorld(m_editor, m_world, drag.area);
        }
        return;
    }
    const Bounds before = m_world.scene()->areaOf(*drag.level);
    const Bounds own = moved(drag.area, {-before.left, -before.top});
    if (drag.area == before) {
        return;
    }
    if (drag.edges == Qt::Edges()) {
        moveLevel(m_editor, *m_world.scene(), *drag.level, {own.left, own.top});
        return;
    }
    const Cell first = m_selectedGrid.cellAt({own.left + 0.5, own.top + 0.5});
    const Cell end = m_selectedGrid.cellAt({own.right + 0.5, own.bottom + 0.5});
    resizeLevel(m_editor, m_world, *drag.level, {first.x, first.y, end.x, end.y});
    m_editor.tools().activate("world");
}

void WorldTool::pointerDoubleClicked(const PointerEvent& event)
{
    m_drag.reset();
    const std::optional<std::size_t> level =
        m_world.scene() ? m_world.scene()->levelAt(event.pixel) : std::nullopt;
    if (level && (level == m_world.scene()->current() || m_world.moveOver(*level))) {
        m_editor.tools().activate(m_editor.actions().isMet(Needs::ObjectLayer) ? "select-object" : "stamp");
        m_editor.canvas().zoomToFit(m_world.scene()->areaOf(m_world.scene()->current()));
    }
}

bool WorldTool::wantsKey(const QKeyEvent& event) const
{
    return m_world.scene() && (event.key() == Qt::Key_Delete || (m_drag && event.key() == Qt::Key_Escape));
}

void WorldTool::keyPressed(const QKeyEvent& event)
{
    m_drag.reset();
    if (event.key() == Qt::Key_Delete) {
        m_editor.actions().find("world.remove")->trigger();
    }
}

void WorldTool::paint(QPainter& painter, const CanvasView& /*view*/)
{
    if (!m_world.scene()) {
        return;
    }
    const QColor accent = m_editor.canvas().palette().highlight().color();
    QPen pen(accent, 3);
    pen.setCosmetic(true);
    painter.setPen(pen);
    painter.drawRect(toQt(m_world.scene()->areaOf(selected())));
    if (m_drag && m_drag->hasMoved) {
        painter.setBrush(QColor(accent.red(), accent.green(), accent.blue(), 70));
        painter.drawRect(toQt(m_drag->area));
    }
}

QCursor WorldTool::cursor() const
{
    const bool isSideways = (m_hoveredEdges & (Qt::LeftEdge | Qt::RightEdge)) != Qt::Edges();
    const bool isUpright = (m_hoveredEdges & (Qt::TopEdge | Qt::BottomEdge)) != Qt::Edges();
    if (isSideways && isUpright) {
        return m_hoveredEdges.testFlag(Qt::LeftEdge) == m_hoveredEdges.testFlag(Qt::TopEdge)
                   ? Qt::SizeFDiagCursor
                   : Qt::SizeBDiagCursor;
    }
    return isSideways ? Qt::SizeHorCursor : isUpright ? Qt::SizeVerCursor : Qt::ArrowCursor;
}

void WorldTool::addOptions(QToolBar& toolBar)
{
    for (const char* id : {"world.new", "world.show", "world.add", "world.rename", "world.remove"}) {
        toolBar.addAction(m_editor.actions().find(id));
    }
}

} // namespace tileweld
