#include "shapes/TileDots.h"

#include "Placement.h"
#include "QtTypes.h"
#include "Settings.h"
#include "shapes/TileShapes.h"

#include <QPainterPath>

namespace tileweld {
namespace {

const Property* dotsPropertyOf(const Tileset& tileset, int id)
{
    const Tile* tile = tileset.findTile(id);
    return tile != nullptr ? findSetting(tile->properties, setting::dots) : nullptr;
}

std::string spelledDots(DotMask dots)
{
    std::string text;
    for (int dot = 0; dot < dotCount; ++dot) {
        text += dot > 0 && dot % 3 == 0 ? "/" : "";
        text += (dots >> dot & 1) != 0 ? '1' : '0';
    }
    return text;
}

} // namespace

std::optional<DotMask> ownDotsOf(const Tileset& tileset, int id)
{
    const Property* property = dotsPropertyOf(tileset, id);
    return property != nullptr ? parseDots(property->value) : std::nullopt;
}

DotMask dotsOfShapes(const Tileset& tileset, int id)
{
    const Tile* tile = tileset.findTile(id);
    const OwnSettings ofTile = tile != nullptr ? settingsOf(tile->properties) : OwnSettings{};
    if (shapesOf(tileset, id).empty()) {
        return ofTile.collides == true ? (1U << dotCount) - 1 : 0;
    }
    DotMask dots = 0;
    for (const MapObject& shape : tile->shapes) {
        const OwnSettings settings = settingsOf(shape).over(ofTile);
        if (settings.collides == false || settings.oneWay == true || shape.shape == ObjectShape::Polyline ||
            shape.shape == ObjectShape::Point || shape.shape == ObjectShape::Text) {
            continue;
        }
        QPainterPath area;
        area.addPolygon(toQt(objectOutline(shape, objectTransform(shape, shapeProjection(tileset, id)))));
        area.closeSubpath();
        for (int dot = 0; dot < dotCount; ++dot) {
            const Vec2 at = dotPosition(dot, tileSizeOf(tileset, id));
            dots |=
                area.intersects(toQt(grown({at.x, at.y, at.x, at.y}, 0.5 / unitsPerPixel))) ? 1U << dot : 0;
        }
    }
    return dots;
}

bool hasForeignDots(const Tileset& tileset, int id)
{
    const Property* property = dotsPropertyOf(tileset, id);
    return property != nullptr && property->value.find('/') == std::string::npos;
}

void setOwnDots(Tileset& tileset, int id, std::optional<DotMask> dots)
{
    if (hasForeignDots(tileset, id)) {
        return;
    }
    if (dots) {
        setSetting(tileset.tiles[id].properties, setting::dots, "string", spelledDots(*dots));
    } else if (dotsPropertyOf(tileset, id) != nullptr) {
        removeSetting(tileset.tiles[id].properties, setting::dots);
        dropIfBlank(tileset, id);
    }
}

} // namespace tileweld
