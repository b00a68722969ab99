#include "render/StructurePainter.h"

#include "render/WindingMask.h"
#include "tileweld/collision/query/Sources.h"

namespace tileweld {

void paintHoles(Raster& raster, const OutlineIndex& outlines)
{
    const Bounds area = raster.bounds();
    WindingMask holes(raster);
    WindingMask solid(raster);
    bool hasHoles = false;
    outlines.forEachRun(area.top, area.bottom, [&](const OutlineIndex::Run& run) {
        solid.addRun(run);
        if (run.isHole) {
            holes.addRun(run);
            hasHoles = true;
        }
    });
    if (!hasHoles) {
        return;
    }
    // Light on dark, to show over any artwork. The stripes go on from one raster into the next.
    const int width = raster.lineWidth();
    const int period = 8 * width;
    const QPointF origin = raster.place({});
    const int phase = static_cast<int>(std::fmod(-origin.x() - origin.y(), period)) + period;
    const QRgb light = premultiplied(Qt::white, 120);
    const QRgb dark = premultiplied(Qt::black, 70);
    holes.forEachSpan([&](int y, int left, int right) {
        QRgb* row = raster.row(y);
        for (int x = left; x < right; ++x) {
            row[x] = (x + y + phase) % period < width ? light : dark;
        }
    });
    solid.fill(raster, 0);
}

void paintUnmergedShapes(Raster& raster, const SourceIndex& shapes)
{
    const Bounds area = raster.bounds(2);
    std::vector<QLineF> lines;
    shapes.forEachShapeIn(area, [&](const PlacedShape& placed) {
        const std::vector<Point>& points = placed.shape->points;
        Vec2 from =
            toPixels(placed.shape->kind == ShapeKind::Area ? points.back() : points.front()) + placed.offset;
        for (const Point point : points) {
            const Vec2 to = toPixels(point) + placed.offset;
            if (boundsBetween(from, to).touches(area)) {
                lines.emplace_back(raster.place(from), raster.place(to));
            }
            from = to;
        }
    });
    raster.stroke(std::move(lines), QColor(255, 255, 255, 150), 1);
}

} // namespace tileweld
