#include "editor/canvas/PagePainters.h"

#include "render/Extents.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "render/StructurePainter.h"
#include "tileweld/collision/query/Sources.h"

#include <QPainter>
#include <QtMath>

#include <mutex>

namespace tileweld {

namespace {

constexpr double faintLayerOpacity = 0.25;
/// In hairlines. A finer grid would hide the map.
constexpr double smallestGridCell = 8;

void paintMapBackground(QPainter& painter, const Raster& raster, const Map& map, const QColor& surround)
{
    const QColor own(toQt(map.backgroundColor));
    painter.fillRect(0, 0, raster.width(), raster.height(), surround);
    const QRectF whole(0, 0, raster.width(), raster.height());
    const QRectF area = map.grid.infinite ? whole : raster.transform().mapRect(toQt(mapBounds(map))) & whole;
    painter.fillRect(area, surround.lighter(150));
    if (own.isValid()) {
        painter.fillRect(area, own);
    }
}

void paintGridLines(Raster& raster, const GridLines& lines)
{
    const Grid& grid = lines.grid;
    if (std::min(grid.tileWidth, grid.tileHeight) * raster.scale() < smallestGridCell * raster.lineWidth()) {
        return;
    }
    CellRect cells = grid.cellsTouching(moved(raster.bounds(2), lines.offset * -1));
    if (!grid.infinite) {
        cells = cells.intersected(grid.cells());
    }
    if (cells.isEmpty()) {
        return;
    }
    const std::vector<Vec2> shape = grid.cellShape();
    std::vector<QLine> sides;
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            const Vec2 anchor = grid.anchor({x, y}) + lines.offset;
            const auto corner = [&](std::size_t index) {
                const QPointF point = raster.place(anchor + shape[index % shape.size()]);
                return QPoint(qFloor(point.x() + 0.5), qFloor(point.y() + 0.5));
            };
            for (std::size_t index = 0; index < shape.size(); ++index) {
                // Neighbours must draw their shared side in one direction, to cover the same pixels.
                const bool isForward = index < shape.size() / 2;
                sides.emplace_back(corner(isForward ? index : index + 1),
                                   corner(isForward ? index + 1 : index));
            }
        }
    }
    QPainter painter(&raster.image());
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setPen(QPen(QColor(40, 40, 40, 70), raster.lineWidth()));
    painter.drawLines(sides.data(), static_cast<int>(sides.size()));
}

/// A map's shapes, indexed by the first page that shows them.
class UnmergedShapes {
public:
    explicit UnmergedShapes(Map map) : m_map(std::move(map)) {}

    void paint(Raster& raster)
    {
        const double cell = std::max(m_map.grid.tileWidth, m_map.grid.tileHeight) * raster.scale();
        if (cell < smallestDetailedBucket * raster.lineWidth()) {
            return;
        }
        std::call_once(m_once, [this] {
            try {
                m_index.emplace(m_map);
            } catch (const Error&) {
                m_index.reset(); // The merge fails alike, and says why.
            }
        });
        if (m_index) {
            paintUnmergedShapes(raster, *m_index);
        }
    }

private:
    Map m_map;
    std::once_flag m_once;
    std::optional<SourceIndex> m_index;
};

} // namespace

std::vector<Plane> planesOf(const Map& map)
{
    std::vector<Plane> planes(1);
    for (const PlacedLayer& placed : map.allLayers()) {
        if (placed.visible && placed.layer->as<GroupLayer>() == nullptr) {
            if (placed.parallax != planes.back().parallax) {
                planes.push_back({placed.parallax, {}});
            }
            planes.back().layerIds.push_back(placed.layer->id);
        }
    }
    return planes;
}

PageCache::Painter planePainter(std::shared_ptr<const Map> map, ImageCache& images, Plane plane,
                                PlaneStyle style)
{
    return [map = std::move(map), &images, plane = std::move(plane), style](Raster& raster) {
        QPainter painter(&raster.image());
        if (style.surround.isValid()) {
            paintMapBackground(painter, raster, *map, style.surround);
        }
        painter.setTransform(raster.transform());
        painter.setRenderHint(QPainter::SmoothPixmapTransform, raster.scale() < 1);
        MapRenderer renderer(*map, images);
        renderer.setTime(style.timeMs);
        const auto isEmphasised = [&](const Layer* layer) { return layer->id == style.emphasisedLayer; };
        for (const PlacedLayer& placed : map->allLayers()) {
            if (std::ranges::find(plane.layerIds, placed.layer->id) != plane.layerIds.end()) {
                const bool isFaint = style.emphasisedLayer != 0 && !isEmphasised(placed.layer) &&
                                     std::ranges::none_of(placed.groups, isEmphasised);
                painter.setOpacity(isFaint ? faintLayerOpacity : 1);
                renderer.drawLayer(painter, placed, raster.bounds());
            }
        }
        painter.end();
        if (style.surround.isValid()) {
            // An opaque format is copied to the screen without blending.
            raster.image().reinterpretAsFormat(QImage::Format_RGB32);
        }
        return renderer.animatedArea();
    };
}

PageCache::Painter collisionPainter(Collision collision, const CollisionStyle& style,
                                    std::optional<GridLines> gridLines, const Map* unmerged)
{
    return [collision = std::make_shared<const Collision>(std::move(collision)), style, gridLines,
            shapes =
                unmerged != nullptr ? std::make_shared<UnmergedShapes>(*unmerged) : nullptr](Raster& raster) {
        if (gridLines) {
            paintGridLines(raster, *gridLines);
        }
        if (shapes) {
            shapes->paint(raster);
        }
        paintCollision(raster, *collision, style);
        return Bounds();
    };
}

QRegion regionLeftOut(const Raster& raster, std::span<const Bounds> areas)
{
    const Bounds page = raster.bounds(collisionMarkReach);
    const int margin = 3 * raster.lineWidth();
    QRegion region;
    for (const Bounds& area : areas) {
        if (area.touches(page)) {
            region += raster.transform()
                          .mapRect(toQt(area) & toQt(page))
                          .toAlignedRect()
                          .adjusted(-margin, -margin, margin, margin);
        }
    }
    return region;
}

PageCache::Painter leavingOut(std::vector<Bounds> areas, PageCache::Painter painter)
{
    return [areas = std::move(areas), painter = std::move(painter)](Raster& raster) {
        const Bounds animated = painter(raster);
        if (const QRegion region = regionLeftOut(raster, areas); !region.isEmpty()) {
            QPainter eraser(&raster.image());
            eraser.setCompositionMode(QPainter::CompositionMode_Clear);
            eraser.setClipRegion(region);
            eraser.fillRect(raster.image().rect(), Qt::black);
        }
        return animated;
    };
}

} // namespace tileweld
