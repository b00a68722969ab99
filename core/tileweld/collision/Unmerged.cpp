#include "tileweld/collision/Unmerged.h"

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Border.h"
#include "tileweld/weld/trace/PolygonTracer.h"

namespace tileweld {
namespace {

/// One shape merged with nothing, which tidies it and takes apart one that crosses itself.
GroupOutline outlineOfShape(const Shape& shape)
{
    MapObject object{.shape = shape.kind == ShapeKind::Area ? ObjectShape::Polygon : ObjectShape::Polyline};
    std::ranges::transform(shape.points, std::back_inserter(object.points),
                           [](Point point) { return toPixels(point); });
    ObjectLayer objects;
    objects.objects.edit().emplace_back(std::move(object));
    const Bounds bounds = boundsOf(shape.points);
    const int cellSize = static_cast<int>(std::max(bounds.width(), bounds.height())) + 1;
    const Map alone{.grid = {.tileWidth = cellSize, .tileHeight = cellSize},
                    .layers = {{.id = 1, .name = "collision", .content = objects}}};
    Outlines outlines = traceOutlines(merge(alone));
    return outlines.empty() ? GroupOutline{} : std::move(outlines[0]);
}

Line movedBy(std::span<const Point> points, Point offset)
{
    Line moved(points.size());
    std::ranges::transform(points, moved.begin(), [offset](Point point) { return point + offset; });
    return moved;
}

/// Tidies each shape once, wherever its copies lie.
class DistinctShapes {
public:
    struct Tidied {
        GroupOutline outline;
        std::vector<Polygon> polygons; ///< Of the outline, for its copies to point at.
    };

    /// The shape about its centre, and that centre.
    std::pair<const Tidied&, Point> find(const Shape& shape)
    {
        const Bounds bounds = boundsOf(shape.points);
        const Point centre = toLattice(Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5);
        const auto [entry, isNew] =
            m_outlines.try_emplace({shape.kind, movedBy(shape.points, Point{0, 0} - centre)});
        if (isNew) {
            entry->second.outline = outlineOfShape({shape.group, shape.kind, entry->first.second});
            for (const Polygon polygon : entry->second.outline.polygons) {
                entry->second.polygons.push_back(polygon);
            }
        }
        return {entry->second, centre};
    }

private:
    std::map<std::pair<ShapeKind, Line>, Tidied> m_outlines;
};

std::unordered_map<Gid, std::size_t> usesOfGids(const TileGrid& cells, Progress* progress)
{
    std::unordered_map<Gid, std::size_t> uses;
    for (const Cell position : cells.chunks()) {
        Progress::report(progress, 0);
        for (const Gid gid : *cells.chunk(position)) {
            ++uses[gid];
        }
    }
    return uses;
}

/// A polygon of a distinct shape, and where one copy of it lies.
struct PlacedPolygon {
    const Polygon* polygon;
    Point offset;

    bool operator<(const PlacedPolygon& other) const
    {
        return std::ranges::lexicographical_compare(
            polygon->outer(), other.polygon->outer(), {}, [&](Point point) { return point + offset; },
            [&](Point point) { return point + other.offset; });
    }
};

PolygonSet sortedPolygons(std::vector<PlacedPolygon> placed)
{
    std::stable_sort(placed.begin(), placed.end());
    // Arrays that grew as they were filled would for a moment take three times the room.
    std::size_t pointCount = 0;
    std::size_t ringCount = 0;
    for (const PlacedPolygon& one : placed) {
        for (std::size_t ring = 0; ring < one.polygon->ringCount(); ++ring, ++ringCount) {
            pointCount += one.polygon->ring(ring).size();
        }
    }
    BulkVector<Point> points;
    BulkVector<RingRange> rings;
    std::vector<std::uint32_t> firstRings;
    points.reserve(pointCount);
    rings.reserve(ringCount);
    firstRings.reserve(placed.size());
    for (const auto& [polygon, offset] : placed) {
        firstRings.push_back(static_cast<std::uint32_t>(rings.size()));
        for (std::size_t index = 0; index < polygon->ringCount(); ++index) {
            const Ring ring = polygon->ring(index);
            rings.push_back(
                {static_cast<std::uint32_t>(points.size()), static_cast<std::uint32_t>(ring.size())});
            for (const Point point : ring) {
                points.push_back(point + offset);
            }
        }
    }
    return {std::move(points), std::move(rings), std::move(firstRings)};
}

} // namespace

Outlines unmergedOutlines(const Map& map, Progress* progress)
{
    DistinctShapes distinct;
    std::map<std::string, std::pair<GroupOutline, std::vector<PlacedPolygon>>> groups;
    std::int64_t pointCount = 0;
    forEachShape(map, [&](const Shape& shape) {
        Progress::report(progress, 0);
        auto& [group, polygons] = groups[shape.group];
        if (shape.kind == ShapeKind::OneWay) {
            group.oneWayLines.push_back(shape.points);
            return;
        }
        const auto [tidied, centre] = distinct.find(shape);
        const GroupOutline& outline = tidied.outline;
        refuseTooManyPoints(pointCount += static_cast<std::int64_t>(outline.polygons.pointCount()));
        for (const Polygon& polygon : tidied.polygons) {
            polygons.push_back({&polygon, centre});
        }
        for (const Line& line : outline.lines) {
            group.lines.push_back(movedBy(line, centre));
        }
    });

    Outlines outlines;
    for (auto& [name, parts] : groups) {
        GroupOutline& group = parts.first;
        group.name = name;
        group.sensor = isSensor(map, name);
        group.polygons = sortedPolygons(std::move(parts.second));
        std::ranges::sort(group.lines);
        std::ranges::sort(group.oneWayLines);
        outlines.push_back(std::move(group));
    }
    return outlines;
}

OutlineTotals unmergedTotals(const Map& map, Progress* progress)
{
    DistinctShapes distinct;
    OutlineTotals sum;
    const auto add = [&](const std::vector<Shape>& shapes, std::size_t copies) {
        Progress::report(progress, 0);
        for (const Shape& shape : shapes) {
            const OutlineTotals one = shape.kind == ShapeKind::OneWay
                                          ? OutlineTotals{.lines = 1}
                                          : totalsOf(distinct.find(shape).first.outline);
            sum.polygons += copies * one.polygons;
            sum.holes += copies * one.holes;
            sum.vertices += copies * one.vertices;
            sum.lines += copies * one.lines;
            sum.area += static_cast<double>(copies) * one.area;
        }
    };
    add(borderShapes(map), 1);
    for (const LayerShapes& layer : collidingLayers(map)) {
        if (const auto* tiles = layer.layer().as<TileLayer>()) {
            for (const auto& [gid, uses] : usesOfGids(tiles->cells, progress)) {
                add(layer.ofTile(gid), uses);
            }
        } else {
            for (const Shared<MapObject>& object : *layer.layer().as<ObjectLayer>()->objects) {
                add(layer.ofObject(*object), 1);
            }
        }
    }
    return sum;
}

} // namespace tileweld
