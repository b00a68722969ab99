#pragma once

#include "editor/canvas/PagePainters.h"
#include "render/OutlineIndex.h"
#include "tileweld/collision/Merger.h"

#include "tileweld/model/MapDiff.h"
#include <QGraphicsScene>
#include <QThreadPool>

namespace tileweld {

class Canvas;
class Workbench;

/// The current document as a few items: one for each plane of layers, one for the grid and the collision,
/// one for the holes, and one for the polygons that are hit. Each is a PageCache.
class CanvasScene : public QGraphicsScene {
public:
    struct Switches : CollisionStyle {
        bool showsGrid = false;
        bool showsCollision = true;
        bool showsHoles = false;
        bool showsUnmerged = false;
        bool emphasisesLayer = false;
    };

    CanvasScene(Workbench& workbench, Canvas& canvas);
    ~CanvasScene() override;

    const Switches& switches() const { return m_switches; }
    void setSwitches(const Switches& switches);
    /// Which frame animated tiles show.
    void setTime(std::int64_t milliseconds);
    /// The polygons that are drawn orange, sorted.
    void setHits(const std::shared_ptr<const OutlineIndex>& outlines, std::vector<PolygonId> polygons);

    /// Before each frame: has what is missing drawn, and waits for it briefly. Returns the part of the
    /// viewport that has changed.
    QRegion prepareFrame();
    bool hasParallax() const { return m_planes.size() > 1; }
    /// Nothing in view is still being drawn.
    bool isComplete() const;

    /// Around the map.
    static constexpr QColor surround{44, 46, 52};

private:
    class Item;

    Item* addPageItem(int depth);
    std::vector<Item*> shownItems() const;
    void showDocument();
    void showMapChange(const MapDiff& changes);
    void showCollisionChange(const CollisionChange& change);
    void redrawLayers();
    void updateLayerPainters();
    void updateCollisionPainter();
    void updateHolePainter();
    void invalidateHits(const OutlineIndex& outlines, const std::vector<PolygonId>& polygons);
    QRegion collectPages(PageCache::Clock::time_point deadline);

    Workbench& m_workbench;
    Canvas& m_canvas;
    Switches m_switches;
    std::int64_t m_timeMs = 0;
    std::vector<Plane> m_planes;
    std::optional<GridLines> m_gridLines;
    std::shared_ptr<const OutlineIndex> m_hitOutlines;
    std::vector<PolygonId> m_hits; ///< Kept while nothing is hit, since the pointer often comes back.
    PageCache::Clock::time_point m_waitEnd;
    std::atomic<bool> m_isCollectPosted = false;
    QThreadPool m_pool;
    std::vector<Item*> m_planeItems;
    Item* m_collisionItem;
    Item* m_holeItem;
    Item* m_hitItem;
    QMetaObject::Connection m_collisionConnection;
};

} // namespace tileweld
