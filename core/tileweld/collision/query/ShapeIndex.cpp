#include "tileweld/collision/query/ShapeIndex.h"

#include "tileweld/collision/rules/Border.h"
#include "tileweld/weld/bucket/Welder.h"

namespace tileweld {
namespace {

Source withTileShape(Source source, const IndexedShape& shape)
{
    source.tileShape = shape.shape().tileShape;
    return source;
}

} // namespace

SearchZone::SearchZone(Vec2 from, Vec2 to, double margin)
    : m_bounds(grown(boundsBetween(from, to), margin)), m_from(from), m_to(to), m_margin(margin)
{
}

bool SearchZone::touches(const Bounds& box) const
{
    if (const bool isNear = m_bounds.touches(box); !isNear || m_from.x == m_to.x || m_from.y == m_to.y) {
        return isNear;
    }
    const Vec2 along = m_to - m_from;
    const Vec2 middle = Vec2{box.left + box.right, box.top + box.bottom} * 0.5 - m_from;
    return std::abs(along.x * middle.y - along.y * middle.x) <=
           std::abs(along.x) * (box.height() / 2 + m_margin) +
               std::abs(along.y) * (box.width() / 2 + m_margin);
}

SearchZone SearchZone::movedBy(Vec2 offset) const
{
    SearchZone zone = *this;
    zone.m_bounds = moved(m_bounds, offset);
    zone.m_from = m_from + offset;
    zone.m_to = m_to + offset;
    return zone;
}

std::optional<std::array<SearchZone, 2>> SearchZone::halves(double step) const
{
    if (std::max(std::abs(m_to.x - m_from.x), std::abs(m_to.y - m_from.y)) <= step) {
        return std::nullopt;
    }
    const Vec2 middle = (m_from + m_to) * 0.5;
    return std::array{SearchZone(m_from, middle, m_margin), SearchZone(middle, m_to, m_margin)};
}

std::vector<Segment> edgesOf(const Shape& shape)
{
    if (shape.kind == ShapeKind::Area) {
        return solidEdges(shape.points);
    }
    std::vector<Segment> edges;
    for (std::size_t index = 1; index < shape.points.size(); ++index) {
        edges.push_back({shape.points[index - 1], shape.points[index]});
    }
    return edges;
}

IndexedShape::IndexedShape(Shape shape)
    : m_shape(std::move(shape)), m_bounds(boundsOf(m_shape.points)), m_edges(edgesOf(m_shape))
{
    std::vector<Bounds> boxes(m_edges.size());
    std::ranges::transform(m_edges, boxes.begin(), [](const Segment& edge) { return boundsOf(edge); });
    m_tree = BoxTree(boxes);
}

bool IndexedShape::hasEdgeIn(const Circle& circle) const
{
    bool isFound = false;
    forEachEdgeIn(SearchZone(circle.centre, circle.centre, circle.radius),
                  [&](const Segment& edge) { isFound = isFound || touches(edge, circle); });
    return isFound;
}

bool IndexedShape::contains(Vec2 point) const
{
    bool isInside = false;
    if (m_shape.kind == ShapeKind::Area) {
        forEachEdgeIn(SearchZone({point.x, point.y, m_bounds.right, point.y}), [&](const Segment& edge) {
            isInside ^= rayCrosses(edge.from, edge.to, point.x * unitsPerPixel, point.y * unitsPerPixel);
        });
    }
    return isInside;
}

ShapeIndex::ShapeIndex(const Map& map, Progress* progress)
{
    addLoose(borderShapes(map), {.map = &map});
    std::int64_t depth = 0;
    for (const LayerShapes& shapes : collidingLayers(map)) {
        Source source{.layer = &shapes.layer(), .map = &shapes.map()};
        if (source.layer->as<TileLayer>() != nullptr) {
            source.depth = ++depth;
            addCells(shapes, source, progress);
        } else if (const auto* objects = source.layer->as<ObjectLayer>()) {
            std::vector<const MapObject*> drawn;
            for (const Shared<MapObject>& object : *objects->objects) {
                drawn.push_back(&*object);
            }
            if (!objects->drawsByIndex) {
                std::ranges::stable_sort(drawn, {},
                                         [&, toMap = source.map->grid.projection()](const MapObject* object) {
                                             return toMap(object->position).y;
                                         });
            }
            for (const MapObject* object : drawn) {
                Progress::report(progress, 0);
                source.depth = ++depth;
                source.object = object;
                source.gid = object->shape == ObjectShape::Tile ? object->gid : 0;
                addLoose(shapes.ofObject(*object), source);
            }
        }
    }
    std::vector<Bounds> boxes(m_loose.size());
    std::ranges::transform(m_loose, boxes.begin(),
                           [](const Found& loose) { return moved(loose.shape->bounds(), loose.offset); });
    m_looseTree = BoxTree(boxes);
    boxes.clear();
    for (std::size_t index = 0; index < m_layers.size(); ++index) {
        addBoxesOf(m_layers[index], boxes);
        m_layerOfBox.resize(boxes.size(), index);
    }
    m_layerTree = BoxTree(boxes);
}

// Tile by tile if it has few, so that a look-up need not read each of a thousand sparse layers.
void ShapeIndex::addBoxesOf(const CellLayer& layer, std::vector<Bounds>& boxes)
{
    constexpr std::ptrdiff_t fewPerChunk = 16;
    if (layer.reach.isEmpty()) {
        return;
    }
    const TileGrid& cells = layer.gids;
    const std::vector<Cell> chunks = cells.chunks();
    std::ptrdiff_t room = fewPerChunk * std::ssize(chunks);
    for (const Cell position : chunks) {
        room -= std::ranges::count_if(*cells.chunk(position), [](Gid gid) { return gid != 0; });
        if (room < 0) {
            boxes.push_back(layer.extent);
            return;
        }
    }
    cells.forEachTile(
        [&](Cell cell, Gid) { boxes.push_back(moved(layer.reach, layer.source.map->grid.anchor(cell))); });
}

void ShapeIndex::addLoose(std::vector<Shape> shapes, Source source)
{
    for (Shape& shape : shapes) {
        const IndexedShape& indexed = m_shapes.emplace_back(std::move(shape));
        m_loose.push_back({withTileShape(source, indexed), &indexed, {}});
    }
}

void ShapeIndex::addCells(const LayerShapes& shapes, const Source& source, Progress* progress)
{
    const Grid& grid = source.map->grid;
    CellLayer layer{.source = source,
                    .shapes = shapes,
                    .gids = source.layer->as<TileLayer>()->cells,
                    .cellBox = moved(grid.boundsOf(CellRect::of({})), grid.anchor({}) * -1)};
    const TileGrid& cells = layer.gids;
    std::array<Gid, 1024> seenNear{}; // Spares nearly every cell the table.
    for (const Cell position : cells.chunks()) {
        Progress::report(progress, 0);
        const CellRect area = cellsOfChunk(position);
        layer.cells = layer.cells.united(area);
        const TileGrid::Gids& chunk = *cells.chunk(position);
        for (int index = 0; index < std::ssize(chunk); ++index) {
            const Gid gid = chunk[index];
            Gid& seen = seenNear[(gid ^ gid >> 22) % seenNear.size()];
            if (seen == gid) {
                continue;
            }
            const TileShapes& tile = indexTile(gid, layer);
            if (tile.staysNear) {
                seen = gid;
                continue;
            }
            Source own = source;
            own.cell = {area.left + index % chunkSize, area.top + index / chunkSize};
            own.gid = gid;
            for (const IndexedShape* shape : tile.shapes) {
                m_loose.push_back({withTileShape(own, *shape), shape, grid.anchor(own.cell)});
            }
        }
    }
    measure(layer);
    m_layers.push_back(std::move(layer));
}

void ShapeIndex::measure(CellLayer& layer)
{
    if (!layer.reach.isEmpty()) {
        const Bounds anchors = grown(layer.shapes.map().grid.boundsOf(layer.cells),
                                     layer.cellBox.width() + layer.cellBox.height());
        layer.extent = {anchors.left + layer.reach.left, anchors.top + layer.reach.top,
                        anchors.right + layer.reach.right, anchors.bottom + layer.reach.bottom};
    }
}

bool ShapeIndex::setCells(const Map& level, int layerId, const TileGrid& cells,
                          std::span<const CellRect> areas)
{
    const auto layer = std::ranges::find_if(m_layers, [&](const CellLayer& each) {
        return each.source.map == &level && each.source.layer->id == layerId;
    });
    if (layer == m_layers.end()) {
        return false;
    }
    for (const CellRect& area : areas) {
        layer->cells = layer->cells.united(area);
        for (Cell cell{0, area.top}; cell.y < area.bottom; ++cell.y) {
            for (cell.x = area.left; cell.x < area.right; ++cell.x) {
                const Gid was = layer->gids.at(cell);
                const Gid is = cells.at(cell);
                if (was != is && !(indexTile(was, *layer).staysNear && indexTile(is, *layer).staysNear)) {
                    return false;
                }
            }
        }
    }
    layer->gids = cells;
    measure(*layer);
    m_editedLayers.insert(static_cast<std::size_t>(layer - m_layers.begin()));
    return true;
}

const ShapeIndex::TileShapes& ShapeIndex::indexTile(Gid gid, CellLayer& layer)
{
    const auto [entry, isNew] = layer.tiles.try_emplace(gid);
    TileShapes& tile = entry->second;
    if (!isNew) {
        return tile;
    }
    const LayerShapes& shapes = layer.shapes;
    const Grid& grid = shapes.map().grid;
    Bounds bounds;
    for (Shape& shape : shapes.ofTile(gid)) {
        tile.shapes.push_back(&m_shapes.emplace_back(std::move(shape)));
        bounds.include(tile.shapes.back()->bounds());
    }
    // Each look-up reads every cell within the layer's reach, so one huge tile must not widen that.
    constexpr double nearCells = 2;
    const Vec2 step = grid.anchorStep();
    const Bounds own = moved(bounds, shapes.offset() * -1);
    tile.staysNear =
        bounds.isEmpty() ||
        (grid.orientation != Orientation::Oblique && step.x > 0 && step.y > 0 &&
         std::max(-own.left, own.right - layer.cellBox.right) <= nearCells * layer.cellBox.width() &&
         std::max(layer.cellBox.top - own.top, own.bottom) <= nearCells * layer.cellBox.height());
    if (tile.staysNear) {
        layer.reach.include(bounds);
    }
    return tile;
}

void ShapeIndex::forEachShape(const SearchZone& zone, const Visit& visit) const
{
    std::vector<std::size_t> layers(m_editedLayers.begin(), m_editedLayers.end());
    m_layerTree.forEach([&](const Bounds& box) { return zone.touches(box); },
                        [&](std::size_t box) { layers.push_back(m_layerOfBox[box]); });
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    for (const std::size_t index : layers) {
        searchCells(m_layers[index], zone, visit);
    }
    m_looseTree.forEach([&](const Bounds& box) { return zone.touches(box); },
                        [&](std::size_t index) { visit(m_loose[index]); });
}

void ShapeIndex::searchCells(const CellLayer& layer, const SearchZone& zone, const Visit& visit)
{
    const Grid& grid = layer.source.map->grid;
    if (layer.extent.isEmpty() || !zone.touches(layer.extent)) {
        return;
    }
    // The rectangle of cells around a long band may hold far more than the band does.
    const double step = 8 * std::max(layer.cellBox.width(), layer.cellBox.height());
    if (const auto halves = zone.halves(step)) {
        searchCells(layer, (*halves)[0], visit);
        searchCells(layer, (*halves)[1], visit);
        return;
    }
    const Bounds area = overlapOf(zone.bounds(), layer.extent);
    const Bounds anchors{area.left - layer.reach.right, area.top - layer.reach.bottom,
                         area.right - layer.reach.left, area.bottom - layer.reach.top};
    const Vec2 toMiddle =
        Vec2{layer.cellBox.left + layer.cellBox.right, layer.cellBox.top + layer.cellBox.bottom} * 0.5;
    const CellRect cells = grid.cellsTouching(moved(anchors, toMiddle)).intersected(layer.cells);
    Source source = layer.source;
    for (source.cell.y = cells.top; source.cell.y < cells.bottom; ++source.cell.y) {
        for (source.cell.x = cells.left; source.cell.x < cells.right; ++source.cell.x) {
            source.gid = layer.gids.at(source.cell);
            const auto tile = source.gid != 0 ? layer.tiles.find(source.gid) : layer.tiles.end();
            if (tile == layer.tiles.end() || !tile->second.staysNear) {
                continue;
            }
            const Vec2 anchor = grid.anchor(source.cell);
            for (const IndexedShape* shape : tile->second.shapes) {
                if (zone.touches(moved(shape->bounds(), anchor))) {
                    visit({withTileShape(source, *shape), shape, anchor});
                }
            }
        }
    }
}

} // namespace tileweld
