#include "tileweld/collision/ldtk/Parts.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <numeric>
#include <unordered_map>

namespace tileweld {
namespace {

using LdtkKind = LayerDefinition::Kind;

// A part's number within its layer's ids. The group of values has 0, and they follow it.
constexpr int firstBandPart = limits::intGridValues + 1;
constexpr int mostBands = 32;
constexpr int firstHeightPart = firstBandPart + mostBands;
constexpr int mostHeights = 16;

int idOfPart(const Layer& layer, int part)
{
    return -(layer.id * LayerParts::idsPerLayer + part);
}

/// A grid that every layer's cells lie on, unless that would be very fine. Larger cells span several.
Grid sharedGridOf(const Map& map)
{
    constexpr int finestSharedSize = 4;
    const ProjectFile& file = *map.ldtkFile();
    const WorldLevel* level = findLevel(file, map.levelIid);
    if (level == nullptr) {
        return map.grid;
    }
    Vec2 extent = level->size;
    int shared = 0;
    int smallest = limits::coordinatePx;
    for (const Layer& layer : map.layers) {
        if (layer.ldtk && layer.ldtk->kind() != LdtkKind::Entities) {
            const int size = layer.ldtk->definition->cellSize;
            shared = std::gcd(shared, size);
            smallest = std::min(smallest, size);
            extent = {std::max(extent.x, 1.0 * size * layer.ldtk->size.x),
                      std::max(extent.y, 1.0 * size * layer.ldtk->size.y)};
        }
    }
    const std::string place = "level " + inQuotes(map.level);
    if (std::max(extent.x, extent.y) > limits::coordinatePx) {
        throw Error({map.path, place, "the level is too large; " + coordinateLimitText()});
    }
    const int size = shared == 0                  ? file.ldtk->defaultCellSize
                     : shared >= finestSharedSize ? shared
                                                  : smallest;
    const Grid grid{.width = static_cast<int>(std::ceil(extent.x / size)),
                    .height = static_cast<int>(std::ceil(extent.y / size)),
                    .tileWidth = size,
                    .tileHeight = size};
    if (shared != 0 &&
        1.0 * grid.width * grid.height * static_cast<double>(map.layers.size()) > limits::storedCells) {
        throw Error({map.path, place,
                     "the level has too many cells over all layers; the limit is " +
                         std::to_string(limits::storedCells)});
    }
    return grid;
}

/// The same layer of the other version, or null.
const Layer* counterpartIn(const Map* earlier, const Layer& layer)
{
    const Layer* found = earlier != nullptr ? earlier->findLayer(layer.id) : nullptr;
    return found != nullptr && found->ldtk ? found : nullptr;
}

bool hasSameSwatches(const LayerDefinition& first, const LayerDefinition& second)
{
    return &first == &second || std::tie(first.name, first.cellSize, first.values) ==
                                    std::tie(second.name, second.cellSize, second.values);
}

/// The project's, the swatches of each layer, and last the level's background picture.
void updateTilesets(Map& map, const Map* earlier)
{
    Map numbering{.path = map.path};
    std::map<int, Gid> firstGids;
    for (const LdtkTileset& tileset : map.ldtkFile()->ldtk->tilesets) {
        firstGids.emplace(tileset.uid, tileset.hasPicture() ? numbering.addTileset(tileset.tiles) : 0);
    }
    const Map& holder = earlier != nullptr ? *earlier : map;
    for (Layer& layer : map.layers) {
        if (!layer.ldtk) {
            continue;
        }
        const LayerDefinition& definition = *layer.ldtk->definition;
        const Layer* old = counterpartIn(earlier, layer);
        layer.ldtk->parts.firstTileGid = firstGids[layer.ldtk->tileset()];
        layer.ldtk->parts.firstValueGid =
            definition.values.empty() ? 0
            : old != nullptr && hasSameSwatches(*old->ldtk->definition, definition)
                ? numbering.addTileset(
                      earlier->tilesets[earlier->tileOf(old->ldtk->parts.firstValueGid).tilesetIndex].tileset)
                : numbering.addTileset(swatchesOf(definition));
    }
    if (!map.layers.empty() && !map.layers.front().ldtk) {
        const Gid gid = numbering.addTileset(holder.tilesets.back().tileset);
        map.changeObjectsIf([gid](const MapObject& object) { return object.gid != 0 && object.gid != gid; },
                            [gid](MapObject& object) { object.gid = gid; });
    }
    map.tilesets = std::move(numbering.tilesets);
}

/// Rewrites some cells of one layer's parts, and of what the tools see of it.
class PartWriter {
public:
    PartWriter(const Map& map, Layer& layer)
        : m_map(map), m_layer(layer), m_ldtk(*layer.ldtk), m_definition(*m_ldtk.definition),
          m_tileset(m_ldtk.parts.firstTileGid != 0 ? &*tilesetOf(map, m_ldtk)->tiles : nullptr),
          m_span(m_definition.cellSize / map.grid.tileWidth)
    {
    }

    void startAfresh()
    {
        m_layer.content = TileLayer();
        m_ldtk.parts.layers.clear();
        if (m_ldtk.kind() == LdtkKind::IntGrid) {
            m_ldtk.parts.layers.push_back(emptyValueGroup());
        }
        if (m_ldtk.kind() != LdtkKind::IntGrid || m_tileset != nullptr) {
            partNumbered(firstHeightPart, TileLayer());
        }
    }

    /// `old` are the values that the parts have now.
    void writeValues(const TileGrid& old)
    {
        std::unordered_map<Gid, std::size_t> indices;
        for (const IntGridValue& value : m_definition.values) {
            indices.emplace(value.number, indices.size());
        }
        for (const CellRect& area : m_ldtk.values.differences(old)) {
            std::array<Gid, chunkSize> were{};
            std::array<Gid, chunkSize> are{};
            const auto width = static_cast<std::size_t>(area.width());
            for (int y = area.top; y < area.bottom; ++y) {
                old.readRow({area.left, y}, {were.data(), width});
                m_ldtk.values.readRow({area.left, y}, {are.data(), width});
                for (int x = 0; x < area.width(); ++x) {
                    const auto was = indices.find(were[x]);
                    const auto is = indices.find(are[x]);
                    if (was != is && was != indices.end()) {
                        setValue(was->second, {area.left + x, y}, false);
                    }
                    if (was != is && is != indices.end()) {
                        setValue(is->second, {area.left + x, y}, true);
                    }
                    are[x] =
                        is != indices.end() ? m_ldtk.parts.firstValueGid + static_cast<Gid>(is->second) : 0;
                }
                m_layer.as<TileLayer>()->cells.setRow({area.left, y}, {are.data(), width});
            }
        }
    }

    void writeTiles(const TileStacks& old)
    {
        for (const CellRect& area :
             m_tileset != nullptr ? m_ldtk.tiles.differences(old) : std::vector<CellRect>()) {
            placeTiles(old.tilesIn(area), false);
            placeTiles(m_ldtk.tiles.tilesIn(area), true);
        }
    }

    /// Objects are kept in the order of their cells, which their ids follow.
    void finish()
    {
        for (auto& [id, change] : m_objectChanges) {
            std::vector<Layer>& parts = m_ldtk.parts.layers;
            std::vector<Layer>& siblings =
                id > idOfPart(m_layer, firstBandPart) ? parts.front().as<GroupLayer>()->layers : parts;
            auto& objects = std::ranges::find(siblings, id, &Layer::id)->as<ObjectLayer>()->objects.edit();
            const auto comesFirst = [](const Shared<MapObject>& one, const Shared<MapObject>& other) {
                return one->id > other->id;
            };
            for (const int gone : change.removed) {
                const auto [first, end] = std::ranges::equal_range(
                    objects, gone, std::greater(), [](const auto& object) { return object->id; });
                objects.erase(first, end);
            }
            std::ranges::stable_sort(change.added, comesFirst);
            const auto middle = objects.insert(objects.end(), change.added.begin(), change.added.end());
            std::inplace_merge(objects.begin(), middle, objects.end(), comesFirst);
        }
    }

private:
    struct ObjectChange {
        std::vector<int> removed;
        std::vector<Shared<MapObject>> added;
    };

    bool valuesFitCells() const
    {
        return m_definition.cellSize % m_map.grid.tileWidth == 0 &&
               (m_definition.values.empty() ||
                m_map.tileOf(m_ldtk.parts.firstValueGid).tileset->tileWidth == m_definition.cellSize);
    }

    Layer emptyValueGroup() const
    {
        GroupLayer group;
        for (const IntGridValue& value : m_definition.values) {
            Layer& part = group.layers.emplace_back(Layer{
                .id = idOfPart(m_layer, static_cast<int>(group.layers.size()) + 1), .name = value.title()});
            setSetting(part.properties, setting::intGridValue, std::int64_t{value.number});
            if (const auto named = std::ranges::find(m_definition.valueGroups, value.group, &ValueGroup::uid);
                named != m_definition.valueGroups.end() && !named->name.empty()) {
                setSetting(part.properties, setting::intGridGroup, named->name);
            }
            if (!valuesFitCells()) {
                part.content = ObjectLayer{.color = value.color};
            } else if (m_span > 1) {
                setSetting(part.properties, setting::cell, "0,0," + std::to_string(m_definition.cellSize));
            }
        }
        // On the group, so that one switch on the layer's name turns off all its values.
        Layer part{.id = idOfPart(m_layer, 0),
                   .name = m_layer.name,
                   .properties = m_layer.properties,
                   .content = std::move(group)};
        setCollides(part.properties, settingsOf(part.properties).collides.value_or(true));
        return part;
    }

    /// It is made when first needed.
    Layer& partNumbered(int number, decltype(Layer::content) empty)
    {
        std::vector<Layer>& parts = m_ldtk.parts.layers;
        const int id = idOfPart(m_layer, number);
        const auto place = std::ranges::lower_bound(parts, id, std::greater(), &Layer::id);
        if (place != parts.end() && place->id == id) {
            return *place;
        }
        Layer part = tilePartModel(m_layer, m_map);
        part.id = id;
        part.content = std::move(empty);
        return *parts.insert(place, std::move(part));
    }

    void setObject(int partId, Cell cell, bool isThere, MapObject object)
    {
        object.id = -1 - (cell.y * m_ldtk.size.x + cell.x);
        object.shape = ObjectShape::Tile;
        ObjectChange& change = m_objectChanges[partId];
        if (isThere) {
            change.added.emplace_back(std::move(object));
        } else {
            change.removed.push_back(object.id);
        }
    }

    /// A cell that spans several of the map's stands in the bottom-left one.
    void setValue(std::size_t index, Cell cell, bool isThere)
    {
        Layer& part = m_ldtk.parts.layers.front().as<GroupLayer>()->layers[index];
        const Gid gid = m_ldtk.parts.firstValueGid + static_cast<Gid>(index);
        if (auto* tiles = part.as<TileLayer>()) {
            tiles->cells.set({cell.x * m_span, (cell.y + 1) * m_span - 1}, isThere ? gid : 0);
        } else {
            const double size = m_definition.cellSize;
            setObject(part.id, cell, isThere,
                      {.position = {cell.x * size, (cell.y + 1) * size}, .size = {size, size}, .gid = gid});
        }
    }

    /// Adds them, or takes them away.
    void placeTiles(const TileStacks::Tiles& tiles, bool isThere)
    {
        const Grid& grid = m_map.grid;
        const double size = m_tileset->tileWidth;
        int height = 0;
        for (std::size_t index = 0; index < tiles.size(); ++index) {
            const StackedTile& tile = tiles[index];
            height = index > 0 && tiles[index - 1].cell == tile.cell ? height : 0;
            const Gid gid = gidOf(tile, m_ldtk, *m_tileset);
            if (m_ldtk.kind() == LdtkKind::Tiles) {
                m_layer.as<TileLayer>()->cells.set(tile.cell, isThere ? gid : 0);
            }
            const Vec2 anchor = topLeftOf(tile, m_definition, m_tileset->tileWidth) + Vec2{0, size};
            // Only a tile that keeps to its own cell can be sure that no other cell's takes its place.
            const bool keepsPlace =
                anchor == topLeftOf({.cell = tile.cell}, m_definition, m_tileset->tileWidth) + Vec2{0, size};
            const Cell cell{static_cast<int>(anchor.x / grid.tileWidth),
                            static_cast<int>(anchor.y / grid.tileHeight) - 1};
            if (gid != 0 && keepsPlace && tile.alpha == 1 && height < mostHeights && grid.contains(cell) &&
                grid.anchor(cell) == anchor) {
                partNumbered(firstHeightPart + height++, TileLayer())
                    .as<TileLayer>()
                    ->cells.set(cell, isThere ? gid : 0);
            } else if (gid != 0) {
                // In bands, so that a stroke copies only a share of a large level's objects.
                const int bands = std::min(m_ldtk.size.y / (2 * chunkSize) + 1, mostBands);
                const auto band = static_cast<int>(std::int64_t{tile.cell.y} * bands / m_ldtk.size.y);
                setObject(partNumbered(firstBandPart + band, ObjectLayer()).id, tile.cell, isThere,
                          {.position = anchor, .size = {size, size}, .gid = gid});
            }
        }
    }

    const Map& m_map;
    Layer& m_layer;
    LdtkLayer& m_ldtk;
    const LayerDefinition& m_definition;
    const Tileset* m_tileset;
    int m_span;                                  ///< The map's cells along one of the layer's.
    std::map<int, ObjectChange> m_objectChanges; ///< By part.
};

/// Whether the same values and tiles would give the same parts.
bool hasSameFrame(const Map& map, const Layer& layer, const Map& earlier, const Layer& old)
{
    const auto frameOf = [](const Map& of, const LdtkLayer& ldtk) {
        const LayerDefinition& definition = *ldtk.definition;
        const Tileset* tileset = of.tileOf(ldtk.parts.firstTileGid).tileset;
        return std::tuple(
            std::tie(of.grid, ldtk.size, ldtk.parts.firstTileGid, ldtk.parts.firstValueGid, definition.kind,
                     definition.tilePivot, definition.valueGroups, definition.properties),
            tileset != nullptr ? std::pair(tileset->tileWidth, tileset->tileCount) : std::pair(0, 0));
    };
    return frameOf(map, *layer.ldtk) == frameOf(earlier, *old.ldtk) &&
           hasSameSwatches(*layer.ldtk->definition, *old.ldtk->definition);
}

} // namespace

void updateLdtkLevel(Map& map, const Map* earlier)
{
    if (const WorldLevel* level = findLevel(*map.ldtkFile(), map.levelIid)) {
        map.level = level->level;
    }
    map.grid = sharedGridOf(map);
    updateTilesets(map, earlier);
    for (Layer& layer : map.layers) {
        if (!layer.ldtk) {
            continue;
        }
        const LayerDefinition& definition = *layer.ldtk->definition;
        layer.name = definition.name;
        layer.opacity = definition.opacity;
        layer.offset = definition.offset + layer.ldtk->offset;
        layer.parallax = Vec2{1, 1} - definition.parallax;
        layer.properties = definition.properties;
        if (definition.kind == LdtkKind::Entities) {
            continue;
        }
        static const LdtkLayer empty;
        const Layer* old = counterpartIn(earlier, layer);
        const bool continues = old != nullptr && hasSameFrame(map, layer, *earlier, *old);
        PartWriter writer(map, layer);
        if (continues) {
            layer.content = old->content;
            layer.ldtk->parts = old->ldtk->parts;
        } else {
            writer.startAfresh();
        }
        writer.writeValues(continues ? old->ldtk->values : empty.values);
        writer.writeTiles(continues ? old->ldtk->tiles : empty.tiles);
        writer.finish();
    }
}

const Layer* valuePartOf(const Layer& layer)
{
    return layer.ldtk && layer.ldtk->kind() == LdtkKind::IntGrid ? &layer.ldtk->parts.layers.front()
                                                                 : nullptr;
}

bool isPartOf(int partId, const Layer& layer)
{
    return layer.ldtk && -partId / LayerParts::idsPerLayer == layer.id;
}

std::optional<std::size_t> valueOfPart(int partId)
{
    const int number = -partId % LayerParts::idsPerLayer;
    return number > 0 && number < firstBandPart ? std::optional<std::size_t>(number - 1) : std::nullopt;
}

Cell ldtkCellOf(const Map& map, const Layer& layer, Cell cell, const MapObject* object)
{
    if (object != nullptr) {
        return {(-1 - object->id) % layer.ldtk->size.x, (-1 - object->id) / layer.ldtk->size.x};
    }
    return map.gridOf(layer).cellAt(map.grid.anchor(cell) + Vec2{0.5, -0.5});
}

Tileset swatchesOf(const LayerDefinition& layer)
{
    constexpr int largestSwatch = 512;
    const int size = std::min(layer.cellSize, largestSwatch);
    Tileset swatches{.name = layer.name + " values", .tileWidth = size, .tileHeight = size};
    for (const IntGridValue& value : layer.values) {
        // A PPM picture, which needs no encoder.
        std::string picture = "P6 " + std::to_string(size) + ' ' + std::to_string(size) + " 255\n";
        const int rgb = rgbOf(value.color);
        for (int pixel = 0; pixel < size * size; ++pixel) {
            picture += {static_cast<char>(rgb >> 16), static_cast<char>(rgb >> 8), static_cast<char>(rgb)};
        }
        Tile& tile = swatches.tiles[swatches.tileCount++] = value.tile;
        tile.className = value.title();
        tile.image = {.embeddedData = std::move(picture), .width = size, .height = size};
    }
    return swatches;
}

Layer tilePartModel(const Layer& layer, const Map& map)
{
    const LayerDefinition& definition = *layer.ldtk->definition;
    // What is said of an IntGrid layer is about its values.
    Layer part = definition.kind == LdtkKind::IntGrid
                     ? Layer{.name = layer.name + " tiles"}
                     : Layer{.name = layer.name, .properties = layer.properties};
    const LdtkTileset* tileset = tilesetOf(map, *layer.ldtk);
    const int tileSize =
        tileset != nullptr && tileset->hasPicture() ? tileset->tiles->tileWidth : definition.cellSize;
    if (tileSize != definition.cellSize || tileSize != map.grid.tileWidth) {
        const Vec2 corner = Vec2() - topLeftOf({}, definition, tileSize);
        setSetting(part.properties, setting::cell,
                   formatNumber(corner.x) + ',' + formatNumber(corner.y) + ',' +
                       std::to_string(definition.cellSize));
    }
    return part;
}

} // namespace tileweld
