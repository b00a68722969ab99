#include "Stamps.h"

#include "Limits.h"

#include <set>

namespace tileweld {
namespace {

bool canBeStamped(const ShapeEdges& shape, const Lattice& lattice, Vec2 layerOffset)
{
    const Vec2 anchor = lattice.cells().anchor({0, 0});
    const Vec2 reach = lattice.farthestStamp();
    const auto isNear = [&](Vec2 point) {
        const Vec2 placed = point + anchor;
        return std::abs(point.x - layerOffset.x) <= reach.x && std::abs(point.y - layerOffset.y) <= reach.y &&
               std::max(std::abs(placed.x), std::abs(placed.y)) <= limits::coordinatePx;
    };
    return lattice.isRegular() && isNear({shape.bounds.left, shape.bounds.top}) &&
           isNear({shape.bounds.right, shape.bounds.bottom}) && lattice.oversizeOf(shape) == 0 &&
           std::ranges::none_of(shape.edges, [&](const Segment& edge) {
               return lattice.buckets().isLong(edge + toLattice(anchor));
           });
}

using ContentsByPlace = std::map<std::pair<int, Cell>, Content>;

void addArea(const ShapeEdges& shape, Point anchor, const BucketGrid& grid, ContentsByPlace& contents)
{
    std::map<Cell, int> steps;
    for (const Segment& relative : shape.edges) {
        const Segment edge = relative + anchor;
        grid.forEachBucketOf(edge, [&](Cell bucket) {
            contents[{shape.group, bucket}].edges.push_back(grid.relativeTo(bucket, edge));
        });
        grid.forEachWindingStep(edge, [&](Cell bucket, int step) { steps[bucket] += step; });
    }
    int winding = 0;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        winding += step->second;
        // Each row's steps add up to 0, so another follows in this row.
        for (Cell bucket = step->first; winding != 0 && bucket != std::next(step)->first; ++bucket.x) {
            contents[{shape.group, bucket}].cornerWinding += winding;
        }
    }
}

void addLines(const ShapeEdges& shape, Point anchor, const BucketGrid& grid, TileStamp& stamp)
{
    for (const LineSegment& relative : shape.lines) {
        const LineSegment line = relative + anchor;
        const Cell from = grid.bucketAt(line.segment.from);
        const Cell to = grid.bucketAt(line.segment.to);
        for (const Cell corner : std::set<Cell>{from, to, {from.x, to.y}, {to.x, from.y}}) {
            stamp.lines.push_back({shape.group, corner, line});
        }
    }
}

TileStamp makeStamp(const std::vector<Shape>& shapes, Vec2 layerOffset, MergeContext& context)
{
    const Lattice& lattice = context.lattice;
    TileStamp stamp{.shapeCount = static_cast<int>(shapes.size())};
    ContentsByPlace contents;
    for (const Shape& source : shapes) {
        ShapeEdges shape(source, context.groups, context.method);
        stamp.bounds.include(shape.bounds);
        if (canBeStamped(shape, lattice, layerOffset)) {
            const Point anchor = toLattice(lattice.cells().anchor({0, 0}));
            addArea(shape, anchor, lattice.buckets(), contents);
            addLines(shape, anchor, lattice.buckets(), stamp);
        } else {
            stamp.looseShapes.push_back(std::move(shape));
        }
    }
    Welder welder;
    for (auto& [place, content] : contents) {
        stamp.parts.push_back({place.first, place.second, context.pool->intern(std::move(content), welder)});
    }
    return stamp;
}

} // namespace

const TileStamp& StampTable::stampOf(Gid gid, const LayerShapes& layer, MergeContext& context)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_stamps.find(gid); known != m_stamps.end()) {
        return known->second;
    }
    lock.unlock();
    TileStamp stamp = makeStamp(layer.ofTile(gid), layer.offset(), context);
    lock.lock();

    for (const TileStamp::Part& part : stamp.parts) {
        m_reach = m_reach.united(CellRect::of(part.bucket));
    }
    for (const TileStamp::LinePart& part : stamp.lines) {
        m_reach = m_reach.united(CellRect::of(part.bucket));
    }
    return m_stamps.try_emplace(gid, std::move(stamp)).first->second;
}

} // namespace tileweld
