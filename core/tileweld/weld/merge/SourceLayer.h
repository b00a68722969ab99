#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/weld/merge/ImprintReader.h"

namespace tileweld {

/// A shape that is filed edge by edge, coming or going.
struct LooseChange {
    const ShapeEdges* shape;
    Point offset;
    int count; ///< 1 or -1.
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

/// A tile or object layer that can collide, as the merge last saw it. It points into that map.
class SourceLayer {
public:
    /// It starts as if the layer were empty.
    SourceLayer(const LayerShapes& shapes, MergeContext& context);

    bool canAdvanceTo(const LayerShapes& next) const;
    /// Adds what differs in `next` to `changes`. Throws Error past a limit.
    void advanceTo(const LayerShapes& next, ShapeChanges& changes, Progress* progress);

    /// Around the buckets that the imprints in cell (0, 0) would touch; empty if no tile is imprinted.
    const CellRect& reach() const { return m_imprints.reach(); }
    const TileGrid& cells() const { return m_cells; }
    ImprintReader& reader(int worker);

private:
    void findCellChanges(const TileGrid& next, ShapeChanges& changes, Progress* progress);
    /// Counts the tiles in part of a chunk as coming or going. True if any of them is imprinted.
    bool readCells(const TileGrid& grid, const CellRect& area, int count, int worker, ShapeChanges& changes);
    void placeOneByOne(const TileImprint& imprint, Gid gid, Cell cell, int count,
                       ShapeChanges& changes) const;
    void addObjects(const std::vector<const MapObject*>& objects, int count, ShapeChanges& changes,
                    Progress* progress) const;

    MergeContext* m_context;
    LayerShapes m_shapes;
    TileGrid m_cells;
    Shared<std::vector<Shared<MapObject>>> m_objects;
    ImprintTable m_imprints;
    std::vector<std::unique_ptr<ImprintReader>> m_readers; ///< By worker.
};

} // namespace tileweld
