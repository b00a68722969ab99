#include "render/MapRenderer.h"

#include "render/CellSampler.h"
#include "render/Extents.h"
#include "render/ImageCache.h"
#include "render/PlainObjects.h"
#include "render/QtTypes.h"
#include "tileweld/model/Placement.h"

#include <QPainter>

namespace tileweld {

namespace {

/// Below this many screen pixels per cell, no tile is worth drawing on its own.
constexpr double smallestDrawnCellArea = 6;
/// Screen pixels that an object's outline, shadow and first-point mark add to its bounds.
constexpr double objectStrokeReach = 8;

struct PlacedGid {
    Cell cell;
    Gid gid;
};

template <typename Visit>
void forEachTileIn(const TileGrid& cells, const CellRect& area, const Visit& visit)
{
    const Cell first = chunkOf({area.left, area.top});
    const Cell last = chunkOf({area.right - 1, area.bottom - 1});
    std::vector<Cell> positions;
    if (std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1) > 4096) {
        positions = cells.chunks();
    } else {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                positions.push_back({x, y});
            }
        }
    }
    for (const Cell position : positions) {
        const CellRect whole = cellsOfChunk(position);
        const CellRect part = whole.intersected(area);
        const TileGrid::Gids* chunk = cells.chunk(position);
        for (int y = part.top; chunk != nullptr && y < part.bottom; ++y) {
            for (int x = part.left; x < part.right; ++x) {
                const Gid gid = (*chunk)[(y - whole.top) * chunkSize + x - whole.left];
                if (withoutFlags(gid) != 0) {
                    visit(Cell{x, y}, gid);
                }
            }
        }
    }
}

/// Cells are drawn by rising key.
std::tuple<int, int, int> drawingKey(const Map& map, Cell cell)
{
    const Grid& grid = map.grid;
    if (grid.orientation == Orientation::Isometric) {
        return {cell.x + cell.y, 0, cell.x};
    }
    if (grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal) {
        const bool isLower = grid.staggersColumns && ((cell.x & 1) != 0) != grid.staggersEven;
        return {cell.y, isLower ? 1 : 0, cell.x};
    }
    const bool goesUp = map.renderOrder == RenderOrder::RightUp || map.renderOrder == RenderOrder::LeftUp;
    const bool goesLeft = map.renderOrder == RenderOrder::LeftDown || map.renderOrder == RenderOrder::LeftUp;
    return {goesUp ? -cell.y : cell.y, 0, goesLeft ? -cell.x : cell.x};
}

QRgb tintOf(const PlacedLayer& placed)
{
    QColor tint = Qt::white;
    std::vector<const Layer*> layers = placed.groups;
    layers.push_back(placed.layer);
    for (const Layer* layer : layers) {
        if (const QColor own(toQt(layer->tintColor)); own.isValid()) {
            tint.setRgbF(tint.redF() * own.redF(), tint.greenF() * own.greenF(), tint.blueF() * own.blueF(),
                         tint.alphaF() * own.alphaF());
        }
    }
    return tint.rgba();
}

QPainter::CompositionMode compositionOf(const std::string& blendMode)
{
    static const std::map<std::string, QPainter::CompositionMode> modes{
        {"add", QPainter::CompositionMode_Plus},
        {"multiply", QPainter::CompositionMode_Multiply},
        {"screen", QPainter::CompositionMode_Screen},
        {"overlay", QPainter::CompositionMode_Overlay},
        {"darken", QPainter::CompositionMode_Darken},
        {"lighten", QPainter::CompositionMode_Lighten},
        {"color-dodge", QPainter::CompositionMode_ColorDodge},
        {"color-burn", QPainter::CompositionMode_ColorBurn},
        {"hard-light", QPainter::CompositionMode_HardLight},
        {"soft-light", QPainter::CompositionMode_SoftLight},
        {"difference", QPainter::CompositionMode_Difference},
        {"exclusion", QPainter::CompositionMode_Exclusion}};
    const auto found = modes.find(blendMode);
    return found != modes.end() ? found->second : QPainter::CompositionMode_SourceOver;
}

/// Draws `image` stretched to `size`, through `place`.
void drawPlacedImage(QPainter& painter, const QImage& image, Vec2 size, const Transform& place)
{
    if (place.xAxis.x > 0 && place.xAxis.y == 0 && place.yAxis.x == 0 && place.yAxis.y > 0) {
        painter.drawImage(toQt(place(Bounds{0, 0, size.x, size.y})), image);
        return;
    }
    const QTransform before = painter.transform();
    painter.setTransform(toQt(place), true);
    painter.drawImage(QRectF(0, 0, size.x, size.y), image);
    painter.setTransform(before);
}

QTransform toScreenPixels(const QPainter& painter)
{
    const double ratio = painter.device()->devicePixelRatio();
    return painter.transform() * QTransform::fromScale(ratio, ratio);
}

/// Moves the sides of `cell` onto whole screen pixels. QPainter rounds each image's place and size on their
/// own, which at some zooms leaves a line between neighbours.
Transform ontoScreenPixels(const QPainter& painter, const Bounds& cell)
{
    const QTransform toScreen = toScreenPixels(painter);
    const auto snapped = [](double at, double scale, double shift) {
        // The excess makes both neighbours round a half the same way.
        return (std::floor(at * scale + shift + 0.5001) - shift) / scale;
    };
    const auto corner = [&](double x, double y) {
        return Vec2{snapped(x, toScreen.m11(), toScreen.dx()), snapped(y, toScreen.m22(), toScreen.dy())};
    };
    const Vec2 topLeft = corner(cell.left, cell.top);
    const Vec2 size = corner(cell.right, cell.bottom) - topLeft;
    if (toScreen.type() != QTransform::TxScale || !(size.x > 0 && size.y > 0)) {
        return {};
    }
    return Transform::translation({-cell.left, -cell.top})
        .then(Transform::scaling({size.x / cell.width(), size.y / cell.height()}))
        .then(Transform::translation(topLeft));
}

} // namespace

MapRenderer::MapRenderer(const Map& map, ImageCache& images)
    : m_map(map), m_images(images), m_sprites(std::make_unique<Sprites>(map, images)), m_reach(tileReach(map))
{
}

MapRenderer::~MapRenderer() = default;

void MapRenderer::setTime(std::int64_t milliseconds)
{
    m_sprites->setTime(milliseconds);
}

void MapRenderer::drawTile(QPainter& painter, Cell cell, Gid gid)
{
    if (withoutFlags(gid) != 0) {
        const Sprite& sprite = m_sprites->of(gid);
        const Vec2 anchor = m_map.grid.anchor(cell);
        const Transform place = sprite.inCell.then(Transform::translation(anchor));
        drawPlacedImage(painter, sprite.image, sprite.size,
                        sprite.fillsCell ? place.then(ontoScreenPixels(painter, moved(sprite.bounds, anchor)))
                                         : place);
    }
}

void MapRenderer::drawTileAt(QPainter& painter, Vec2 topLeft, Gid gid)
{
    const Sprite& sprite = m_sprites->of(gid);
    const Vec2 anchor = topLeft + Vec2{0, sprite.size.y};
    drawPlacedImage(painter, sprite.image, sprite.size,
                    sprite.inCell.then(Transform::translation(anchor))
                        .then(ontoScreenPixels(painter, moved(sprite.bounds, anchor))));
}

bool MapRenderer::isFar(const QPainter& painter, double cellArea)
{
    return toScreenPixels(painter).determinant() * cellArea < smallestDrawnCellArea;
}

void MapRenderer::drawPreview(QPainter& painter, const TileGrid& cells, const Bounds& exposed)
{
    // Anchors lie within their cells' bounds.
    const Bounds anchors = m_map.grid.boundsOf(cells.usedCells());
    const Bounds area{std::max(exposed.left, anchors.left + m_reach.left),
                      std::max(exposed.top, anchors.top + m_reach.top),
                      std::min(exposed.right, anchors.right + m_reach.right),
                      std::min(exposed.bottom, anchors.bottom + m_reach.bottom)};
    if (!area.isEmpty()) {
        drawCells(painter, cells, area);
    }
}

void MapRenderer::drawCells(QPainter& painter, const TileGrid& cells, const Bounds& exposed)
{
    const Grid& grid = m_map.grid;
    const double ratio = painter.device()->devicePixelRatio();
    const QTransform toScreen = toScreenPixels(painter);
    const bool isShrunk = toScreen.type() <= QTransform::TxScale && toScreen.m11() > 0 &&
                          toScreen.m11() < 1 && toScreen.m22() > 0 && toScreen.m22() < 1;
    const bool isSampled = isShrunk && isFar(painter, 1.0 * grid.tileWidth * grid.tileHeight);

    std::vector<PlacedGid> tiles;
    bool fillCells = true;
    if (!isSampled) {
        const Bounds anchors{exposed.left - m_reach.right, exposed.top - m_reach.bottom,
                             exposed.right - m_reach.left, exposed.bottom - m_reach.top};
        const Sprite* sprite = nullptr;
        Gid spriteGid = 0;
        forEachTileIn(cells, grid.cellsTouching(grown(anchors, 1)), [&](Cell cell, Gid gid) {
            if (std::exchange(spriteGid, gid) != gid) {
                sprite = &m_sprites->of(gid);
            }
            const Bounds bounds = moved(sprite->bounds, grid.anchor(cell));
            if (bounds.touches(exposed)) {
                tiles.push_back({cell, gid});
                fillCells = fillCells && sprite->fillsCell;
                if (sprite->isAnimated) {
                    m_animatedInLayer.include(bounds);
                }
            }
        });
    }
    if (isSampled || (isShrunk && fillCells && !tiles.empty())) {
        const QRectF screen(0, 0, painter.device()->width() * ratio, painter.device()->height() * ratio);
        const QRect area = (toScreen.mapRect(toQt(exposed)) & screen).toAlignedRect();
        painter.save();
        painter.setTransform(QTransform::fromScale(1 / ratio, 1 / ratio));
        drawSampledCells(painter, cells, grid, *m_sprites, toScreen, area);
        painter.restore();
        return;
    }
    if (!fillCells) {
        std::ranges::sort(tiles, {}, [&](const PlacedGid& tile) { return drawingKey(m_map, tile.cell); });
    }
    for (const auto& [cell, gid] : tiles) {
        drawTile(painter, cell, gid);
    }
}

void MapRenderer::drawObject(QPainter& painter, const MapObject& object, const ObjectLayer& layer)
{
    painter.save();
    painter.setOpacity(painter.opacity() * object.opacity);
    if (object.shape != ObjectShape::Tile) {
        const PropertyType* type = findClass(m_map.types(), object.className, "object");
        if (type != nullptr && type->entity && type->entity->look == EntityDefinition::Look::Ellipse) {
            drawPlainObject(painter, m_map.grid,
                            {.shape = ObjectShape::Ellipse, .position = object.position, .size = object.size},
                            colorOfObject(type, layer), type->drawsFill);
        } else if (type == nullptr || !type->entity || !drawEntityPicture(painter, object, *type)) {
            drawPlainObject(painter, m_map.grid, object, colorOfObject(type, layer),
                            type == nullptr || type->drawsFill);
        }
    } else if (const Sprite& sprite = m_sprites->of(object.gid); sprite.isUnknown) {
        drawPlacedImage(painter, sprite.image, {1, 1}, unknownTileBox(m_map.grid, object));
    } else {
        drawPlacedImage(painter, sprite.image, sprite.size,
                        tileInObject(m_map.grid, m_map.tileOf(object.gid), object));
        if (sprite.isAnimated) {
            m_animatedInLayer.include(drawnBounds(m_map, object));
        }
    }
    painter.restore();
}

void MapRenderer::drawObjects(QPainter& painter, const ObjectLayer& layer, const Bounds& exposed)
{
    const Bounds area =
        grown(exposed, objectStrokeReach / std::sqrt(std::abs(painter.transform().determinant())));
    std::vector<const MapObject*> objects;
    for (const Shared<MapObject>& object : *layer.objects) {
        if (object->visible && drawnBounds(m_map, *object).touches(area)) {
            objects.push_back(&*object);
        }
    }
    if (!layer.drawsByIndex) {
        std::ranges::stable_sort(objects, {}, [](const MapObject* object) { return object->position.y; });
    }
    for (const MapObject* object : objects) {
        drawObject(painter, *object, layer);
    }
}

void MapRenderer::drawImageLayer(QPainter& painter, const ImageLayer& layer, const Bounds& exposed)
{
    if (layer.image.isEmpty()) {
        return;
    }
    QImage picture = m_images.image(layer.image);
    if (picture.isNull()) {
        picture = placeholderImage({layer.image.width, layer.image.height});
    }
    picture = m_images.variant(picture, {{0, 0, picture.width(), picture.height()}, m_sprites->tint()});
    if (!layer.repeatX && !layer.repeatY) {
        painter.drawImage(QPointF(), picture);
        return;
    }
    const Bounds around = grown(exposed, 1);
    const Bounds area{layer.repeatX ? around.left : 0, layer.repeatY ? around.top : 0,
                      layer.repeatX ? around.right : picture.width(),
                      layer.repeatY ? around.bottom : picture.height()};
    painter.fillRect(toQt(area), QBrush(picture));
}

void MapRenderer::drawLayer(QPainter& painter, const PlacedLayer& layer, const Bounds& exposed)
{
    painter.save();
    painter.translate(toQt(layer.offset));
    painter.setOpacity(painter.opacity() * layer.opacity);
    painter.setCompositionMode(compositionOf(layer.layer->blendMode));
    m_sprites->setTint(tintOf(layer));
    m_animatedInLayer = {};

    const Bounds area = moved(exposed, layer.offset * -1);
    if (layer.layer->ldtk && layer.layer->as<TileLayer>() != nullptr) {
        drawLdtkLayer(painter, *layer.layer, area);
    } else if (const auto* tiles = layer.layer->as<TileLayer>()) {
        drawCells(painter, tiles->cells, area);
    } else if (const auto* objects = layer.layer->as<ObjectLayer>()) {
        drawObjects(painter, *objects, area);
    } else if (const auto* image = layer.layer->as<ImageLayer>()) {
        drawImageLayer(painter, *image, area);
    }

    m_animatedArea.include(moved(m_animatedInLayer, layer.offset));
    m_sprites->setTint(ImageVariant().tint);
    painter.restore();
}

void MapRenderer::drawMap(QPainter& painter, const Bounds& exposed)
{
    for (const PlacedLayer& layer : m_map.allLayers()) {
        if (layer.visible) {
            drawLayer(painter, layer, exposed);
        }
    }
}

} // namespace tileweld
