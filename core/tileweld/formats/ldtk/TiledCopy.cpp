#include "tileweld/formats/ldtk/TiledCopy.h"

#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/collision/rules/Owner.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/files/Pictures.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

/// Sorts a layer's tiles into stages, so that each is drawn after those that it overlaps. Even stages are
/// tile layers. Odd ones are object layers, which keep an order of their own and take what no cell can hold.
class TileStages {
public:
    TileStages(Map& map, int tileSize) : m_map(map), m_tileSize(tileSize) {}

    void add(Gid gid, Vec2 topLeft, double opacity)
    {
        const Vec2 anchor{topLeft.x, topLeft.y + m_tileSize};
        const double cellSize = m_map.grid.tileWidth;
        const Cell cell{static_cast<int>(anchor.x / cellSize), static_cast<int>(anchor.y / cellSize) - 1};
        const bool fitsCell = opacity == 1 && m_map.grid.contains(cell) && m_map.grid.anchor(cell) == anchor;
        const int stage = claimStage(topLeft, fitsCell);
        if (stage % 2 == 0) {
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

    Map& m_map;
    double m_tileSize;
    /// For each tile-sized square, one more than the highest stage that covers some of it.
    TileGrid m_heights;
    std::map<int, Layer> m_stages;
};

/// With what the owner inherits, and without what only LDtk knows: nulls, enums and references to other
/// levels.
Properties plainProperties(std::span<const Owner::Source> sources)
{
    Properties properties;
    for (const Owner::Source& source : sources) {
        for (Property property : source.properties) {
            const bool isNull = property.as<ListValue>() == nullptr && !textOfFieldItem(property) &&
                                property.type() != "string";
            if (isNull || std::ranges::count(properties, property.name, &Property::name) > 0) {
                continue;
            }
            for (Property& item : property.editMembers() != nullptr ? std::span(*property.editMembers())
                                                                    : std::span(&property, 1)) {
                item.customType.clear();
                item.value = item.as<OpaqueValue>() != nullptr ? item.text() : item.value;
            }
            properties.push_back(std::move(property));
        }
    }
    std::ranges::stable_sort(properties, {}, &Property::name);
    return properties;
}

class LevelCopier {
public:
    explicit LevelCopier(const Map& level) : m_level(level), m_copy(level)
    {
        m_copy.layers.clear();
        m_copy.tilesets.clear();
        m_copy.className.clear();
        m_copy.levelIid.clear();
        m_copy.nextLayerId = 1;
        std::erase_if(m_copy.projectFiles,
                      [](const Shared<ProjectFile>& file) { return file->ldtk.has_value(); });
    }

    Map copy()
    {
        copyProperties();
        for (const Layer& layer : m_level.layers) {
            if (const auto* objects = layer.as<ObjectLayer>()) {
                add(layer, copyObjects(layer, *objects));
                continue;
            }
            std::vector<Layer> drawn = copyTiles(*layer.ldtk);
            if (const Layer* values = valuePartOf(layer)) {
                Layer group = copyValues(layer, *values);
                // LDtk shows the values' colours only where no rules draw tiles for them.
                group.visible = drawn.empty();
                add(layer, std::move(group));
            } else if (drawn.empty()) {
                drawn.emplace_back();
            }
            if (!drawn.empty()) {
                add(layer, gathered(std::move(drawn), tilePartModel(layer, m_level)));
            }
        }
        return std::move(m_copy);
    }

private:
    struct Sheet {
        Gid firstGid = 0;
        Tileset tileset;           ///< Cut as Tiled does, which leaves out a partial column or row.
        std::map<int, Gid> strays; ///< The tiles of those, by LDtk's id.
    };

    void copyProperties()
    {
        const ProjectFile& file = *m_level.ldtkFile();
        Properties identity;
        if (!isAssumedIid(m_level.levelIid)) {
            identity.push_back({"iid", m_level.levelIid});
        }
        if (const WorldLevel* entry = findLevel(file, m_level.levelIid);
            entry != nullptr && !file.ldtk->worlds[entry->world].isLinear()) {
            identity.push_back({"worldX", static_cast<std::int64_t>(entry->origin.x)});
            identity.push_back({"worldY", static_cast<std::int64_t>(entry->origin.y)});
            identity.push_back({"worldDepth", std::int64_t{entry->depth}});
        }
        m_copy.properties = plainProperties(std::vector<Owner::Source>{
            {m_level.properties}, {findClass(file.types, levelClassName, "map")->members}, {identity}});
    }

    void add(const Layer& source, Layer layer)
    {
        layer.visible = layer.visible && source.visible;
        layer.opacity = source.opacity;
        layer.offset = source.offset;
        layer.parallax = source.parallax;
        layer.id = m_copy.nextLayerId++;
        for (Layer& member : layer.as<GroupLayer>() != nullptr ? std::span(layer.as<GroupLayer>()->layers)
                                                               : std::span<Layer>()) {
            member.id = m_copy.nextLayerId++;
        }
        m_copy.layers.push_back(std::move(layer));
    }

    /// One layer, or a group if the tiles need several.
    static Layer gathered(std::vector<Layer> layers, Layer model)
    {
        if (layers.size() == 1) {
            model.content = std::move(layers.front().content);
            return model;
        }
        for (std::size_t index = 0; index < layers.size(); ++index) {
            layers[index].name = model.name + ' ' + std::to_string(index + 1);
            if (const Property* cell = findSetting(model.properties, setting::cell)) {
                layers[index].properties = {*cell};
            }
        }
        removeSetting(model.properties, setting::cell);
        model.content = GroupLayer{std::move(layers)};
        return model;
    }

    Layer copyObjects(const Layer& source, ObjectLayer objects)
    {
        for (Shared<MapObject>& shared : objects.objects.edit()) {
            MapObject& object = shared.edit();
            if (object.gid != 0) {
                object.gid = m_copy.addTileset(*m_level.tileOf(object.gid).tileset);
                continue;
            }
            const Owner owner = Owner::ofObject(m_level, object);
            object.properties = plainProperties(std::span(owner.sources).first(owner.directSourceCount));
            object.iid.clear();
            object.pivot = {};
        }
        return {.name = source.name,
                .locked = source.locked,
                .properties = source.properties,
                .content = std::move(objects)};
    }

    Layer copyValues(const Layer& source, Layer group)
    {
        const LayerDefinition& definition = *source.ldtk->definition;
        Tileset swatches = swatchesOf(definition);
        for (auto& [id, tile] : swatches.tiles) {
            tile.image.embeddedData =
                plainSquarePng(swatches.tileWidth, colorOfRgb(rgbOf(definition.values[id].color)));
        }
        Gid gid = definition.values.empty() ? 0 : m_copy.addTileset(std::move(swatches));
        for (Layer& value : group.as<GroupLayer>()->layers) {
            if (auto* tiles = value.as<TileLayer>()) {
                TileGrid(tiles->cells).forEachTile([&](Cell cell, Gid) { tiles->cells.set(cell, gid); });
            } else {
                for (Shared<MapObject>& object : value.as<ObjectLayer>()->objects.edit()) {
                    object.edit().id = m_copy.nextObjectId++;
                    object.edit().gid = gid;
                }
            }
            ++gid;
        }
        return group;
    }

    /// The id that Tiled gives the tile, if its way of cutting the sheet has one there.
    static std::optional<int> tiledIdOf(int id, const Tileset& ldtk, const Tileset& tiled)
    {
        const std::int64_t moved = std::int64_t{id / ldtk.columns} * tiled.columns + id % ldtk.columns;
        return id % ldtk.columns < tiled.columns && moved < tiled.tileCount
                   ? std::optional(static_cast<int>(moved))
                   : std::nullopt;
    }

    Sheet& sheetOf(const LdtkTileset& source)
    {
        const auto [entry, isNew] = m_sheets.try_emplace(source.uid, Sheet{.tileset = *source.tiles});
        if (Tileset& tileset = entry->second.tileset; isNew) {
            const auto along = [&](int length) {
                return tilesAlong(length, tileset.tileWidth, tileset.margin, tileset.spacing);
            };
            tileset.image.width = source.pictureSize.x;
            tileset.image.height = source.pictureSize.y;
            tileset.columns = along(source.pictureSize.x);
            tileset.tileCount = static_cast<int>(
                std::min<std::int64_t>(std::int64_t{along(source.pictureSize.y)} * tileset.columns,
                                       std::numeric_limits<int>::max()));
            for (const auto& [id, tile] : std::exchange(tileset.tiles, {})) {
                if (const std::optional<int> moved = tiledIdOf(id, *source.tiles, tileset)) {
                    tileset.tiles[*moved] = tile;
                }
            }
            entry->second.firstGid = m_copy.addTileset(tileset);
        }
        return entry->second;
    }

    Gid gidInCopy(Sheet& sheet, const Tileset& source, int id)
    {
        if (const std::optional<int> moved = tiledIdOf(id, source, sheet.tileset)) {
            return sheet.firstGid + static_cast<Gid>(*moved);
        }
        Gid& stray = sheet.strays[id];
        if (stray == 0) {
            const ImageRect rect = source.imageRectOf(id);
            Tileset own = onePictureTileset(source.name + " at " + std::to_string(rect.x) + ',' +
                                                std::to_string(rect.y),
                                            sheet.tileset.image, rect);
            if (const Tile* tile = source.findTile(id)) {
                own.tiles[0].shapes = tile->shapes;
                own.tiles[0].properties = tile->properties;
            }
            stray = m_copy.addTileset(std::move(own));
        }
        return stray;
    }

    std::vector<Layer> copyTiles(const LdtkLayer& layer)
    {
        if (layer.parts.firstTileGid == 0) {
            return {};
        }
        const LdtkTileset& source = *tilesetOf(m_level, layer);
        Sheet& sheet = sheetOf(source);
        TileStacks::Tiles tiles = layer.tiles.all();
        sortForDrawing(tiles, *layer.definition);
        TileStages stages(m_copy, sheet.tileset.tileWidth);
        for (const StackedTile& tile : tiles) {
            if (const Gid gid = gidOf(tile, layer, *source.tiles); gid != 0) {
                stages.add(gidInCopy(sheet, *source.tiles, tile.id) | (gid & gidFlags),
                           topLeftOf(tile, *layer.definition, sheet.tileset.tileWidth), tile.alpha);
            }
        }
        return stages.takeLayers();
    }

    const Map& m_level;
    Map m_copy;
    std::map<int, Sheet> m_sheets; ///< By uid.
};

} // namespace

Map asTiledMap(const Map& level)
{
    Map copy = level.ldtkFile() != nullptr && !level.levelIid.empty() ? LevelCopier(level).copy() : level;
    for (Shared<Map>& other : copy.levels) {
        other = asTiledMap(*other);
    }
    return copy;
}

} // namespace tileweld
