#include "HighlightPainter.h"

#include "CollisionPainter.h"
#include "Colors.h"

namespace tileweld {

namespace {

/// Strong enough to hide the blue beneath.
constexpr int highlightAlpha = 165;
/// Below this many screen pixels per bucket, an outline would hide what it bounds.
constexpr double smallestHighlightedBucket = 3.5;

/// The winding number at each pixel of a raster, kept as its changes along each row.
class WindingMask {
public:
    explicit WindingMask(const Raster& raster)
        : m_width(raster.width()), m_height(raster.height()),
          m_steps(std::size_t{1} * (m_width + 1) * m_height)
    {
    }

    void addEdge(QPointF from, QPointF to)
    {
        const int first = firstPixelFrom(from.y(), m_height);
        const int last = firstPixelFrom(to.y(), m_height);
        if (first == last) {
            return;
        }
        const double slope = (to.x() - from.x()) / (to.y() - from.y());
        for (int y = std::min(first, last); y < std::max(first, last); ++y) {
            const int x = firstPixelFrom(from.x() + (y + 0.5 - from.y()) * slope, m_width);
            m_steps[y * (m_width + 1) + x] += first < last ? 1 : -1;
        }
    }

    void fill(Raster& raster, QRgb color) const
    {
        for (int y = 0; y < m_height; ++y) {
            QRgb* row = raster.row(y);
            const int* steps = &m_steps[y * (m_width + 1)];
            int winding = 0;
            for (int x = 0; x < m_width; ++x) {
                winding += steps[x];
                row[x] = winding != 0 ? color : 0;
            }
        }
    }

private:
    int m_width;
    int m_height;
    std::vector<int> m_steps;
};

} // namespace

void paintHighlight(Raster& raster, const OutlineIndex& index, const std::vector<PolygonId>& polygons,
                    Vec2 bucketSize)
{
    const Bounds area = raster.bounds(collisionMarkReach);
    if (std::ranges::none_of(polygons, [&](PolygonId id) { return index.boundsOf(id).touches(area); })) {
        return;
    }
    const CollisionDetail detail = CollisionDetail::at(raster, bucketSize);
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
        if (toPixels(run.greatest.x) < area.left) {
            // To the left of the raster, only where a run starts and ends matters.
            mask.addEdge(place(run.points[0]), place(run.end));
            return;
        }
        QPointF from = place(run.points[0]);
        for (std::uint32_t number = 0; number < run.count; ++number) {
            const Segment edge = run.edge(number);
            const QPointF to = place(edge.to);
            mask.addEdge(from, to);
            if (isOutlined && boundsOf(std::array{edge.from, edge.to}).touches(area)) {
                edges.emplace_back(from, to);
                vertices.push_back(from);
            }
            from = to;
        }
    });
    mask.fill(raster, premultiplied(hitOrange, highlightAlpha));
    // A heavier outline, so that colour is not the only sign of a hit.
    raster.stroke(std::move(edges), hitOrange, detail.outlineHairlines == 1 ? 1 : 4);
    if (detail.marksVertices) {
        raster.markVertices(vertices, hitOrange);
    }
}

} // namespace tileweld
