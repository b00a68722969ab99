#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/query/Queries.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/model/MapDiff.h"

// From the welded collision back to the cells, tiles and objects that made it.
namespace tileweld {

/// Where one shape comes from. It points into the SourceIndex's map. Sources order as Tiled draws layers and
/// objects, so the greatest is on top.
struct Source {
    std::int64_t depth = 0;            ///< Only for that order.
    const Layer* layer = nullptr;      ///< Null for the border.
    const MapObject* object = nullptr; ///< Null for a cell.
    Cell cell;
    Gid gid = 0;              ///< With its flips. 0 for a plain object.
    int tileShape = -1;       ///< Into the tile's shapes; -1 if it collides as a whole or by its dots.
    const Map* map = nullptr; ///< That has the layer: the one that was asked, or one of its levels.

    auto operator<=>(const Source&) const = default;
};

/// A shape at one of the places where the map has it.
struct PlacedShape {
    Source source;
    const Shape* shape;
    Vec2 offset; ///< Pixels, to add to the shape's points.
};

/// A part of an edge that one shape lies behind.
struct Stretch {
    std::int64_t from; ///< Lattice units from the edge's start, rounded.
    std::int64_t to;
    Source source;

    auto operator<=>(const Stretch&) const = default;
};

/// Building it reads the map once. After that a look-up costs what lies near, and any thread may ask.
/// Under the dots method, the sources of a place are the shapes that set most of its dots.
class SourceIndex {
public:
    /// Throws Error past a limit, or Cancelled.
    explicit SourceIndex(const Map& map, Progress* progress = nullptr);
    ~SourceIndex();
    SourceIndex(const SourceIndex&) = delete;
    SourceIndex& operator=(const SourceIndex&) = delete;

    /// As it was given.
    const Map& map() const;
    /// Follows a change to nothing but the cells of the map, or of its level with that index, at the cost of
    /// those cells. False if it cannot; the index is then of no more use.
    bool followCells(const MapDiff& changes, std::size_t level);

    /// What a hit in that group comes from: the shapes that cover the point or run through it. Topmost first.
    std::vector<Source> sourcesAt(std::string_view group, Vec2 point) const;

    /// The source of a contact: of the shapes that run through the point, the one whose edge there has most
    /// nearly that normal, and then the topmost.
    std::optional<Source> sourceFacing(std::string_view group, Vec2 point, Vec2 normal,
                                       Surface surface) const;
    /// `edge` is an edge of the group's outline or lines, or a part of one, and runs the same way.
    /// The result is sorted and covers it. Stretches overlap where shapes do.
    std::vector<Stretch> stretchesOf(std::string_view group, const Segment& edge, Surface surface) const;

    /// Visits, once each, the shapes of any group whose bounds touch `area`.
    void forEachShapeIn(const Bounds& area, const std::function<void(const PlacedShape&)>& visit) const;
    /// The shapes of any group whose outline the circle touches.
    std::vector<PlacedShape> shapesAlong(const Circle& circle) const;

private:
    struct Data;
    std::unique_ptr<Data> m_data;
};

/// The same without overlaps: each part of the edge once, in order, with its topmost source.
std::vector<Stretch> topmostStretches(std::span<const Stretch> stretches);

} // namespace tileweld
