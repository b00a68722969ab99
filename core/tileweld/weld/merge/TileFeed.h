#pragma once

#include "tileweld/base/Parallel.h"
#include "tileweld/base/Progress.h"
#include "tileweld/weld/merge/ImprintReader.h"

namespace tileweld {

/// A shape that is filed edge by edge, coming or going.
struct LooseChange {
    const ShapeEdges* shape;
    Point offset;
    int count; ///< 1 or -1.

    Bounds bounds() const { return moved(shape->bounds(), toPixels(offset)); }
};

/// What an edit did to the shapes.
struct ShapeChanges {
    std::int64_t shapeCount = 0;
    std::vector<CellRect> imprintedBuckets;
    std::vector<LooseChange> loose;
    std::vector<std::vector<ShapeEdges>> objectShapes; ///< What `loose` points to, besides the imprints.

    /// Shapes in map space.
    void addLoose(const std::vector<Shape>& shapes, int count, MergeContext& context);
};

/// Makes the shapes, in the merge's space, of the source with that index. It is called from any thread.
using ShapeMaker = std::function<std::vector<Shape>(std::size_t)>;
/// Adds the shapes of that many sources as coming (`count` 1) or going (-1), on all cores.
void addLooseInParallel(std::size_t sources, const ShapeMaker& shapesOf, int count, MergeContext& context,
                        ShapeChanges& changes, Progress* progress);

/// One layer of placed tiles, as the merge last saw it. It starts empty.
class TileFeed {
public:
    /// It shares the imprints of `alike`, unless that is null.
    TileFeed(MergeContext& context, const TileFeed* alike);

    /// Adds what `next` changes in `areas`, which each lie in one chunk, to `changes`.
    void advanceTo(PlacedTiles next, std::span<const CellRect> areas, ShapeChanges& changes,
                   Progress* progress);

    /// Around the buckets that the imprints in cell (0, 0) would touch; empty if no tile is imprinted.
    const CellRect& reach() const { return m_imprints->table.reach(); }
    const TileGrid& cells() const { return m_tiles.cells; }
    /// As ImprintReader::readRow().
    template <typename Visit>
    void readRow(const Gid* row, RowMask columns, int worker, const Visit& visit)
    {
        const auto lookUp = [&](Gid gid) -> const TileImprint& {
            return m_imprints->table.imprintOf(gid, m_tiles, *m_context, worker);
        };
        m_imprints->readers[worker].readRow(row, columns, lookUp, visit);
    }

private:
    struct Imprints {
        ImprintTable table;
        std::vector<ImprintReader> readers{static_cast<std::size_t>(workerCount())};
    };

    /// Counts the tiles in part of a chunk as coming or going. True if any of them is imprinted.
    bool readCells(const TileGrid& grid, const CellRect& area, int count, int worker, ShapeChanges& changes);
    void placeOneByOne(const TileImprint& imprint, Gid gid, Cell cell, int count,
                       ShapeChanges& changes) const;

    MergeContext* m_context;
    PlacedTiles m_tiles;
    bool m_isFresh = true;
    std::shared_ptr<Imprints> m_imprints;
};

} // namespace tileweld
