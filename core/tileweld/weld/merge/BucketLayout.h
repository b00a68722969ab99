#pragma once

#include "tileweld/grid/Grid.h"
#include "tileweld/weld/merge/ShapeEdges.h"

namespace tileweld {

/// How a map's cells lie on the buckets.
class BucketLayout {
public:
    /// Buckets are `scale` times their natural size, which is the step between the cells' anchors.
    BucketLayout(const Grid& cells, int scale);

    const Grid& cells() const { return m_cells; }
    const BucketGrid& buckets() const { return m_buckets; }
    int scale() const { return m_scale; }

    /// Whether every cell is a whole number of buckets from cell (0, 0). Only then can tiles be imprinted.
    bool isRegular() const { return m_isRegular; }
    /// Whether each cell of that grid lies where ours does.
    bool sharesAnchorsWith(Grid other) const;
    /// Whether cell (x, y) is bucket (x, y).
    bool isDirect() const { return m_isRegular && m_cells.orientation == Orientation::Orthogonal; }

    /// On a regular layout: how many buckets a cell is from cell (0, 0); at least the offsets of some
    /// cells; and at least the cells with some offsets.
    Cell offsetOf(Cell cell) const;
    CellRect offsetsOf(const CellRect& area) const;
    CellRect cellsWithOffsets(const CellRect& offsets) const;

    /// How far an imprinted shape may reach from its cell's anchor and its layer's offset, in pixels. Each
    /// chunk reads the cells within its layers' reach, so one far-reaching tile would slow them all.
    Vec2 farthestImprint() const { return toPixels(m_buckets.size) * (chunkSize / 2.0 - 1); }
    /// Whether an imprint in one of those cells could pass the coordinate limit.
    bool isNearLimit(const CellRect& area, Vec2 layerOffset) const;

    /// The limit for one bucket.
    std::int64_t mostCrossings() const;

    /// What a shape adds to the load that calls for larger buckets: the natural buckets along its outline,
    /// if they are very many. Otherwise 0.
    std::int64_t oversizeOf(const ShapeEdges& shape) const;
    /// The scale that keeps that load in proportion to the map. It depends on the map alone, never on the
    /// order of edits.
    int scaleFor(std::int64_t oversize, std::int64_t shapeCount) const;

private:
    Grid m_cells;
    Point m_naturalSize;
    int m_scale;
    BucketGrid m_buckets;
    bool m_isRegular;
    Vec2 m_firstAnchor;
};

} // namespace tileweld
