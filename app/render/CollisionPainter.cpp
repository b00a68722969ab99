#include "render/CollisionPainter.h"

#include "render/Colors.h"
#include "render/QtTypes.h"

#include <QtMath>

namespace tileweld {

namespace {

/// Of a fill. It is faint enough to leave the art its colours, so a rim inside the outline shows the solid
/// side.
struct FillAlphas {
    int inner;
    int rim;
    int distant; ///< Where there is no outline, and the fill is all that shows.
};
constexpr FillAlphas blockingAlphas{22, 85, 70};
constexpr FillAlphas sensorAlphas{22, 50, 50};
constexpr int rimHairlines = 5;
constexpr int farEdgeAlpha = 200;
/// Below this many screen pixels a bucket is one colour.
constexpr double smallestOutlinedBucket = 2.5;

/// `rim` is as large as the raster, or null. Where it is drawn on, `rimColor` is used.
void fillTrapezoids(Raster& raster, const std::vector<Trapezoid>& trapezoids, QRgb color, const QImage& rim,
                    QRgb rimColor)
{
    for (const Trapezoid& part : trapezoids) {
        const QPointF topLeft = raster.place({part.topLeft, part.top});
        const QPointF bottomRight = raster.place({part.bottomRight, part.bottom});
        const double topRight = raster.place({part.topRight, 0}).x();
        const double bottomLeft = raster.place({part.bottomLeft, 0}).x();
        const int end = firstPixelFrom(bottomRight.y(), raster.height());
        for (int y = firstPixelFrom(topLeft.y(), raster.height()); y < end; ++y) {
            const double down = (y + 0.5 - topLeft.y()) / (bottomRight.y() - topLeft.y());
            const int left = firstPixelFrom(topLeft.x() + (bottomLeft - topLeft.x()) * down, raster.width());
            const int right = firstPixelFrom(topRight + (bottomRight.x() - topRight) * down, raster.width());
            QRgb* row = raster.row(y);
            const auto* rimRow = rim.isNull() ? nullptr : reinterpret_cast<const QRgb*>(rim.constScanLine(y));
            for (int x = left; x < right; ++x) {
                row[x] = blendedOver(rimRow != nullptr && qAlpha(rimRow[x]) > 127 ? rimColor : color, row[x]);
            }
        }
    }
}

std::vector<QLineF> placedSegments(const Raster& raster, const std::vector<Segment>& segments)
{
    std::vector<QLineF> lines;
    lines.reserve(segments.size());
    for (const Segment& segment : segments) {
        lines.emplace_back(raster.place(toPixels(segment.from)), raster.place(toPixels(segment.to)));
    }
    return lines;
}

/// Short strokes on the solid side of one-way lines, spaced alike in every raster.
std::vector<QLineF> oneWayTicks(const Raster& raster, const std::vector<QLineF>& lines)
{
    const double spacing = 8.0 * raster.lineWidth();
    const QPointF origin = raster.place({});
    const QPointF middle(raster.width() / 2.0, raster.height() / 2.0);
    const double radius = middle.manhattanLength() + spacing;
    std::vector<QLineF> ticks;
    for (const QLineF& line : lines) {
        const QPointF along = (line.p2() - line.p1()) / line.length();
        const auto distanceOf = [&](QPointF point) { return QPointF::dotProduct(point - origin, along); };
        const double start = distanceOf(line.p1());
        const double from = std::max(start, distanceOf(middle) - radius);
        const double to = std::min(distanceOf(line.p2()), distanceOf(middle) + radius);
        for (auto step = std::llround(std::ceil(from / spacing)); static_cast<double>(step) * spacing < to;
             ++step) {
            const QPointF foot = line.p1() + along * (static_cast<double>(step) * spacing - start);
            ticks.emplace_back(foot, foot + QPointF(-along.y(), along.x()) * spacing * 0.6);
        }
    }
    return ticks;
}

/// A short stroke out of the middle of each edge that has room for one.
std::vector<QLineF> normalTicks(const Raster& raster, const std::vector<QLineF>& edges)
{
    const double length = (collisionMarkReach - 2.0) * raster.lineWidth();
    std::vector<QLineF> ticks;
    for (const QLineF& edge : edges) {
        if (edge.length() >= length / 3) {
            const QPointF out = QPointF(edge.dy(), -edge.dx()) / edge.length();
            ticks.emplace_back(edge.center(), edge.center() + out * length);
        }
    }
    return ticks;
}

void paintPatch(Raster& raster, const CollisionGroup& group, const QColor& color, const FillAlphas& alphas,
                const CollisionStyle& style)
{
    const Patch patch = group.patch(raster.bounds(collisionMarkReach));
    const CollisionDetail detail = CollisionDetail::at(raster, group.bucketSize(), style);
    if (style.fills) {
        Raster rim({0, 0, raster.width(), raster.height()}, 1, raster.lineWidth());
        if (detail.outlineHairlines > 1) {
            rim.stroke(placedSegments(raster, patch.edges), color, 2 * rimHairlines);
        }
        fillTrapezoids(raster, patch.fill,
                       premultiplied(color, style.outlines ? alphas.inner : alphas.distant), rim.takeImage(),
                       premultiplied(color, alphas.rim));
    }
    if (style.outlines) {
        raster.stroke(placedSegments(raster, patch.edges), color, detail.outlineHairlines);
    }
    raster.stroke(placedSegments(raster, patch.lines), color, detail.outlineHairlines + 1);
    const std::vector<QLineF> oneWay = placedSegments(raster, patch.oneWayLines);
    raster.stroke(oneWay, color, detail.outlineHairlines + 1);
    if (detail.outlineHairlines > 1) {
        raster.stroke(oneWayTicks(raster, oneWay), color, 1);
    }
    if (detail.marksNormals) {
        raster.stroke(normalTicks(raster, placedSegments(raster, patch.edges)), color,
                      detail.outlineHairlines);
        raster.stroke(normalTicks(raster, oneWay), color, detail.outlineHairlines);
    }
    if (detail.marksVertices) {
        std::vector<QPointF> points;
        points.reserve(patch.vertices.size());
        for (const Point vertex : patch.vertices) {
            points.push_back(raster.place(toPixels(vertex)));
        }
        raster.markVertices(points, color);
    }
}

void paintCoverage(Raster& raster, const CollisionGroup& group, const QColor& color, const FillAlphas& alphas,
                   const CollisionStyle& style)
{
    const Vec2 size = group.bucketSize();
    const Bounds limits = group.roughBounds();
    const int left = firstPixelFrom(raster.place({limits.left, 0}).x(), raster.width());
    const int right = firstPixelFrom(raster.place({limits.right, 0}).x(), raster.width());
    const int top = firstPixelFrom(raster.place({0, limits.top}).y(), raster.height());
    const int bottom = firstPixelFrom(raster.place({0, limits.bottom}).y(), raster.height());
    if (left >= right) {
        return;
    }
    std::vector<int> columns;
    for (int x = left; x < right; ++x) {
        columns.push_back(qFloor(raster.pixelAt(x, 0).x / size.x));
    }
    // From this far an outline of whole cells is no more than the end of their fill.
    const QRgb fill = style.fills || style.outlines ? premultiplied(color, alphas.distant) : 0;
    const std::array<QRgb, 3> colors{0, style.outlines ? premultiplied(color, farEdgeAlpha) : fill, fill};
    std::vector<Coverage> buckets;
    std::optional<int> bucketRow;
    for (int y = top; y < bottom; ++y) {
        if (const int row = qFloor(raster.pixelAt(0, y).y / size.y); bucketRow != row) {
            bucketRow = row;
            buckets = group.coverage({columns.front(), row, columns.back() + 1, row + 1});
        }
        QRgb* pixels = raster.row(y) + left;
        for (std::size_t x = 0; x < columns.size(); ++x) {
            pixels[x] =
                blendedOver(colors[static_cast<int>(buckets[columns[x] - columns.front()])], pixels[x]);
        }
    }
}

} // namespace

CollisionDetail CollisionDetail::at(const Raster& raster, Vec2 bucketSize, const CollisionStyle& style)
{
    const double bucket = std::max(bucketSize.x, bucketSize.y) * raster.scale() / raster.lineWidth();
    return {bucket >= 14 ? 2 : 1, style.marksVertices && bucket >= smallestBucketWithVertices,
            style.marksNormals && bucket >= smallestDetailedBucket};
}

void paintCollision(Raster& raster, const Collision& collision, const CollisionStyle& style)
{
    GroupPalette palette;
    for (const CollisionGroup& group : collision.groups) {
        const QColor color = style.colorsGroups ? palette.next(group.name()) : collisionBlue;
        if (!group.roughBounds().touches(raster.bounds(collisionMarkReach))) {
            continue;
        }
        const Vec2 bucket = group.bucketSize();
        const bool isFar = std::max(bucket.x, bucket.y) * raster.scale() < smallestOutlinedBucket;
        (isFar ? paintCoverage : paintPatch)(raster, group, color,
                                             group.isSensor() ? sensorAlphas : blockingAlphas, style);
    }
}

} // namespace tileweld
