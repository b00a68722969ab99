#include "editor/canvas/CanvasScene.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/MapChanges.h"
#include "editor/session/LiveCollision.h"
#include "editor/workbench/Workbench.h"
#include "render/HighlightPainter.h"
#include "render/QtTypes.h"
#include "render/StructurePainter.h"

#include <QGraphicsItem>
#include <QStyleOptionGraphicsItem>

namespace tileweld {

namespace {

/// How long a frame waits for its pages before it shows what there is.
constexpr std::chrono::milliseconds framePatience{4};
/// A frame may be prepared twice, and must not wait twice.
constexpr std::chrono::milliseconds pauseBetweenWaits{8};

} // namespace

class CanvasScene::Item : public QGraphicsItem {
public:
    Item(const Canvas& view, QThreadPool& pool, std::function<void()> pageReady)
        : canvas(view), pages(pool, std::move(pageReady))
    {
    }

    /// It covers whatever is in view. The scene has no index that would have to be told.
    QRectF boundingRect() const override { return toQt(canvas.visibleArea()); }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* widget) override
    {
        const double ratio = painter->device()->devicePixelRatio();
        const QRect exposed = QRectF(QPointF(), widget->size() * ratio).toAlignedRect();
        painter->setTransform(QTransform::fromScale(1 / ratio, 1 / ratio).translate(origin.x(), origin.y()));
        pages.draw(*painter, exposed.translated(-origin), backdrop);
    }

    const Canvas& canvas;
    PageCache pages;
    Vec2 parallax{1, 1};
    QColor backdrop;
    QPoint origin; ///< Where map pixel (0, 0) is, in the viewport's screen pixels.
};

CanvasScene::CanvasScene(Workbench& workbench, Canvas& canvas)
    : m_workbench(workbench), m_canvas(canvas), m_collisionItem(addPageItem(2)), m_holeItem(addPageItem(1)),
      m_hitItem(addPageItem(3)), m_surroundingsItem(addPageItem(1))
{
    setItemIndexMethod(NoIndex);
    m_pool.setMaxThreadCount(std::max(1, QThread::idealThreadCount() - 1)); // One core stays the window's.
    connect(&workbench, &Workbench::documentSwitched, this, &CanvasScene::showDocument);
    connect(&workbench, &Workbench::mapChanged, this, &CanvasScene::showMapChange);
    connect(&workbench, &Workbench::outlinesChanged, this, &CanvasScene::updateHolePainter);
    connect(&workbench, &Workbench::imagesChanged, this, &CanvasScene::redrawLayers);
    connect(&workbench, &Workbench::selectionChanged, this, [this](const Selection& previous) {
        if (previous.layerId != m_workbench.document()->selection().layerId) {
            updateCollisionPainter();
            if (m_switches.emphasisesLayer) {
                redrawLayers();
            }
        }
    });
    m_collisionItem->setVisible(false);
    m_holeItem->setVisible(false);
    m_hitItem->setVisible(false);
    m_surroundingsItem->setVisible(false);
}

CanvasScene::~CanvasScene()
{
    m_pool.clear();
    m_pool.waitForDone();
}

CanvasScene::Item* CanvasScene::addPageItem(int depth)
{
    const auto collect = [this] {
        m_isCollectPosted = false;
        m_canvas.viewport()->update(collectPages({}));
    };
    auto* item = new Item(m_canvas, m_pool, [this, collect] {
        if (!m_isCollectPosted.exchange(true)) {
            QMetaObject::invokeMethod(this, collect, Qt::QueuedConnection);
        }
    });
    item->setZValue(depth);
    addItem(item);
    return item;
}

std::vector<CanvasScene::Item*> CanvasScene::shownItems() const
{
    std::vector<Item*> shown = m_planeItems;
    shown.insert(shown.end(), {m_collisionItem, m_holeItem, m_hitItem, m_surroundingsItem});
    std::erase_if(shown, [](const Item* item) { return !item->isVisible(); });
    return shown;
}

void CanvasScene::showDocument()
{
    const Document* document = m_workbench.document();
    disconnect(m_collisionConnection);
    if (document != nullptr) {
        m_collisionConnection =
            connect(&document->collision(), &LiveCollision::changed, this, &CanvasScene::showCollisionChange);
    }
    m_planes.clear();
    qDeleteAll(std::exchange(m_planeItems, {}));
    m_collisionItem->pages.clear();
    m_collisionItem->setVisible(document != nullptr);
    m_hitItem->pages.clear();
    m_hitItem->setVisible(false);
    m_hitOutlines.reset();
    m_holeItem->pages.clear();
    m_surroundingsItem->pages.clear();
    m_surroundingsItem->setVisible(false);
    m_ownCollision.clear();
    redrawLayers();
    updateCollisionPainter();
    updateHolePainter();
}

void CanvasScene::setSwitches(const Switches& switches)
{
    m_switches = switches;
    if (const auto outlines = std::exchange(m_hitOutlines, nullptr); outlines && m_hitItem->isVisible()) {
        setHits(outlines, m_hits, m_areHitsFilled);
    }
    redrawLayers();
    updateHolePainter();
    showCollisionChange({.everywhere = true});
    emit switchesChanged();
}

void CanvasScene::setSurroundings(PageCache::Painter painter, std::vector<Bounds> ownCollision)
{
    m_surroundingsItem->setVisible(painter != nullptr);
    m_surroundingsItem->pages.setPainter(std::move(painter));
    m_surroundingsItem->pages.invalidateAll();
    if (m_ownCollision != ownCollision) {
        m_ownCollision = std::move(ownCollision);
        showCollisionChange({.everywhere = true});
    }
    m_canvas.refresh();
}

void CanvasScene::setTime(std::int64_t milliseconds)
{
    m_timeMs = milliseconds;
    updateLayerPainters();
    for (Item* item : m_planeItems) {
        if (item->pages.invalidateAnimated()) {
            m_canvas.scheduleFrame();
        }
    }
}

void CanvasScene::redrawLayers()
{
    updateLayerPainters();
    for (Item* item : m_planeItems) {
        item->pages.invalidateAll();
    }
    m_canvas.refresh();
}

void CanvasScene::updateLayerPainters()
{
    const Document* document = m_workbench.document();
    if (document == nullptr) {
        return;
    }
    const auto map = std::make_shared<const Map>(document->map());
    m_planes = planesOf(*map);
    while (m_planeItems.size() > m_planes.size()) {
        delete m_planeItems.back();
        m_planeItems.pop_back();
    }
    for (std::size_t index = 0; index < m_planes.size(); ++index) {
        if (index == m_planeItems.size()) {
            m_planeItems.push_back(addPageItem(0));
        }
        Item& item = *m_planeItems[index];
        item.parallax = m_planes[index].parallax;
        item.backdrop = index == 0 ? surround : QColor();
        const PlaneStyle style{item.backdrop, m_switches.emphasisesLayer ? document->selection().layerId : 0,
                               m_timeMs};
        item.pages.setPainter(planePainter(map, m_workbench.images(), m_planes[index], style));
    }
}

void CanvasScene::showMapChange(const MapDiff& changes)
{
    updateCollisionPainter();
    const auto areas = changedAreas(changes);
    if (!areas) {
        redrawLayers();
        return;
    }
    updateLayerPainters();
    for (std::size_t index = 0; index < m_planes.size(); ++index) {
        for (const ChangedArea& area : *areas) {
            if (std::ranges::count(m_planes[index].layerIds, area.layerId) > 0) {
                m_planeItems[index]->pages.invalidate(area.bounds);
            }
        }
    }
    m_canvas.scheduleFrame();
}

void CanvasScene::updateCollisionPainter()
{
    const Document* document = m_workbench.document();
    if (document == nullptr) {
        return;
    }
    std::optional<GridLines> gridLines;
    if (const auto layer = document->currentPlacedLayer(); m_switches.showsGrid) {
        gridLines = {document->grid(), layer ? layer->offset : Vec2()};
    }
    if (std::exchange(m_gridLines, gridLines) != gridLines) {
        m_collisionItem->pages.invalidateAll();
        m_canvas.scheduleFrame();
    }
    const bool isShown = m_switches.showsCollision;
    m_collisionItem->pages.setPainter(leavingOut(
        m_ownCollision,
        collisionPainter(isShown ? document->collision().current() : Collision(), m_switches, gridLines,
                         isShown && m_switches.showsUnmerged ? &document->map() : nullptr)));
}

void CanvasScene::updateHolePainter()
{
    const Document* document = m_workbench.document();
    m_holeItem->setVisible(document != nullptr && m_switches.showsCollision && m_switches.showsHoles);
    if (document == nullptr || !m_holeItem->isVisible()) {
        m_holeItem->pages.clear();
        m_holeItem->pages.setPainter({});
        return;
    }
    m_holeItem->pages.setPainter([outlines = document->collision().outlines()](Raster& raster) {
        paintHoles(raster, *outlines);
        return Bounds();
    });
    m_holeItem->pages.invalidateAll();
    m_canvas.scheduleFrame();
}

void CanvasScene::showCollisionChange(const CollisionChange& change)
{
    updateCollisionPainter();
    if (change.everywhere) {
        m_collisionItem->pages.invalidateAll();
    }
    for (const Bounds& area : change.areas) {
        m_collisionItem->pages.invalidate(area);
    }
    m_canvas.scheduleFrame();
}

void CanvasScene::setHits(const std::shared_ptr<const OutlineIndex>& outlines,
                          std::vector<PolygonId> polygons, bool areFilled)
{
    const bool isShown = !polygons.empty() && m_switches.showsCollision;
    if (isShown && std::exchange(m_areHitsFilled, areFilled) != areFilled) {
        m_hitOutlines.reset();
    }
    const bool isNew = isShown && (outlines != m_hitOutlines || polygons != m_hits);
    const bool wasShown = m_hitItem->isVisible();
    m_hitItem->setVisible(isShown);
    if (isShown != wasShown) {
        m_canvas.refresh();
    }
    if (!isNew) {
        return;
    }
    // After a stroke or a probe's move they are much the same polygons, whose old picture may stand in.
    if (wasShown) {
        invalidateHits(*outlines, polygons);
        m_canvas.scheduleFrame();
    } else {
        m_hitItem->pages.clear();
        m_canvas.refresh();
    }
    m_hitOutlines = outlines;
    m_hits = std::move(polygons);
    const std::vector<CollisionGroup>& groups = m_workbench.document()->collision().current().groups;
    const Vec2 bucketSize = groups.empty() ? Vec2() : groups.front().bucketSize();
    CollisionStyle style = m_switches;
    style.fills = areFilled;
    m_hitItem->pages.setPainter([outlines, hits = m_hits, bucketSize, style](Raster& raster) {
        paintHighlight(raster, *outlines, hits, bucketSize, style);
        return Bounds();
    });
}

void CanvasScene::invalidateHits(const OutlineIndex& outlines, const std::vector<PolygonId>& polygons)
{
    if (&outlines != m_hitOutlines.get()) {
        m_hitItem->pages.invalidateAll();
        return;
    }
    std::vector<PolygonId> changed;
    std::ranges::set_symmetric_difference(m_hits, polygons, std::back_inserter(changed));
    Bounds area;
    for (const PolygonId polygon : changed) {
        area.include(outlines.boundsOf(polygon));
    }
    m_hitItem->pages.invalidate(area);
}

QRegion CanvasScene::prepareFrame()
{
    const double ratio = m_canvas.devicePixelRatio();
    const QRect viewport = QRectF(QPointF(), m_canvas.viewport()->size() * ratio).toAlignedRect();
    for (Item* item : shownItems()) {
        item->origin =
            (m_canvas.toViewport(m_canvas.offsetOf({.parallax = item->parallax})) * ratio).toPoint();
        item->pages.request(viewport.translated(-item->origin), m_canvas.zoom() * ratio,
                            std::max(qRound(ratio), 1));
    }
    if (const auto now = PageCache::Clock::now(); now > m_waitEnd + pauseBetweenWaits) {
        m_waitEnd = now + framePatience;
    }
    return collectPages(m_waitEnd);
}

QRegion CanvasScene::collectPages(PageCache::Clock::time_point deadline)
{
    const double ratio = m_canvas.devicePixelRatio();
    QRegion changed;
    for (Item* item : shownItems()) {
        for (const QRect& rect : item->pages.collect(deadline).translated(item->origin)) {
            changed += QTransform::fromScale(1 / ratio, 1 / ratio).mapRect(QRectF(rect)).toAlignedRect();
        }
    }
    return changed;
}

bool CanvasScene::isComplete() const
{
    return std::ranges::all_of(shownItems(), [](const Item* item) { return item->pages.isComplete(); });
}

} // namespace tileweld
