#include "tileweld/weld/merge/Imprints.h"

#include "tileweld/base/Limits.h"

#include <set>

namespace tileweld {
namespace {

bool canBeImprinted(const ShapeEdges& shape, const BucketLayout& layout, Vec2 layerOffset)
{
    const Vec2 anchor = layout.cells().anchor({0, 0});
    const Vec2 reach = layout.farthestImprint();
    const auto isNear = [&](Vec2 point) {
        const Vec2 placed = point + anchor;
        return std::abs(point.x - layerOffset.x) <= reach.x && std::abs(point.y - layerOffset.y) <= reach.y &&
               std::max(std::abs(placed.x), std::abs(placed.y)) <= limits::coordinatePx;
    };
    return layout.isRegular() && isNear(toPixels(shape.box.min)) && isNear(toPixels(shape.box.max)) &&
           layout.oversizeOf(shape) == 0 && std::ranges::none_of(shape.edges, [&](const Segment& edge) {
               return layout.buckets().isLong(edge + toLattice(anchor));
           });
}

using ContentsByPlace = std::map<std::pair<int, Cell>, Content>;

void addArea(const ShapeEdges& shape, Point anchor, const BucketGrid& grid, ContentsByPlace& contents)
{
    // Most shapes stay in one bucket.
    const Cell home = grid.bucketAt(shape.box.min + anchor);
    if (!shape.edges.empty() && grid.windowOf(home).contains(shape.box.max + anchor)) {
        Content& content = contents[{shape.group, home}];
        content.isClean = shape.isClean && content.edges.empty() && content.cornerWinding == 0;
        content.edges.reserve(content.edges.size() + shape.edges.size());
        for (const Segment& edge : shape.edges) {
            content.edges.push_back(edge + (anchor - grid.originOf(home)));
            content.cornerWinding += windingCrossing(content.edges.back(), {0, 0});
        }
        return;
    }
    const auto contentAt = [&](Cell bucket) -> Content& {
        Content& content = contents[{shape.group, bucket}];
        content.isClean = false;
        return content;
    };
    std::map<Cell, int> steps;
    for (const Segment& relative : shape.edges) {
        const Segment edge = relative + anchor;
        grid.forEachBucketOf(
            edge, [&](Cell bucket) { contentAt(bucket).edges.push_back(grid.relativeTo(bucket, edge)); });
        grid.forEachWindingStep(edge, [&](Cell bucket, int step) { steps[bucket] += step; });
    }
    int winding = 0;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        winding += step->second;
        // Each row's steps add up to 0, so another follows in this row.
        for (Cell bucket = step->first; winding != 0 && bucket != std::next(step)->first; ++bucket.x) {
            contentAt(bucket).cornerWinding += winding;
        }
    }
}

void addLines(const ShapeEdges& shape, Point anchor, const BucketGrid& grid, TileImprint& imprint)
{
    for (const LineSegment& relative : shape.lines) {
        const LineSegment line = relative + anchor;
        const Cell from = grid.bucketAt(line.segment.from);
        const Cell to = grid.bucketAt(line.segment.to);
        for (const Cell corner : std::set<Cell>{from, to, {from.x, to.y}, {to.x, from.y}}) {
            imprint.lines.push_back({shape.group, corner, line});
        }
    }
}

TileImprint::EdgesPart edgesPartOf(const ShapeEdges& shape, Point anchor, const BucketGrid& grid,
                                   Arena& arena)
{
    const Cell first = grid.bucketAt(shape.box.min + anchor);
    const Cell last = grid.bucketAt(shape.box.max + anchor);
    const std::span<Segment> edges = arena.copy(shape.edges);
    for (Segment& edge : edges) {
        edge = edge + anchor + (Point{0, 0} - grid.originOf(first));
    }
    return {shape.group, {first.x, first.y, last.x + 1, last.y + 1}, edges};
}

TileImprint makeImprint(Gid gid, const PlacedTiles& tiles, MergeContext& context, int worker)
{
    const std::vector<Shape> shapes = tiles.shapesOf(gid);
    const BucketLayout& layout = context.layout;
    TileImprint imprint{.shapeCount = static_cast<int>(shapes.size())};
    ContentsByPlace contents;
    for (const Shape& source : shapes) {
        ShapeEdges shape(source, context.groups, context.method);
        imprint.bounds.include(shape.bounds());
        if (layout.sharesAnchorsWith(tiles.grid) && canBeImprinted(shape, layout, tiles.offset)) {
            const Point anchor = toLattice(layout.cells().anchor({0, 0}));
            addArea(shape, anchor, layout.buckets(), contents);
            if (context.method == Method::PerTile && !shape.edges.empty()) {
                imprint.edges.push_back(
                    edgesPartOf(shape, anchor, layout.buckets(), context.pool->arena(worker)));
            } else {
                addLines(shape, anchor, layout.buckets(), imprint);
            }
        } else {
            imprint.looseShapes.push_back(std::move(shape));
        }
    }
    for (auto& [place, content] : contents) {
        imprint.parts.push_back(
            {place.first, place.second, context.pool->intern(std::move(content), worker)});
    }
    return imprint;
}

} // namespace

const TileImprint& ImprintTable::imprintOf(Gid gid, const PlacedTiles& tiles, MergeContext& context,
                                           int worker)
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_imprints.find(gid); known != m_imprints.end()) {
        return known->second;
    }
    lock.unlock();
    TileImprint imprint = makeImprint(gid, tiles, context, worker);
    lock.lock();

    for (const TileImprint::Part& part : imprint.parts) {
        m_reach = m_reach.united(CellRect::of(part.bucket));
    }
    for (const TileImprint::EdgesPart& part : imprint.edges) {
        m_reach = m_reach.united(part.buckets);
    }
    for (const TileImprint::LinePart& part : imprint.lines) {
        m_reach = m_reach.united(CellRect::of(part.bucket));
    }
    return m_imprints.try_emplace(gid, std::move(imprint)).first->second;
}

} // namespace tileweld
