#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/ldtk/LdtkImport.h"

namespace tileweld::io {
namespace {

constexpr Whole ldtkGap{0, limits::coordinatePx};

/// Sorts a layer's tiles into stages, so that each is drawn after those that it overlaps. Even stages are
/// tile layers. Odd ones are object layers, which keep an order of their own and take what no cell can hold.
class TileStack {
public:
    TileStack(const Element& instance, Loader& loader, int tileSize)
        : m_instance(instance), m_loader(loader), m_map(loader.result.map), m_tileSize(tileSize)
    {
    }

    void add(Gid gid, Vec2 topLeft, double opacity)
    {
        const Vec2 anchor{topLeft.x, topLeft.y + m_tileSize};
        const double cellSize = m_map.grid.tileWidth;
        const Cell cell{static_cast<int>(anchor.x / cellSize), static_cast<int>(anchor.y / cellSize) - 1};
        const bool fitsCell = opacity == 1 && m_map.grid.contains(cell) && m_map.grid.anchor(cell) == anchor;
        const int stage = claimStage(topLeft, fitsCell);
        if (stage % 2 == 0) {
            if (!m_stages.contains(stage)) {
                m_loader.reserveCells(m_instance, m_map.grid, {}, m_map.grid.width, m_map.grid.height);
            }
            m_stages[stage].as<TileLayer>()->cells.set(cell, gid);
            return;
        }
        Layer& layer =
            m_stages.try_emplace(stage, Layer{.content = ObjectLayer{.drawsByIndex = true}}).first->second;
        layer.as<ObjectLayer>()->objects.edit().emplace_back(MapObject{.id = m_map.nextObjectId++,
                                                                       .shape = ObjectShape::Tile,
                                                                       .position = anchor,
                                                                       .size = {m_tileSize, m_tileSize},
                                                                       .opacity = opacity,
                                                                       .gid = gid});
    }

    std::vector<Layer> takeLayers()
    {
        std::vector<Layer> layers;
        layers.reserve(m_stages.size());
        for (auto& [stage, layer] : m_stages) {
            layers.push_back(std::move(layer));
        }
        return layers;
    }

private:
    int claimStage(Vec2 topLeft, bool fitsCell)
    {
        constexpr int lastStage = 31;
        const Vec2 start{topLeft.x / m_tileSize, topLeft.y / m_tileSize};
        const Cell first{static_cast<int>(std::floor(start.x)), static_cast<int>(std::floor(start.y))};
        const Cell last{static_cast<int>(std::ceil(start.x)), static_cast<int>(std::ceil(start.y))};
        const std::array squares{first, Cell{last.x, first.y}, Cell{first.x, last.y}, last};
        int below = -1;
        for (const Cell square : squares) {
            below = std::max(below, static_cast<int>(m_heights.at(square)) - 1);
        }
        const int stage = std::min(fitsCell ? (below + 2) / 2 * 2 : std::max(below, 0) | 1, lastStage);
        for (const Cell square : squares) {
            m_heights.set(square, static_cast<Gid>(stage + 1));
        }
        return stage;
    }

    const Element& m_instance;
    Loader& m_loader;
    Map& m_map;
    double m_tileSize;
    TileGrid
        m_heights; ///< For each tile-sized square, one more than the highest stage that covers some of it.
    std::map<int, Layer> m_stages;
};

/// The id that Tiled gives the tile in that column and row, if its way of cutting the sheet has one there.
std::optional<int> sheetIdAt(const Tileset& tileset, std::int64_t column, std::int64_t row)
{
    const std::int64_t id = row * tileset.columns + column;
    const bool exists = column >= 0 && column < tileset.columns && row >= 0 && id < tileset.tileCount;
    return exists ? std::optional(static_cast<int>(id)) : std::nullopt;
}

void importTileNotes(const Element& definition, Tileset& tileset)
{
    // Unlike Tiled, LDtk counts a partial column.
    const int step = tileset.tileWidth + tileset.spacing;
    const int columns =
        std::max(1, (definition.get("pxWid", ldtkGap, 0) - 2 * tileset.margin + step - 1) / step);
    const auto note = [&](const Element& tileId, std::string_view name, const std::string& text) {
        const std::int64_t index = tileId.as(Whole{0});
        if (const std::optional<int> id = sheetIdAt(tileset, index % columns, index / columns)) {
            Properties& properties = tileset.tiles[*id].properties;
            const Property* old = findSetting(properties, name);
            setSetting(properties, name, old != nullptr ? old->text() + ',' + text : text);
        }
    };
    for (const Element& tag : definition.array("enumTags")) {
        for (const Element& id : tag.array("tileIds")) {
            note(id, setting::tags, tag.words("enumValueId"));
        }
    }
    for (const Element& entry : definition.array("customData")) {
        note(entry.required("tileId"), "data", entry.words("data"));
    }
}

Tileset onePictureTileset(std::string name, Image image, ImageRect rect)
{
    return {.name = std::move(name),
            .tileWidth = rect.width,
            .tileHeight = rect.height,
            .tileCount = 1,
            .tiles = {{0, Tile{.image = std::move(image), .imageRect = rect}}}};
}

} // namespace

Image LdtkTiles::imageAt(const Element& reference)
{
    Image image{.path = m_loader.locate(reference, FileKind::Image).path};
    m_loader.measure(image);
    return image;
}

LdtkTiles::Sheet& LdtkTiles::sheetOf(const Element& instance)
{
    const Element uid = instance.required("__tilesetDefUid");
    const auto [entry, isNew] = m_sheets.try_emplace(static_cast<int>(uid.as(Whole{})));
    Sheet& sheet = entry->second;
    if (!isNew) {
        return sheet;
    }
    const Element definition = findLdtkDefinition(m_project, "tilesets", entry->first);
    Tileset& tileset = sheet.tileset;
    tileset.name = definition.words("identifier");
    if (definition.words("relPath").empty()) {
        return sheet;
    }
    tileset.tileWidth = tileset.tileHeight =
        static_cast<int>(definition.required("tileGridSize").as(ldtkSize));
    tileset.spacing = definition.get("spacing", ldtkGap, 0);
    tileset.margin = definition.get("padding", ldtkGap, 0);
    Image& image = tileset.image = imageAt(definition.member("relPath"));
    if (image.width == 0) {
        image.width = definition.get("pxWid", ldtkGap, 0);
        image.height = definition.get("pxHei", ldtkGap, 0);
    }
    tileset.columns = tilesAlong(image.width, tileset.tileWidth, tileset.margin, tileset.spacing);
    const std::int64_t rows = tilesAlong(image.height, tileset.tileHeight, tileset.margin, tileset.spacing);
    tileset.tileCount =
        static_cast<int>(std::min<std::int64_t>(rows * tileset.columns, std::numeric_limits<int>::max()));
    importTileNotes(definition, tileset);
    sheet.firstGid = m_loader.result.map.addTileset(tileset);
    return sheet;
}

Gid LdtkTiles::gidOf(Sheet& sheet, const Element& tile)
{
    const Tileset& tileset = sheet.tileset;
    const Vec2 pixel = readLdtkPair(tile, "src");
    const Cell source{static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
    const int flips = tile.get("f", Whole{0, 3}, 0);
    const Gid flags = ((flips & 1) != 0 ? flipHorizontal : 0) | ((flips & 2) != 0 ? flipVertical : 0);
    const int step = tileset.tileWidth + tileset.spacing;
    const Cell inner = source - Cell{tileset.margin, tileset.margin};
    if (const auto id = sheetIdAt(tileset, inner.x / step, inner.y / step);
        id && inner.x % step == 0 && inner.y % step == 0) {
        return (sheet.firstGid + static_cast<Gid>(*id)) | flags;
    }
    Gid& stray = sheet.strays[source];
    if (stray == 0) {
        const std::string name =
            tileset.name + " at " + std::to_string(source.x) + ',' + std::to_string(source.y);
        stray = m_loader.result.map.addTileset(onePictureTileset(
            name, tileset.image, {source.x, source.y, tileset.tileWidth, tileset.tileHeight}));
    }
    return stray | flags;
}

std::vector<Layer> LdtkTiles::importLayer(const Element& instance, const Element& definition)
{
    std::vector<Element> tiles = instance.array("autoLayerTiles");
    const std::size_t autoTileCount = tiles.size();
    std::ranges::copy(instance.array("gridTiles"), std::back_inserter(tiles));
    Sheet* sheet = instance.child("__tilesetDefUid") ? &sheetOf(instance) : nullptr;
    if (sheet == nullptr || sheet->firstGid == 0) {
        if (!tiles.empty()) {
            m_loader.warn(instance, "the tiles of " + inQuotes(instance.words("__identifier")) +
                                        " are left out, because their tileset has no image file");
        }
        return {};
    }
    const int tileSize = sheet->tileset.tileWidth;
    const int cellSize = instance.get("__gridSize", ldtkSize, tileSize);
    const double overhang = tileSize - cellSize;
    // The pivot is a point that a tile and its cell share. The place of a rule's tile has it already.
    const auto pivot = [&](std::string_view key) {
        return autoTileCount > 0 ? 0 : std::clamp(definition.get(key, Decimal{}, 0.0), 0.0, 1.0);
    };
    const Vec2 cellInTile = Vec2{pivot("tilePivotX"), pivot("tilePivotY")} * overhang;
    TileStack stack(instance, m_loader, tileSize);
    for (const Element& tile : tiles) {
        m_loader.report(tile);
        const Gid gid = gidOf(*sheet, tile);
        const Vec2 flipped{(gid & flipHorizontal) != 0 ? overhang - cellInTile.x : cellInTile.x,
                           (gid & flipVertical) != 0 ? overhang - cellInTile.y : cellInTile.y};
        stack.add(gid, readLdtkPair(tile, "px") - flipped, tile.get("a", Decimal{}, 1.0));
    }
    std::vector<Layer> layers = stack.takeLayers();
    if (overhang != 0 || cellSize != m_loader.result.map.grid.tileWidth) {
        for (Layer& layer : layers) {
            setSetting(layer.properties, setting::cell,
                       formatNumber(cellInTile.x) + ',' + formatNumber(cellInTile.y) + ',' +
                           std::to_string(cellSize));
        }
    }
    return layers;
}

std::optional<Layer> LdtkTiles::importBackground(const Element& level)
{
    const Element placement = level.child("__bgPos");
    if (!placement || level.words("bgRelPath").empty()) {
        return std::nullopt;
    }
    const std::vector<Element> crop = placement.array("cropRect");
    if (crop.size() != 4) {
        placement.fail("\"cropRect\" must have four numbers");
    }
    const Vec2 cropSize{crop[2].as(Pixels{}), crop[3].as(Pixels{})};
    const auto rounded = [](double pixels, int least) {
        return std::max(least, static_cast<int>(std::lround(pixels)));
    };
    const ImageRect rect{rounded(crop[0].as(Pixels{}), 0), rounded(crop[1].as(Pixels{}), 0),
                         rounded(cropSize.x, 1), rounded(cropSize.y, 1)};
    const Vec2 scale = readLdtkPair(placement, "scale");
    const Vec2 size{cropSize.x * scale.x, cropSize.y * scale.y};
    Map& map = m_loader.result.map;
    const std::string name = "Background image";
    const Gid gid = map.addTileset(onePictureTileset(name, imageAt(level.member("bgRelPath")), rect));
    const MapObject picture{.id = map.nextObjectId++,
                            .shape = ObjectShape::Tile,
                            .position = readLdtkPair(placement, "topLeftPx") + Vec2{0, size.y},
                            .size = size,
                            .gid = gid};
    return Layer{
        .name = name, .locked = true, .content = ObjectLayer{.objects = std::vector{Shared(picture)}}};
}

} // namespace tileweld::io
