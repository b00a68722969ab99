#include "render/ImageCache.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QPainter>

// The part of MapRenderer that draws as LDtk does.
namespace tileweld {

void MapRenderer::drawValues(QPainter& painter, const Layer& layer, const Bounds& exposed)
{
    const Map own{.grid = m_map.gridOf(layer), .tilesets = m_map.tilesets};
    MapRenderer(own, m_images).drawCells(painter, layer.as<TileLayer>()->cells, exposed);
}

void MapRenderer::drawLdtkLayer(QPainter& painter, const Layer& layer, const Bounds& exposed)
{
    const LdtkLayer& own = *layer.ldtk;
    const LayerDefinition& definition = *own.definition;
    if (definition.kind == LayerDefinition::Kind::IntGrid &&
        (own.parts.firstTileGid == 0 ||
         std::ranges::all_of(definition.ruleGroups,
                             [](const RuleGroup& group) { return group.rules.empty(); }))) {
        drawValues(painter, layer, exposed);
    }
    if (own.parts.firstTileGid == 0) {
        return;
    }
    const Tileset& tileset = *tilesetOf(m_map, own)->tiles;
    // Tiles that keep to their cells are the quickest drawn from the parts, one height after another.
    const bool keepToCells =
        tileset.tileWidth == definition.cellSize &&
        std::ranges::none_of(own.parts.layers, [](const Layer& part) {
            return part.as<ObjectLayer>() != nullptr && !part.as<ObjectLayer>()->objects->empty();
        });
    if (keepToCells || isFar(painter, 1.0 * definition.cellSize * definition.cellSize)) {
        for (const Layer& part : own.parts.layers) {
            if (const auto* tiles = part.as<TileLayer>()) {
                drawCells(painter, tiles->cells, exposed);
            }
        }
        return;
    }
    TileStacks::Tiles tiles =
        own.tiles.tilesIn(m_map.gridOf(layer)
                              .cellsTouching(grown(exposed, 1.0 * own.tiles.reach() + tileset.tileWidth))
                              .intersected(own.cells()));
    sortForDrawing(tiles, definition);
    const double opacity = painter.opacity();
    for (const StackedTile& tile : tiles) {
        if (const Gid gid = gidOf(tile, own, tileset); gid != 0) {
            painter.setOpacity(opacity * tile.alpha);
            drawTileAt(painter, topLeftOf(tile, definition, tileset.tileWidth), gid);
        }
    }
}

bool MapRenderer::drawEntityPicture(QPainter& painter, const MapObject& entity, const PropertyType& type)
{
    using enum EntityDefinition::Fit;
    const std::optional<SheetPart> part = pictureOfEntity(entity, type, m_map.types());
    const LdtkTileset* tileset = part ? m_map.ldtkFile()->ldtk->findTileset(part->tileset) : nullptr;
    const QImage sheet =
        tileset != nullptr && tileset->hasPicture() ? m_images.image(tileset->tiles->image) : QImage();
    const QRect rect =
        part ? QRect(part->rect.x, part->rect.y, part->rect.width, part->rect.height) & sheet.rect()
             : QRect();
    if (rect.isEmpty()) {
        return false;
    }
    const QImage picture = m_images.variant(sheet, {{rect.x(), rect.y(), rect.width(), rect.height()}});
    const QRectF box = toQt(boundsBetween(entity.position, entity.position + entity.size));
    const EntityDefinition::Fit fit = type.entity->fit;
    if (fit == Repeat) {
        painter.setBrushOrigin(box.topLeft());
        painter.fillRect(box, QBrush(picture));
        return true;
    }
    const QSizeF size = fit == Cropped || fit == Uncropped
                            ? QSizeF(picture.size())
                            : QSizeF(picture.size())
                                  .scaled(box.size(), fit == Cover    ? Qt::KeepAspectRatioByExpanding
                                                      : fit == Inside ? Qt::KeepAspectRatio
                                                                      : Qt::IgnoreAspectRatio);
    const QPointF corner = box.topLeft() + QPointF(entity.pivot.x * (box.width() - size.width()),
                                                   entity.pivot.y * (box.height() - size.height()));
    if (fit != Uncropped) {
        painter.setClipRect(box, Qt::IntersectClip);
    }
    painter.drawImage(QRectF(corner, size), picture);
    return true;
}

} // namespace tileweld
