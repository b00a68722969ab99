#include "tileweld/weld/merge/BucketLayout.h"

#include "tileweld/base/Limits.h"

namespace tileweld {
namespace {

/// In lattice units. A few buckets beyond the coordinate limit still fit a Coord.
constexpr Coord largestBucket = 1 << 27;

Coord bucketLength(double pixels)
{
    return toLattice(std::clamp(pixels, 0.5, toPixels(largestBucket)));
}

} // namespace

BucketLayout::BucketLayout(const Grid& cells, int scale)
    : m_cells(cells), m_naturalSize{bucketLength(cells.anchorStep().x), bucketLength(cells.anchorStep().y)},
      m_scale(scale), m_buckets{{m_naturalSize.x * scale, m_naturalSize.y * scale}},
      m_isRegular(cells.orientation != Orientation::Oblique &&
                  toPixels(m_buckets.size) == cells.anchorStep()),
      m_firstAnchor(cells.anchor({0, 0}))
{
}

bool BucketLayout::sharesAnchorsWith(Grid other) const
{
    const Vec2 firstAnchor = other.anchor({0, 0});
    other.width = m_cells.width;
    other.height = m_cells.height;
    other.infinite = m_cells.infinite;
    return other == m_cells && firstAnchor == m_firstAnchor;
}

Cell BucketLayout::offsetOf(Cell cell) const
{
    const Vec2 distance = m_cells.anchor(cell) - m_firstAnchor;
    const Vec2 size = toPixels(m_buckets.size);
    return {static_cast<int>(distance.x / size.x), static_cast<int>(distance.y / size.y)};
}

CellRect BucketLayout::offsetsOf(const CellRect& area) const
{
    if (isDirect()) {
        return area;
    }
    // An anchor is a corner of the bounds of its cell.
    const Bounds anchors = moved(m_cells.boundsOf(area), m_firstAnchor * -1);
    const Vec2 size = toPixels(m_buckets.size);
    const auto floored = [](double value) {
        return static_cast<int>(std::floor(std::clamp(value, -1e9, 1e9)));
    };
    return {floored(anchors.left / size.x), floored(anchors.top / size.y),
            floored(anchors.right / size.x) + 1, floored(anchors.bottom / size.y) + 1};
}

CellRect BucketLayout::cellsWithOffsets(const CellRect& offsets) const
{
    if (isDirect()) {
        return offsets;
    }
    const Vec2 anchorToCentre{m_cells.tileWidth / 2.0, m_cells.tileHeight / -2.0};
    const CellRect withMargin{offsets.left - 1, offsets.top - 1, offsets.right, offsets.bottom};
    return m_cells.cellsTouching(moved(m_buckets.boundsOf(withMargin), m_firstAnchor + anchorToCentre));
}

bool BucketLayout::isNearLimit(const CellRect& area, Vec2 layerOffset) const
{
    // No step to a neighbouring cell is longer than two buckets.
    const Vec2 margin = farthestImprint() + toPixels(m_buckets.size) * (2.0 * (area.width() + area.height()));
    const Vec2 corner = m_cells.anchor({area.left, area.top}) + layerOffset;
    return std::max(std::abs(corner.x) + margin.x, std::abs(corner.y) + margin.y) > limits::coordinatePx;
}

std::int64_t BucketLayout::mostCrossings() const
{
    const std::int64_t cells = std::min(std::int64_t{m_scale} * m_scale, limits::resultVertices);
    return std::min(cells * limits::crossingsInCell, limits::resultVertices);
}

std::int64_t BucketLayout::oversizeOf(const ShapeEdges& shape) const
{
    constexpr double ordinaryBuckets = 256;
    constexpr double ordinaryBucketsPerEdge = 16;
    const Vec2 size = toPixels(m_naturalSize);
    const double buckets = shape.travel.x / size.x + shape.travel.y / size.y;
    const auto edges = static_cast<double>(shape.edges.size() + shape.lines.size());
    return buckets > ordinaryBuckets + ordinaryBucketsPerEdge * edges ? static_cast<std::int64_t>(buckets)
                                                                      : 0;
}

int BucketLayout::scaleFor(std::int64_t oversize, std::int64_t shapeCount) const
{
    // Larger buckets make every tile a loose shape, which costs as much as some sixteen buckets of outline.
    const std::int64_t budget = (1 << 18) + 16 * shapeCount;
    int scale = 1;
    while (oversize / scale > budget &&
           std::max(m_naturalSize.x, m_naturalSize.y) * scale * 2 <= largestBucket) {
        scale *= 2;
    }
    return scale;
}

} // namespace tileweld
