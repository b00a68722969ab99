#include "tileweld/edit/shapes/TileDots.h"

#include "tileweld/base/Error.h"
#include "tileweld/collision/query/ShapeIndex.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/model/Placement.h"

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

/// The dots of a tile's image that its areas cover or touch, after the map's weld. Throws as a merge does.
DotMask dotsUnderShapes(const Map& map, Gid gid)
{
    const Layer plain;
    DotMask dots = 0;
    for (Shape& shape : LayerShapes(map, {.layer = &plain}).ofTile(gid)) {
        if (shape.kind != ShapeKind::Area) {
            continue;
        }
        const TileRef tile = map.tileOf(gid);
        const Transform inCell = tileInCell(map.grid, tile, gid);
        const IndexedShape area(std::move(shape));
        for (int dot = 0; dot < dotCount; ++dot) {
            const Vec2 place = inCell(dotPosition(dot, tileSize(tile)));
            dots |= area.contains(place) || area.hasEdgeIn({place, 0}) ? 1U << dot : 0;
        }
    }
    return dots;
}

} // namespace

std::optional<DotMask> ownDotsOf(const Tileset& tileset, int id)
{
    const Property* property = dotsPropertyOf(tileset, id);
    return property != nullptr ? parseDots(property->text()) : std::nullopt;
}

DotMask dotsOfShapes(const Map& map, int tilesetIndex, int id)
{
    try {
        return dotsUnderShapes(map, map.tilesets[tilesetIndex].firstGid + static_cast<Gid>(id));
    } catch (const Error&) {
        return 0; // The merge fails alike, and says why.
    }
}

bool hasForeignDots(const Tileset& tileset, int id)
{
    const Property* property = dotsPropertyOf(tileset, id);
    return property != nullptr && property->text().find('/') == std::string::npos;
}

void setOwnDots(Tileset& tileset, int id, std::optional<DotMask> dots)
{
    if (hasForeignDots(tileset, id)) {
        return;
    }
    if (dots) {
        setSetting(tileset.tiles[id].properties, setting::dots, spelledDots(*dots));
    } else if (dotsPropertyOf(tileset, id) != nullptr) {
        removeSetting(tileset.tiles[id].properties, setting::dots);
        dropIfBlank(tileset, id);
    }
}

void moveOwnDots(Tileset& tileset, int id, const std::function<Cell(Cell)>& placeOf)
{
    const std::optional<DotMask> before = ownDotsOf(tileset, id);
    if (!before) {
        return;
    }
    DotMask after = 0;
    for (int dot = 0; dot < dotCount; ++dot) {
        const Cell place = placeOf({dot % 3 - 1, dot / 3 - 1}) + Cell{1, 1};
        after |= (*before >> dot & 1) << (3 * place.y + place.x);
    }
    setOwnDots(tileset, id, after);
}

} // namespace tileweld
