#include "editor/features/world/WorldPainter.h"

#include "editor/canvas/CanvasScene.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Worlds.h"

#include <QPainter>

namespace tileweld {
namespace {

/// Levels that are smaller on the screen than this many pixels are not worth merging.
constexpr double smallestLevelWithCollision = 100;

void paintOtherLevel(QPainter& painter, const Raster& raster, const Map& map, const Bounds& area,
                     ImageCache& images)
{
    const QRectF shown = toQt(area) & toQt(raster.bounds(1));
    painter.fillRect(shown, CanvasScene::surround.lighter(150));
    if (const QColor own(toQt(map.backgroundColor)); own.isValid()) {
        painter.fillRect(shown, own);
    }
    MapRenderer(map, images).drawMap(painter, raster.bounds());
}

/// The levels on a page are welded together, so none shows a seam.
void paintCollisionOfLevels(QPainter& painter, const Raster& raster, std::vector<Shared<Map>> levels,
                            const WorldStyle& style)
{
    std::vector<Bounds> areas;
    std::ranges::copy_if(style.collisionAreas, std::back_inserter(areas), [&](const Bounds& area) {
        return std::max(area.width(), area.height()) * raster.scale() >= smallestLevelWithCollision;
    });
    const QRegion region = regionLeftOut(raster, areas);
    if (region.isEmpty() || levels.empty()) {
        return;
    }
    const QPoint corner = -raster.transform().map(QPoint());
    Raster own({corner, QSize(raster.width(), raster.height())}, raster.scale(), raster.lineWidth());
    try {
        paintCollision(own, merge(worldOf(std::move(levels))), *style.collision);
    } catch (const Error&) {
        return; // That level says why when it is opened.
    }
    painter.setClipRegion(region);
    painter.drawImage(0, 0, own.takeImage());
}

} // namespace

PageCache::Painter worldPainter(std::shared_ptr<const WorldScene> scene, ImageCache& images, WorldStyle style)
{
    return [scene = std::move(scene), &images, style = std::move(style)](Raster& raster) {
        constexpr double overhangPx = 256; // Of large tiles and objects.
        const std::vector<std::size_t> levels =
            scene->othersIn(grown(raster.bounds(collisionMarkReach), overhangPx));
        if (levels.empty()) {
            return Bounds();
        }
        QPainter painter(&raster.image());
        const QRectF current = toQt(scene->areaOf(scene->current())) & toQt(raster.bounds(1));
        painter.setClipRegion(QRegion(raster.image().rect()) - raster.transform().mapRect(current).toRect());
        painter.setTransform(raster.transform());
        painter.setRenderHint(QPainter::SmoothPixmapTransform, raster.scale() < 1);
        for (const std::size_t level : levels) {
            const Bounds& area = scene->areaOf(level);
            if (const std::optional<Shared<Map>> map = scene->mapOf(level)) {
                paintOtherLevel(painter, raster, **map, area, images);
            }
        }
        painter.resetTransform();
        if (style.isDimmed) {
            painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
            painter.fillRect(raster.image().rect(),
                             QColor::fromRgba((CanvasScene::surround.rgb() & RGB_MASK) | 0x99000000));
        } else if (style.collision) {
            paintCollisionOfLevels(painter, raster, scene->mapsOf(levels), style);
        }
        return Bounds();
    };
}

} // namespace tileweld
