#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/grid/Grid.h"
#include "tileweld/weld/Dots.h"
#include "tileweld/weld/merge/ContentPool.h"
#include "tileweld/weld/merge/DirtyBuckets.h"
#include "tileweld/weld/merge/Field.h"
#include "tileweld/weld/merge/TileFeed.h"

namespace tileweld {

/// The dots of those cells, row by row, with those that their neighbours share with them.
std::vector<DotMask> sharedDots(const Field& exact, const CellRect& cells);

/// The dots method. A dot is set where the exact union covers or touches it, so this works from that
/// union's chunks, on a lattice whose buckets are the map's cells.
class DotMatrix {
public:
    DotMatrix(const Grid& cells, const BucketGrid& grid, ContentPool& pool);

    /// `dotted` with those chunks made anew from `exact`.
    Field refreshed(const Field& dotted, const Field& exact, const DirtyBuckets& dirty,
                    Progress* progress) const;

    /// A shape that covers the whole map sets every dot, as a rectangle just round the map does. This puts
    /// the rectangle in its place, so that it does not cost its own perimeter.
    void shrinkCovers(ShapeChanges& changes, const BucketGrid& grid) const;

    /// The cells that have dots.
    const CellRect& cells() const { return m_cells; }

private:
    ChunkSlot slotAt(const Field& exact, Cell position) const;

    CellRect m_cells;
    bool m_isInfinite;
    std::array<const Parcel*, std::size_t{1} << dotCount> m_parcels{}; ///< By DotMask.
};

} // namespace tileweld
