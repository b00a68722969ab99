#include "tileweld/export/godot/GodotTileSet.h"

#include "tileweld/base/Text.h"
#include "tileweld/model/Placement.h"

#include <utility>

namespace tileweld {
namespace {

enum class GodotTileShape { Square, Isometric, HalfOffsetSquare, Hexagon };
enum class GodotTileLayout { Stacked, StackedOffset, DiamondDown = 5 };

std::string godotWholeVector(double x, double y)
{
    return "Vector2i(" + formatNumber(std::floor(x + 0.5)) + ", " + formatNumber(std::floor(y + 0.5)) + ')';
}

/// From a cell's anchor to the point that Godot centres its tile on.
Vec2 middleFromAnchor(const Grid& grid)
{
    return {grid.tileWidth / 2.0, -grid.tileHeight / 2.0};
}

bool fitsTileMapData(int number)
{
    return std::in_range<std::int16_t>(number);
}

} // namespace

GodotTileSet::GodotTileSet(const Map& map, GodotFile& file, GodotPictures& pictures)
    : m_map(&map), m_pictures(&pictures)
{
    std::set<Gid> used;
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            tiles->cells.forEachTile([&used](Cell, Gid gid) { used.insert(gid); });
        }
    }
    std::ranges::for_each(used, [this](Gid gid) { addTile(gid); });
    std::string properties = layOutCells();
    for (const auto& [source, atlas] : m_atlases) {
        std::string text = atlas.head;
        for (const auto& [place, lines] : atlas.tiles) {
            text += lines;
        }
        // Godot takes a source away from its first id when it is given a second.
        const std::string id = std::to_string(source);
        text.insert(0, "resource_name = \"" + id + "\"\n");
        properties += "sources/" + id + " = " + file.resource("TileSetAtlasSource", "Atlas", text) + '\n';
    }
    m_reference = file.resource("TileSet", "TileSet", properties);
}

std::string GodotTileSet::cellsOf(const Layer& layer) const
{
    // Numbers of 16 bits, low byte first: the format's version, and then six for each cell.
    std::string bytes = "PackedByteArray(0, 0";
    layer.as<TileLayer>()->cells.forEachTile([&](Cell cell, Gid gid) {
        const auto found = m_tiles.find(gid);
        if (!fitsTileMapData(cell.x) || !fitsTileMapData(cell.y)) {
            m_pictures->warn("layer " + inQuotes(layer.name),
                             "cells outside -32768 to 32767 are left out, since Godot cannot store them");
        } else if (found != m_tiles.end()) {
            const auto [source, column, row, alternative] = found->second;
            for (const int number : {cell.x, cell.y, source, column, row, alternative}) {
                const auto bits = static_cast<std::uint16_t>(number);
                bytes.append(", ")
                    .append(std::to_string(bits & 0xff))
                    .append(", ")
                    .append(std::to_string(bits >> 8));
            }
        }
    });
    return bytes + ')';
}

/// Godot steps from one staggered row to the next by a fixed share of the tile's height: a half for
/// diamonds, three quarters for hexagons, and all of it for offset squares, which so fit any map.
std::string GodotTileSet::layOutCells()
{
    using enum GodotTileShape;
    const Grid& grid = m_map->grid;
    const bool isStaggered =
        grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
    const bool isUpright = isStaggered && grid.staggersColumns;
    Vec2 size{static_cast<double>(grid.tileWidth), static_cast<double>(grid.tileHeight)};
    GodotTileShape shape = grid.orientation == Orientation::Orthogonal ? Square : Isometric;
    GodotTileLayout layout = shape == Square ? GodotTileLayout::Stacked : GodotTileLayout::DiamondDown;
    Vec2 firstMiddle{0.5, 0.5}; // In tiles.
    if (isStaggered) {
        size = (grid.anchor({2, 2}) - grid.anchor({0, 0})) * 0.5;
        double& step = isUpright ? size.x : size.y;
        if (grid.orientation == Orientation::Hexagonal) {
            shape = std::fmod(step, 3) == 0 ? Hexagon : HalfOffsetSquare;
        }
        step = shape == Hexagon ? step / 3 * 4 : step * (shape == Isometric ? 2 : 1);
        layout = grid.staggersEven ? GodotTileLayout::StackedOffset : GodotTileLayout::Stacked;
        (isUpright ? firstMiddle.y : firstMiddle.x) += grid.staggersEven ? 0.5 : 0;
    }
    m_layerPosition = grid.anchor({0, 0}) + middleFromAnchor(grid) - Transform::scaling(size)(firstMiddle);
    m_tilesOverlap = m_tilesOverlap || shape != Square;
    return "tile_shape = " + std::to_string(static_cast<int>(shape)) +
           "\ntile_layout = " + std::to_string(static_cast<int>(layout)) +
           "\ntile_offset_axis = " + (isUpright ? "1" : "0") +
           "\ntile_size = " + godotWholeVector(size.x, size.y) + '\n';
}

/// A flipped tile is an alternative of its own. Godot's flip bits in a cell would do, but only some of its
/// versions flip the texture's origin with them.
void GodotTileSet::addTile(Gid gid)
{
    const TileRef tile = m_map->tileOf(gid);
    const Image* image = m_pictures->imageOf(tile);
    if (image == nullptr) {
        return;
    }
    const bool isSheet = image == &tile.tileset->image;
    const int columns = std::max(tile.tileset->columns, 1);
    const auto nextSource = static_cast<int>(m_map->tilesets.size() + m_sourcesOfLoneTiles.size());
    const int source = isSheet ? tile.tilesetIndex
                               : m_sourcesOfLoneTiles.emplace(withoutFlags(gid), nextSource).first->second;
    const bool transposes = (gid & flipDiagonal) != 0 && m_map->grid.orientation != Orientation::Hexagonal;
    const AtlasTile place{source, isSheet ? tile.id % columns : 0, isSheet ? tile.id / columns : 0,
                          ((gid & flipHorizontal) != 0 ? 1 : 0) + ((gid & flipVertical) != 0 ? 2 : 0) +
                              (transposes ? 4 : 0)};
    if (!std::ranges::all_of(place, fitsTileMapData)) {
        m_pictures->warn(placeOfTileset(tile), "tiles past the 32768th picture, row or column are left out");
    } else if (m_atlases.contains(source) || addAtlas(source, tile, isSheet)) {
        m_atlases[source].tiles[{place[2], place[1], place[3]}] = tileProperties(tile, gid, place);
        m_tiles[gid] = place;
    }
}

bool GodotTileSet::addAtlas(int source, const TileRef& tile, bool isSheet)
{
    const Tileset& tileset = *tile.tileset;
    const std::string texture = m_pictures->textureOf(tileset.imageOf(tile.id), placeOfTileset(tile));
    if (texture.empty()) {
        return false;
    }
    const ImageRect rect = tileset.imageRectOf(tile.id);
    Atlas& atlas = m_atlases[source];
    atlas.head =
        "texture = " + texture + "\nmargins = " +
        (isSheet ? godotWholeVector(tileset.margin, tileset.margin) : godotWholeVector(rect.x, rect.y)) +
        "\nseparation = " +
        (isSheet ? godotWholeVector(tileset.spacing, tileset.spacing) : "Vector2i(0, 0)") +
        "\ntexture_region_size = " + godotWholeVector(rect.width, rect.height) + '\n';
    // The unused tiles are for games that change cells, so a vast sheet need not have them all.
    constexpr int mostUnused = 16384;
    const int columns = std::max(tileset.columns, 1);
    for (int id = 0; id < (isSheet ? std::min(tileset.tileCount, mostUnused) : 0); ++id) {
        if (&tileset.imageOf(id) == &tileset.image) {
            atlas.tiles[{id / columns, id % columns, 0}] =
                tileProperties({&tileset, tile.tilesetIndex, id}, 0, {source, id % columns, id / columns, 0});
        }
    }
    return true;
}

std::string GodotTileSet::tileProperties(const TileRef& tile, Gid gid, const AtlasTile& place)
{
    const Grid& grid = m_map->grid;
    const Transform placement = tileInCell(grid, tile, gid);
    const Vec2 size = tileSize(tile);
    // Godot centres a tile on its cell, and then moves it against its origin.
    const Vec2 origin = middleFromAnchor(grid) - placement(size * 0.5);
    if (std::abs(std::abs(placement.determinant()) - 1) > 1e-9) {
        m_pictures->warn(placeOfTileset(tile), "Godot draws tiles at their own size, not at the grid's");
    } else if (origin != Vec2{std::floor(origin.x), std::floor(origin.y)}) {
        m_pictures->warn(placeOfTileset(tile),
                         "Godot centres tiles to the whole pixel, so these are half a pixel off");
    }
    if (grid.orientation == Orientation::Hexagonal && (gid & (flipDiagonal | turnHexagonal120)) != 0) {
        m_pictures->warn(placeOfTileset(tile),
                         "Godot cannot turn a tile by 60 or 120 degrees, so it stays upright");
    }
    m_tilesOverlap =
        m_tilesOverlap || origin != Vec2{} || size.x > grid.tileWidth || size.y > grid.tileHeight;

    const auto [source, column, row, alternative] = place;
    const std::string key =
        std::to_string(column) + ':' + std::to_string(row) + '/' + std::to_string(alternative);
    std::string lines = key + " = " + std::to_string(alternative) + '\n';
    for (const auto& [bit, name] : {std::pair{1, "/flip_h"}, {2, "/flip_v"}, {4, "/transpose"}}) {
        lines += (alternative & bit) != 0 ? key + name + " = true\n" : "";
    }
    return lines +
           (origin == Vec2{} ? "" : key + "/texture_origin = " + godotWholeVector(origin.x, origin.y) + '\n');
}

} // namespace tileweld
