#include "editor/features/tileshapes/AlphaTrace.h"

#include "tileweld/edit/tracing/HoleCutter.h"
#include "tileweld/edit/tracing/OutlineReducer.h"
#include "tileweld/geometry/PolygonSet.h"

#include <QImage>

namespace tileweld {
namespace {

PixelMask opaquePixels(const QImage& image, int threshold)
{
    const QImage alpha = image.convertToFormat(QImage::Format_ARGB32);
    PixelMask mask(alpha.width(), alpha.height());
    for (int y = 0; y < alpha.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(alpha.constScanLine(y));
        for (int x = 0; x < alpha.width(); ++x) {
            if (qAlpha(row[x]) >= threshold) {
                mask.set(x, y);
            }
        }
    }
    return mask;
}

double pixelsInside(const PixelRing& ring)
{
    return std::abs(static_cast<double>(doubledArea(ring))) / 2;
}

/// The rings that reach a side, and the largest of the others. A ring is larger than those inside it,
/// so none is kept without the one around it.
std::vector<PixelRing> ringsWorthKeeping(std::vector<PixelRing> rings, Point size,
                                         const TraceOptions& options)
{
    constexpr double speckPixels = 2;
    constexpr double speckShare = 0.002; // Of the tile.
    constexpr int verticesPerRing = 4;

    std::ranges::stable_sort(rings, std::greater(), pixelsInside);
    std::vector<PixelRing> kept;
    for (PixelRing& ring : rings) {
        const double pixels = pixelsInside(ring);
        if (pixels <= speckPixels || (!options.keepHoles && doubledArea(ring) < 0)) {
            continue;
        }
        const bool reachesSide = std::ranges::any_of(
            ring, [&](Point p) { return p.x == 0 || p.y == 0 || p.x == size.x || p.y == size.y; });
        const bool affordable = (std::ssize(kept) + 1) * verticesPerRing <= options.vertexBudget &&
                                pixels > speckShare * size.x * size.y;
        if (kept.empty() || reachesSide || affordable) {
            kept.push_back(std::move(ring));
        }
    }
    return kept;
}

/// With its holes filled, a ring already covers the islands in them.
void dropCoveredIslands(std::vector<PixelRing>& rings)
{
    PolygonSet outers;
    std::erase_if(rings, [&](const PixelRing& ring) {
        for (const Polygon outer : outers) {
            if (contains(outer, toPixels(ring.front()))) {
                return true;
            }
        }
        outers.addPolygon(ring);
        return false;
    });
}

} // namespace

std::vector<std::vector<Vec2>> traceAlpha(const QImage& image, const TraceOptions& options,
                                          Progress* progress)
{
    const Point size{image.width(), image.height()};
    auto rings = ringsWorthKeeping(pixelOutlines(opaquePixels(image, options.threshold)), size, options);
    if (!options.keepHoles) {
        dropCoveredIslands(rings);
    }
    std::vector<std::vector<Vec2>> polygons;
    for (const PixelRing& piece : cutOpenHoles(reduceOutlines(rings, size, options.vertexBudget, progress))) {
        auto& polygon = polygons.emplace_back();
        for (const Point corner : piece) {
            polygon.push_back({static_cast<double>(corner.x), static_cast<double>(corner.y)});
        }
    }
    return polygons;
}

} // namespace tileweld
