#include "render/HighlightPainter.h"

#include "render/CollisionPainter.h"
#include "render/Colors.h"
#include "render/WindingMask.h"
#include <array>

namespace tileweld {

namespace {

/// Strong enough to hide the blue beneath.
constexpr int highlightAlpha = 165;
/// Below this many screen pixels per bucket, an outline would hide what it bounds.
constexpr double smallestHighlightedBucket = 3.5;

/// Clears each pixel whose four neighbours are drawn, which leaves an outline at a cost that ignores the
/// edges.
void hollowOut(Raster& raster)
{
    const QImage filled = raster.image().copy();
    const int last = raster.width() - 1;
    const auto rowAt = [&](int y) {
        return reinterpret_cast<const QRgb*>(filled.constScanLine(std::clamp(y, 0, raster.height() - 1)));
    };
    for (int y = 0; y < raster.height(); ++y) {
        const std::array rows{rowAt(y - 1), rowAt(y), rowAt(y + 1)};
        QRgb* pixels = raster.row(y);
        for (int x = 0; x <= last; ++x) {
            if ((rows[0][x] & rows[2][x] & rows[1][std::max(x - 1, 0)] & rows[1][std::min(x + 1, last)]) !=
                0) {
                pixels[x] = 0;
            }
        }
    }
}

} // namespace

void paintHighlight(Raster& raster, const OutlineIndex& index, const std::vector<PolygonId>& polygons,
                    Vec2 bucketSize, const CollisionStyle& style)
{
    const Bounds area = raster.bounds(collisionMarkReach);
    if (std::ranges::none_of(polygons, [&](PolygonId id) { return index.boundsOf(id).touches(area); })) {
        return;
    }
    const CollisionDetail detail = CollisionDetail::at(raster, bucketSize, style);
    const bool isOutlined =
        std::max(bucketSize.x, bucketSize.y) * raster.scale() >= smallestHighlightedBucket;
    const auto place = [&](Point point) { return raster.place(toPixels(point)); };

    WindingMask mask(raster);
    std::vector<QLineF> edges;
    std::vector<QPointF> vertices;
    index.forEachRun(area.top, area.bottom, [&](const OutlineIndex::Run& run) {
        if (toPixels(run.least.x) > area.right || !std::ranges::binary_search(polygons, run.polygon)) {
            return;
        }
        mask.addRun(run);
        if (!isOutlined || toPixels(run.greatest.x) < area.left) {
            return;
        }
        for (std::uint32_t number = 0; number < run.count; ++number) {
            if (const Segment edge = run.edge(number);
                boundsOf(std::array{edge.from, edge.to}).touches(area)) {
                edges.emplace_back(place(edge.from), place(edge.to));
                vertices.push_back(edges.back().p1());
            }
        }
    });
    if (style.fills) {
        mask.fill(raster, premultiplied(hitOrange, highlightAlpha));
    } else if (!isOutlined) {
        mask.fill(raster, hitOrange.rgb());
        hollowOut(raster);
    }
    // A heavier outline, so that colour is not the only sign of a hit.
    raster.stroke(std::move(edges), hitOrange, detail.outlineHairlines == 1 ? (style.fills ? 1 : 2) : 4);
    if (detail.marksVertices) {
        raster.markVertices(vertices, hitOrange);
    }
}

} // namespace tileweld
