#include "tileweld/collision/rules/Shapes.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Border.h"
#include "tileweld/collision/rules/EdgeSnap.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/Placement.h"
#include "tileweld/weld/bucket/Welder.h"

namespace tileweld {
namespace {

bool hasOutline(const MapObject& object)
{
    return object.shape != ObjectShape::Point && object.shape != ObjectShape::Text &&
           object.shape != ObjectShape::Tile;
}

Point checkedLattice(Vec2 point)
{
    if (!isWithinCoordinateLimit(Bounds::at(point))) {
        throw Error({{}, "", "a collision shape lies too far out; " + coordinateLimitText()});
    }
    return toLattice(point);
}

/// Without repeated points.
std::vector<Point> placed(const std::vector<Vec2>& points, const Transform& toMap)
{
    std::vector<Point> result;
    result.reserve(points.size());
    for (const Vec2 point : points) {
        result.push_back(checkedLattice(toMap(point)));
    }
    result.erase(std::unique(result.begin(), result.end()), result.end());
    return result;
}

/// The runs of a ring's edges that face up, each from left to right.
std::vector<std::vector<Vec2>> upwardRuns(const std::vector<Vec2>& ring)
{
    // The lattice only decides which edges those are. The points are rounded once, after they are placed.
    std::map<Point, Vec2> unrounded;
    for (const Vec2 point : ring) {
        unrounded.emplace(checkedLattice(point), point);
    }
    const auto exact = [&](Point point) {
        return unrounded.try_emplace(point, toPixels(point)).first->second;
    };

    std::vector<Segment> edges = solidEdges(placed(ring, {}));
    std::erase_if(edges, [](const Segment& edge) { return edge.to.x <= edge.from.x; });
    std::ranges::sort(edges, {}, [](const Segment& edge) { return std::pair(edge.from.x, edge); });
    std::vector<std::vector<Vec2>> runs;
    std::map<Point, std::size_t> runEndingAt;
    for (const Segment& edge : edges) {
        const auto continued = runEndingAt.extract(edge.from);
        const std::size_t run = continued ? continued.mapped() : runs.size();
        if (!continued) {
            runs.push_back({exact(edge.from)});
        }
        runs[run].push_back(exact(edge.to));
        runEndingAt[edge.to] = run;
    }
    return runs;
}

/// An outline in the frame whose "up" counts for one-way shapes: a tile's image, or else the map.
struct Figure {
    std::vector<Vec2> points;
    bool isOpen = false;
};

void addFigure(Figure figure, const std::string& group, const OwnSettings& settings, const Transform& toMap,
               std::vector<Shape>& shapes)
{
    if (figure.points.size() > limits::shapePoints) {
        throw Error({{},
                     "",
                     "a shape has " + std::to_string(figure.points.size()) + " points; the limit is " +
                         std::to_string(limits::shapePoints)});
    }
    std::vector<Point> points = placed(figure.points, toMap);
    if (points.size() < 2) {
        return;
    }
    if (points.front() == points.back()) {
        figure.isOpen = false;
        points.pop_back();
    }

    if (settings.oneWay.value_or(false)) {
        if (figure.isOpen && figure.points.back().x < figure.points.front().x) {
            std::ranges::reverse(figure.points);
        }
        for (const auto& run :
             figure.isOpen ? std::vector<std::vector<Vec2>>{figure.points} : upwardRuns(figure.points)) {
            std::vector<Point> line = placed(run, toMap);
            if (toMap.determinant() < 0) {
                std::ranges::reverse(line);
            }
            if (line.size() > 1) {
                shapes.push_back({group, ShapeKind::OneWay, std::move(line)});
            }
        }
    } else if (figure.isOpen) {
        shapes.push_back({group, ShapeKind::Open, std::move(points)});
    } else if (std::ranges::any_of(
                   points, [&](Point point) { return orientation(points[0], points[1], point) != 0; })) {
        shapes.push_back({group, ShapeKind::Area, std::move(points)});
    }
}

std::optional<DotMask> dotsOf(const Tile& tile)
{
    // A game's own property of that name, such as a count, is none of ours.
    const Property* property = findSetting(tile.properties, setting::dots);
    if (property == nullptr || property->text().find('/') == std::string::npos) {
        return std::nullopt;
    }
    if (const std::optional<DotMask> dots = parseDots(property->text())) {
        return dots;
    }
    throw Error(
        {{}, "", "its dots are " + inQuotes(property->text()) + ", not three rows such as 110/110/111"});
}

std::vector<Vec2> ownCellOf(const Layer& layer)
{
    const Property* property = findSetting(layer.properties, setting::cell);
    const std::string text = property != nullptr ? property->text() : "";
    std::vector<double> numbers;
    for (const std::string_view part : commaSeparated(text)) {
        if (const std::optional<double> number = parseNumber(part)) {
            numbers.push_back(*number);
        }
    }
    if (numbers.size() != 3) {
        return {};
    }
    const Vec2 corner{numbers[0], numbers[1]};
    const double size = numbers[2];
    return {corner, corner + Vec2{size, 0}, corner + Vec2{size, size}, corner + Vec2{0, size}};
}

/// A tile's shape in the pixels of its image.
Figure figureOfShape(const MapObject& shape, const TileRef& tile, const Transform& toMap, double weld)
{
    const Transform toImage = objectTransform(shape, shapeProjection(*tile.tileset, tile.id));
    Figure figure{{}, shape.shape == ObjectShape::Polyline};
    if (shape.shape == ObjectShape::Ellipse || shape.shape == ObjectShape::Capsule) {
        // How many points a curve needs depends on its size on the map.
        figure.points = objectOutline(shape, toImage.then(toMap));
        std::ranges::transform(figure.points, figure.points.begin(), toMap.inverted());
        return figure;
    }
    figure.points = objectOutline(shape, toImage);
    const Vec2 size = tileSize(tile);
    for (Vec2& point : figure.points) {
        point = weldedPoint(point, size, weld);
    }
    return figure;
}

} // namespace

LayerShapes::LayerShapes(const Map& map, const PlacedLayer& layer)
    : m_map(&map), m_layer(layer.layer), m_rules(map), m_settings(m_rules.ofLayer(layer)),
      m_cell(ownCellOf(*layer.layer)), m_offset(layer.offset), m_weld(weldOf(map)), m_method(methodOf(map))
{
}

std::vector<Shape> LayerShapes::ofTile(Gid gid) const
{
    const TileRef tile = m_map->tileOf(gid);
    if (tile.tileset == nullptr || !canCollide() ||
        (!m_settings.collides.has_value() && tile.tileset->findTile(tile.id) == nullptr)) {
        return {};
    }
    try {
        const Transform inCell = tileInCell(m_map->grid, tile, gid);
        std::vector<Vec2> wholeCell = m_map->grid.cellShape();
        std::ranges::transform(wholeCell, wholeCell.begin(), inCell.inverted());
        return ofPlacedTile(tile, m_rules.ofTile(tile.tileset->findTile(tile.id)).over(m_settings), inCell,
                            wholeCell);
    } catch (const Error& error) {
        throw errorAt("tile " + std::to_string(tile.id) + " of tileset " + inQuotes(tile.tileset->name),
                      error);
    }
}

std::vector<Shape> LayerShapes::ofObject(const MapObject& object) const
{
    const Resolved settings = m_rules.ofObject(object).over(m_settings);
    return settings.moves() ? std::vector<Shape>() : ofObject(object, settings);
}

std::vector<Shape> LayerShapes::ofObjectAtRest(const MapObject& object) const
{
    return ofObject(object, m_rules.ofObject(object).over(m_settings));
}

std::vector<Shape> LayerShapes::ofObject(const MapObject& object, const Resolved& settings) const
{
    std::vector<Shape> shapes;
    if (!canCollide() || settings.collides == false) {
        return shapes;
    }
    try {
        if (const TileRef tile = m_map->tileOf(object.gid);
            object.shape == ObjectShape::Tile && tile.tileset != nullptr) {
            const Vec2 size = tileSize(tile);
            return ofPlacedTile(tile, settings, tileInObject(m_map->grid, tile, object),
                                {{0, 0}, {size.x, 0}, size, {0, size.y}});
        }
        if (hasOutline(object) && settings.collides == true) {
            addFigure({objectOutline(object, objectTransform(object, m_map->grid.projection())),
                       object.shape == ObjectShape::Polyline},
                      m_rules.groupOf(settings, object.className), settings, Transform::translation(m_offset),
                      shapes);
        }
        return shapes;
    } catch (const Error& error) {
        throw errorAt("object " + std::to_string(object.id), error);
    }
}

std::vector<Shape> LayerShapes::ofPlacedTile(const TileRef& tile, const Resolved& settings,
                                             const Transform& placement, const std::vector<Vec2>& whole) const
{
    static const Tile plainTile;
    const Tile* found = tile.tileset->findTile(tile.id);
    const Tile& entry = found != nullptr ? *found : plainTile;
    const Transform toMap = placement.then(Transform::translation(m_offset));

    std::vector<Shape> shapes;
    if (settings.collides == false) {
        return shapes;
    }
    const std::optional<DotMask> dots = dotsOf(entry);
    const bool hasShapes = std::ranges::any_of(entry.shapes, hasOutline);
    const bool setsOwnDots = dots && m_method == Method::Dots && settings.oneWay != true;
    if (dots && !hasShapes && !setsOwnDots) {
        for (std::vector<Vec2>& ring : dotOutlines(*dots, tileSize(tile))) {
            addFigure({std::move(ring)}, m_rules.groupOf(settings, {}), settings, toMap, shapes);
        }
    } else if (!dots && !hasShapes && settings.collides == true) {
        addFigure({m_cell.empty() ? whole : m_cell}, m_rules.groupOf(settings, {}), settings, toMap, shapes);
    }
    for (const MapObject& shape : entry.shapes) {
        if (const Resolved own = m_rules.ofShape(shape).over(settings);
            hasOutline(shape) && own.collides != false) {
            const std::size_t first = shapes.size();
            addFigure(figureOfShape(shape, tile, toMap, m_weld), m_rules.groupOf(own, shape.className), own,
                      toMap, shapes);
            for (Shape& added : std::span(shapes).subspan(first)) {
                added.tileShape = static_cast<int>(&shape - entry.shapes.data());
            }
        }
    }
    if (setsOwnDots) {
        addSpecks(*dots, tile, settings, toMap, shapes);
    }
    return shapes;
}

void LayerShapes::addSpecks(DotMask dots, const TileRef& tile, const Resolved& settings,
                            const Transform& toMap, std::vector<Shape>& shapes) const
{
    // They stand in for the tile's areas, and take over their group.
    const auto isArea = [](const Shape& shape) { return shape.kind == ShapeKind::Area; };
    const auto replaced = std::ranges::find_if(shapes, isArea);
    const std::string group = replaced != shapes.end() ? replaced->group : m_rules.groupOf(settings, {});
    std::erase_if(shapes, isArea);

    const Vec2 spacing = m_map->grid.anchorStep() * 0.5;
    for (int dot = 0; dot < dotCount; ++dot) {
        if ((dots >> dot & 1) != 0) {
            const Vec2 place = toMap(dotPosition(dot, tileSize(tile)));
            const Point at = checkedLattice({std::floor(place.x / spacing.x + 0.5) * spacing.x,
                                             std::floor(place.y / spacing.y + 0.5) * spacing.y});
            // Towards the tile's middle, so that it stays in the tile's cell.
            const Vec2 middle = toMap(tileSize(tile) * 0.5);
            const Point far = at + Point{middle.x < place.x ? -1 : 1, middle.y < place.y ? -1 : 1};
            shapes.push_back({group, ShapeKind::Area, {at, {far.x, at.y}, far, {at.x, far.y}}});
        }
    }
}

std::vector<Shape> LayerShapes::inCell(std::vector<Shape> shapes, Cell cell) const
{
    const Vec2 anchor = m_map->grid.anchor(cell);
    try {
        for (Shape& shape : shapes) {
            for (Point& point : shape.points) {
                point = checkedLattice(toPixels(point) + anchor);
            }
        }
    } catch (const Error& error) {
        throw errorAt("cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")", error);
    }
    return shapes;
}

Error LayerShapes::errorAt(const std::string& place, const Error& error) const
{
    return Error({m_map->path, "layer " + inQuotes(m_layer->name) + ", " + place, error.message().cause});
}

std::vector<LayerShapes> ownCollidingLayers(const Map& map)
{
    std::vector<LayerShapes> layers;
    for (const PlacedLayer& placed : map.flatLayers()) {
        if (placed.layer->as<TileLayer>() != nullptr || placed.layer->as<ObjectLayer>() != nullptr) {
            if (const LayerShapes layer(map, placed); layer.canCollide()) {
                layers.push_back(layer);
            }
        }
    }
    return layers;
}

std::vector<LayerShapes> collidingLayers(const Map& map)
{
    std::vector<LayerShapes> layers;
    for (const Map* level : map.withLevels()) {
        std::ranges::move(ownCollidingLayers(*level), std::back_inserter(layers));
    }
    return layers;
}

void forEachShape(const Map& map, const std::function<void(const Shape&)>& visit)
{
    std::ranges::for_each(borderShapes(map), std::cref(visit));
    for (const LayerShapes& layer : collidingLayers(map)) {
        if (const auto* tiles = layer.layer().as<TileLayer>()) {
            std::map<Gid, std::vector<Shape>> known;
            tiles->cells.forEachTile([&](Cell cell, Gid gid) {
                if (!known.contains(gid)) {
                    known[gid] = layer.ofTile(gid);
                }
                std::ranges::for_each(layer.inCell(known[gid], cell), std::cref(visit));
            });
        } else if (const auto* objects = layer.layer().as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                std::ranges::for_each(layer.ofObject(*object), std::cref(visit));
            }
        }
    }
}

} // namespace tileweld
