#pragma once

#include "tileweld/collision/query/BoxTree.h"
#include "tileweld/collision/query/Sources.h"
#include "tileweld/collision/query/Touching.h"
#include "tileweld/collision/rules/Shapes.h"

#include <deque>
#include <set>
#include <unordered_map>

namespace tileweld {

/// Where to look, in pixels: a rectangle, or the band along a segment.
class SearchZone {
public:
    explicit SearchZone(const Bounds& bounds) : m_bounds(bounds) {}
    SearchZone(Vec2 from, Vec2 to, double margin);

    const Bounds& bounds() const { return m_bounds; }
    bool touches(const Bounds& box) const;
    SearchZone movedBy(Vec2 offset) const;
    /// Of a band that is longer than `step`.
    std::optional<std::array<SearchZone, 2>> halves(double step) const;

private:
    Bounds m_bounds;
    Vec2 m_from;
    Vec2 m_to; ///< The same as `m_from` for a rectangle.
    double m_margin = 0;
};

/// As the merge takes them: solid on the right, and not crossing each other.
std::vector<Segment> edgesOf(const Shape& shape);

/// A shape with those edges.
class IndexedShape {
public:
    explicit IndexedShape(Shape shape);

    const Shape& shape() const { return m_shape; }
    const Bounds& bounds() const { return m_bounds; }

    template <typename Visit>
    void forEachEdgeIn(const SearchZone& zone, const Visit& visit) const
    {
        m_tree.forEach([&](const Bounds& box) { return zone.touches(box); },
                       [&](std::size_t index) { visit(m_edges[index]); });
    }
    bool hasEdgeIn(const Circle& circle) const;
    bool contains(Vec2 point) const;

private:
    Shape m_shape;
    Bounds m_bounds;
    std::vector<Segment> m_edges;
    BoxTree m_tree;
};

/// Every shape of a map, by place. Those that stay near their cell are found through the cells, and so take
/// no room. It points into the map.
class ShapeIndex {
public:
    struct Found {
        Source source;
        const IndexedShape* shape;
        Vec2 offset;
    };
    using Visit = std::function<void(const Found&)>;

    ShapeIndex(const Map& map, Progress* progress);

    /// Gives the tile layer with that id new cells, which differ in `areas`. False if it cannot, as for a
    /// tile that reaches far; the index is then of no more use.
    bool setCells(const Map& level, int layerId, const TileGrid& cells, std::span<const CellRect> areas);

    /// Visits the shapes whose bounds touch the zone; for a long band, some more than once.
    void forEachShape(const SearchZone& zone, const Visit& visit) const;

private:
    struct TileShapes {
        std::vector<const IndexedShape*> shapes; ///< Relative to a cell's anchor.
        bool staysNear = true;
    };
    struct CellLayer {
        Source source;
        LayerShapes shapes;
        TileGrid gids;
        std::unordered_map<Gid, TileShapes> tiles;
        Bounds cellBox; ///< Around a cell, from its anchor.
        Bounds reach;   ///< Of the shapes that stay near, from their anchor.
        CellRect cells; ///< Around those that are stored.
        Bounds extent;  ///< Around all of those shapes.
    };

    void addCells(const LayerShapes& shapes, const Source& source, Progress* progress);
    const TileShapes& indexTile(Gid gid, CellLayer& layer);
    static void measure(CellLayer& layer);
    void addLoose(std::vector<Shape> shapes, Source source);
    static void addBoxesOf(const CellLayer& layer, std::vector<Bounds>& boxes);
    static void searchCells(const CellLayer& layer, const SearchZone& zone, const Visit& visit);

    std::deque<IndexedShape> m_shapes;
    std::vector<CellLayer> m_layers;
    std::vector<Found> m_loose; ///< Objects, the border, and tiles that reach far.
    BoxTree m_layerTree;
    std::vector<std::size_t> m_layerOfBox;
    std::set<std::size_t> m_editedLayers; ///< The tree is out of date for these.
    BoxTree m_looseTree;
};

} // namespace tileweld
