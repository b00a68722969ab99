#include "editor/canvas/Canvas.h"

#include "editor/canvas/CanvasInput.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/canvas/ToolSet.h"
#include "editor/workbench/Workbench.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"

#include <QPaintEvent>
#include <QScrollBar>

namespace tileweld {

namespace {

constexpr double leastZoom = 1.0 / 16384;
constexpr double greatestZoom = 32;
constexpr double greatestFittedZoom = 8;
/// Screen pixels by which a tool's handles may reach past its bounds.
constexpr int toolHandleReach = 24;

/// The steps are the powers of two and the halfway points between them.
double nextZoomStep(double zoom, bool zoomsIn)
{
    const double nudged = zoom * (zoomsIn ? 1.01 : 0.99);
    const double power = std::exp2(std::floor(std::log2(nudged)));
    if (zoomsIn) {
        return nudged < power * 1.5 ? power * 1.5 : power * 2;
    }
    return nudged > power * 1.5 ? power * 1.5 : power;
}

} // namespace

Canvas::Canvas(Workbench& workbench, ToolSet& tools)
    : m_workbench(workbench), m_tools(tools), m_scene(std::make_unique<CanvasScene>(workbench, *this)),
      m_input(std::make_unique<CanvasInput>(workbench, *this))
{
    setObjectName("canvas");
    setAccessibleName(tr("Map"));
    setScene(m_scene.get());
    setFrameShape(NoFrame);
    setInteractive(false);
    setAcceptDrops(false);
    setLayoutDirection(Qt::LeftToRight);
    setTransformationAnchor(NoAnchor);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumSize(200, 100);
    viewport()->setMouseTracking(true);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);

    connect(&workbench, &Workbench::documentSwitched, this, &Canvas::showDocument);
    connect(&workbench, &Workbench::documentRemoved, this,
            [this](Document* document) { m_viewpoints.erase(document); });
    connect(&workbench, &Workbench::mapChanged, this, [this](const MapDiff& changes) {
        m_fitted.reset();
        if (changes.before()->grid != changes.after()->grid) {
            m_mapBounds = mapBounds(m_workbench.document()->map());
            updateScrollRange(visibleArea());
        }
    });
}

Canvas::~Canvas() = default;

void Canvas::showDocument()
{
    const Document* document = m_workbench.document();
    m_fitted.reset();
    if (document == nullptr) {
        setSceneRect(0, 0, 1, 1);
        refresh();
        return;
    }
    m_mapBounds = mapBounds(document->map());
    if (const auto found = m_viewpoints.find(document); found != m_viewpoints.end()) {
        setView(found->second.zoom, found->second.center, QRectF(viewport()->rect()).center());
    } else {
        zoomToFit(m_mapBounds);
    }
    setFocus();
}

Vec2 Canvas::toMap(QPointF position) const
{
    return toVec2((position - toViewport({})) / zoom());
}

QPointF Canvas::toViewport(Vec2 pixel) const
{
    return viewportTransform().map(toQt(pixel));
}

Vec2 Canvas::center() const
{
    return toMap(QRectF(viewport()->rect()).center());
}

Bounds Canvas::visibleArea() const
{
    const Vec2 first = toMap({});
    const Vec2 last = toMap(QRectF(viewport()->rect()).bottomRight());
    return {first.x, first.y, last.x, last.y};
}

Vec2 Canvas::offsetOf(const PlacedLayer& layer) const
{
    const Vec2 view = center() - m_workbench.document()->map().parallaxOrigin;
    return layer.offset + Vec2{(1 - layer.parallax.x) * view.x, (1 - layer.parallax.y) * view.y};
}

Vec2 Canvas::currentLayerOffset() const
{
    const auto layer =
        m_workbench.document() != nullptr ? m_workbench.document()->currentPlacedLayer() : std::nullopt;
    return layer ? offsetOf(*layer) : Vec2();
}

std::optional<PointerEvent> Canvas::pointer() const
{
    return m_input->pointer();
}

bool Canvas::isReadyToPan() const
{
    return m_input->isSpaceHeld();
}

void Canvas::setWheelZooms(bool zooms)
{
    m_input->setWheelZooms(zooms);
}

void Canvas::setZoom(double zoom)
{
    const QPointF position = m_input->position().value_or(QRectF(viewport()->rect()).center());
    setView(zoom, toMap(position), position);
}

void Canvas::zoomBySteps(int steps)
{
    double next = zoom();
    for (int step = 0; step < std::abs(steps); ++step) {
        next = nextZoomStep(next, steps > 0);
    }
    setZoom(next);
}

void Canvas::setCenter(Vec2 pixel)
{
    setView(zoom(), pixel, QRectF(viewport()->rect()).center());
}

void Canvas::panBy(QPoint shift)
{
    setView(zoom(), toMap(shift), {});
}

void Canvas::zoomToFit(const Bounds& area)
{
    constexpr int margin = 16;
    const double fit = std::min(std::max(viewport()->width() - margin, 1) / std::max(area.width(), 1.0),
                                std::max(viewport()->height() - margin, 1) / std::max(area.height(), 1.0));
    // Pixel art looks uneven at most magnifications other than whole and half ones.
    const double even = fit < 1 ? fit : std::min(std::floor(fit * 2) / 2, greatestFittedZoom);
    const Bounds kept = area;
    setView(even, toVec2(toQt(kept).center()), QRectF(viewport()->rect()).center());
    m_fitted = kept;
}

void Canvas::setView(double zoom, Vec2 pixel, QPointF position)
{
    if (m_workbench.document() == nullptr) {
        return;
    }
    zoom = std::clamp(zoom, leastZoom, greatestZoom);
    constexpr double limit = limits::coordinatePx;
    const Vec2 first = Vec2{std::clamp(pixel.x, -limit, limit), std::clamp(pixel.y, -limit, limit)} -
                       toVec2(position / zoom);
    m_isSettingView = true;
    setTransform(QTransform::fromScale(zoom, zoom));
    updateScrollRange(toBounds(QRectF(toQt(first), QSizeF(viewport()->size()) / zoom)));
    horizontalScrollBar()->setValue(qRound(first.x * zoom));
    verticalScrollBar()->setValue(qRound(first.y * zoom));
    m_isSettingView = false;
    noteViewChange();
}

void Canvas::noteViewChange()
{
    m_fitted.reset();
    m_viewpoints[m_workbench.document()] = {center(), zoom()};
    if (m_scene->hasParallax()) {
        refresh();
    }
    emit viewChanged();
}

void Canvas::setSurroundingBounds(const Bounds& bounds)
{
    if (std::exchange(m_surroundingBounds, bounds) != bounds && m_workbench.document() != nullptr) {
        setView(zoom(), center(), QRectF(viewport()->rect()).center());
    }
}

void Canvas::updateScrollRange(const Bounds& view)
{
    const Vec2 room = Vec2{view.width(), view.height()} * 0.75;
    Bounds range{m_mapBounds.left - room.x, m_mapBounds.top - room.y, m_mapBounds.right + room.x,
                 m_mapBounds.bottom + room.y};
    range.include(m_surroundingBounds);
    range.include(grown(view, 2 / zoom()));
    setSceneRect(toQt(range));
}

void Canvas::scrollContentsBy(int dx, int dy)
{
    QGraphicsView::scrollContentsBy(dx, dy);
    if (!m_isSettingView && m_workbench.document() != nullptr) {
        noteViewChange();
    }
}

void Canvas::resizeEvent(QResizeEvent* event)
{
    const std::optional<Bounds> fitted = m_fitted;
    const Vec2 corner = toMap({});
    m_isSettingView = true;
    QGraphicsView::resizeEvent(event);
    m_isSettingView = false;
    if (fitted) {
        zoomToFit(*fitted);
    } else {
        setView(zoom(), corner, {});
    }
}

void Canvas::addOverlay(Overlay* overlay)
{
    m_overlays.push_back(overlay);
    refresh();
}

void Canvas::removeOverlay(Overlay* overlay)
{
    std::erase(m_overlays, overlay);
    refresh();
}

void Canvas::refresh()
{
    viewport()->update();
}

void Canvas::refreshTool()
{
    m_input->showTool();
}

void Canvas::refresh(const Bounds& area)
{
    if (!area.isEmpty()) {
        const QRectF screen = viewportTransform().mapRect(toQt(grown(area, toolHandleReach / zoom())));
        viewport()->update((screen & viewport()->rect()).toAlignedRect());
    }
}

void Canvas::scheduleFrame()
{
    if (!std::exchange(m_isFrameScheduled, true)) {
        const auto prepare = [this] {
            if (std::exchange(m_isFrameScheduled, false)) {
                viewport()->update(m_scene->prepareFrame());
            }
        };
        // Posted, it runs ahead of the repaint, which has a lower priority.
        QMetaObject::invokeMethod(this, prepare, Qt::QueuedConnection);
    }
}

void Canvas::paintEvent(QPaintEvent* event)
{
    if (m_workbench.document() == nullptr) {
        return;
    }
    m_isFrameScheduled = false;
    const QRegion changedElsewhere = m_scene->prepareFrame() - event->region();
    QGraphicsView::paintEvent(event);
    viewport()->update(changedElsewhere);
}

void Canvas::drawForeground(QPainter* painter, const QRectF& exposed)
{
    const CanvasView view{toBounds(exposed), zoom(), currentLayerOffset()};
    std::vector<Overlay*> overlays = m_overlays;
    if (Tool* tool = m_tools.active()) {
        overlays.push_back(tool);
    }
    for (Overlay* overlay : overlays) {
        painter->save();
        overlay->paint(*painter, view);
        painter->restore();
    }
}

} // namespace tileweld
