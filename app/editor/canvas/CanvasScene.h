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
    Q_OBJECT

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
    /// Draws other levels round the map, until the document is switched; an empty painter draws none. In
    /// `ownCollision` it draws the collision too, in place of the document's.
    void setSurroundings(PageCache::Painter painter, std::vector<Bounds> ownCollision);
    /// The polygons that are outlined in orange, sorted.
    void setHits(const std::shared_ptr<const OutlineIndex>& outlines, std::vector<PolygonId> polygons,
                 bool areFilled = false);

    /// Before each frame: has what is missing drawn, and waits for it briefly. Returns the part of the
    /// viewport that has changed.
    QRegion prepareFrame();
    bool hasParallax() const { return m_planes.size() > 1; }
    /// Nothing in view is still being drawn.
    bool isComplete() const;

    /// Around the map.
    static constexpr QColor surround{44, 46, 52};

signals:
    void switchesChanged();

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
    bool m_areHitsFilled = false;
    PageCache::Clock::time_point m_waitEnd;
    std::atomic<bool> m_isCollectPosted = false;
    QThreadPool m_pool;
    std::vector<Item*> m_planeItems;
    Item* m_collisionItem;
    Item* m_holeItem;
    Item* m_hitItem;
    Item* m_surroundingsItem;
    std::vector<Bounds> m_ownCollision;
    QMetaObject::Connection m_collisionConnection;
};

} // namespace tileweld
