#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/cells/CellDecoder.h"
#include "tileweld/formats/ldtk/LdtkReader.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <set>

namespace tileweld::io::ldtk {
namespace {

/// Reads the layers of one level.
class LevelReader {
public:
    explicit LevelReader(Loader& loader)
        : m_loader(loader), m_map(loader.result.map), m_project(*m_map.ldtkFile()->ldtk)
    {
    }

    /// First those of all layers, so that fields can refer to them.
    void numberEntities(const std::vector<Element>& instances)
    {
        std::map<std::string, int> uses;
        for (const Element& instance : instances) {
            for (const Element& entity : instance.array("entityInstances")) {
                ++uses[entity.words("iid")];
            }
        }
        for (const auto& [iid, count] : uses) {
            if (count == 1 && !iid.empty()) {
                m_entityIds[iid] = m_map.nextObjectId++;
            }
        }
    }

    Properties fieldsOf(const Element& owner, const PropertyType* type) const
    {
        Properties properties = readFields(owner, type, m_map.types());
        for (Property& property : properties) {
            for (Property& item : property.editMembers() != nullptr ? std::span(*property.editMembers())
                                                                    : std::span(&property, 1)) {
                if (const auto id = m_entityIds.find(item.text());
                    item.type() == "object" && id != m_entityIds.end()) {
                    item.value = ObjectValue{id->second};
                }
            }
        }
        return properties;
    }

    /// As a tile object, cropped and scaled.
    void readBackground(const Element& level)
    {
        const Element placement = level.child("__bgPos");
        if (!placement || level.words("bgRelPath").empty()) {
            return;
        }
        const std::vector<double> crop = listOf(placement, "cropRect", Pixels{});
        if (crop.size() != 4) {
            placement.fail("\"cropRect\" must have four numbers");
        }
        const auto rounded = [](double pixels, int least) {
            return std::max(least, static_cast<int>(std::lround(pixels)));
        };
        const ImageRect rect{rounded(crop[0], 0), rounded(crop[1], 0), rounded(crop[2], 1),
                             rounded(crop[3], 1)};
        const Vec2 scale = pairOf(placement, "scale");
        const Vec2 size{crop[2] * scale.x, crop[3] * scale.y};
        Image image{.path = m_loader.locate(level.member("bgRelPath"), FileKind::Image).path};
        m_loader.measure(image);
        const std::string name = "Background image";
        const MapObject picture{.id = m_map.nextObjectId++,
                                .shape = ObjectShape::Tile,
                                .position = pairOf(placement, "topLeftPx") + Vec2{0, size.y},
                                .size = size,
                                .gid = m_map.addTileset(onePictureTileset(name, image, rect))};
        m_map.layers.push_back({.id = m_map.nextLayerId++,
                                .name = name,
                                .locked = true,
                                .content = ObjectLayer{.objects = std::vector{Shared(picture)}}});
    }

    void readLayer(const Element& instance)
    {
        Layer layer{.id = m_map.nextLayerId++, .visible = instance.get("visible", Switch{}, true)};
        LdtkLayer own{.definition = definitionOf(instance),
                      .iid = instance.words("iid"),
                      .seed = valueOr(instance, "seed", Whole{}, 0),
                      .optionalGroups = listOf(instance, "optionalRules", uid),
                      .tilesetOverride = uidOf(instance, "overrideTilesetUid")};
        own.offset =
            axesOf(instance, "__pxTotalOffset", axesOf(instance, "pxOffset") + own.definition->offset) -
            own.definition->offset;
        if (own.tileset() == noUid) {
            own.tilesetOverride = uidOf(instance, "__tilesetDefUid");
        }
        if (own.kind() == LayerDefinition::Kind::Entities) {
            own.size = {instance.get("__cWid", gap, 0), instance.get("__cHei", gap, 0)};
            layer.content = readEntities(instance, own.definition->cellSize);
        } else {
            own.size = {static_cast<int>(instance.required("__cWid").as(length)),
                        static_cast<int>(instance.required("__cHei").as(length))};
            const int size = own.definition->cellSize;
            m_loader.reserveCells(instance, {.tileWidth = size, .tileHeight = size}, {}, own.size.x,
                                  own.size.y);
            if (own.kind() == LayerDefinition::Kind::IntGrid) {
                readValues(instance, own);
            }
            readTiles(instance, own);
        }
        layer.ldtk = std::move(own);
        m_map.layers.push_back(std::move(layer));
    }

private:
    /// Where the level says otherwise than the project, it counts, as it does for a game.
    Shared<LayerDefinition> definitionOf(const Element& instance)
    {
        const std::string name = instance.required("__identifier").as(Words{});
        const auto kind =
            static_cast<LayerDefinition::Kind>(instance.required("__type").as(Word{{layerKinds}}));
        const int wanted = uidOf(instance, "layerDefUid");
        const Shared<LayerDefinition>* found =
            findLdtkLayer(m_map, wanted) == nullptr ? m_project.findLayer(wanted) : nullptr;
        if (found == nullptr && wanted != noUid && !m_project.layers.empty()) {
            m_loader.warn(instance, "the project has no definition of layer " + inQuotes(name) +
                                        " any more; its content is kept, but no rules run on it");
        }
        Shared<LayerDefinition> definition =
            found != nullptr ? *found : LayerDefinition{.uid = wanted, .cellSize = m_project.defaultCellSize};
        const int size = kind == LayerDefinition::Kind::Entities
                             ? instance.get("__gridSize", length, definition->cellSize)
                             : static_cast<int>(instance.required("__gridSize").as(length));
        const double opacity = instance.get("__opacity", Decimal{}, definition->opacity);
        if (std::tie(name, kind, size, opacity) !=
            std::tie(definition->name, definition->kind, definition->cellSize, definition->opacity)) {
            LayerDefinition& stated = definition.edit();
            std::tie(stated.name, stated.kind, stated.cellSize, stated.opacity) =
                std::tie(name, kind, size, opacity);
        }
        return definition;
    }

    void readValues(const Element& instance, LdtkLayer& layer)
    {
        const auto [width, height] = layer.size;
        const std::string subject = "layer " + inQuotes(layer.definition->name);
        Gid last = 0;
        const auto note = [&](Gid number) {
            if (number == 0 || std::exchange(last, number) == number ||
                layer.definition->findValue(number) != nullptr) {
                return;
            }
            if (layer.definition->values.size() == limits::intGridValues ||
                number > static_cast<Gid>(Whole().most)) {
                instance.fail(subject + " has too many values, or too high a one; the limit is " +
                              std::to_string(limits::intGridValues));
            }
            layer.definition.edit().values.push_back({.number = static_cast<int>(number), .isMissing = true});
        };
        if (!instance.has("intGridCsv") && instance.has("intGrid")) {
            for (const Element& entry : instance.array("intGrid")) {
                const std::int64_t index =
                    entry.required("coordId").as(Whole{0, std::int64_t{width} * height - 1});
                const auto number = static_cast<Gid>(entry.required("v").as(Whole{0}) + 1);
                note(number);
                layer.values.set({static_cast<int>(index % width), static_cast<int>(index / width)}, number);
            }
            return;
        }
        const Element data = instance.required("intGridCsv");
        const auto take = [&](int row, std::span<const Gid> numbers) {
            m_loader.report(data, static_cast<double>(row) / layer.size.y);
            std::ranges::for_each(numbers, note);
            layer.values.setRow({0, row}, numbers);
        };
        if (const std::size_t lacking =
                decodeCells(data, CellEncoding::Csv, width, height, subject, take, true);
            lacking > 0) {
            m_loader.warn(data, subject + " lacks its last " + std::to_string(lacking) +
                                    " cells, which are taken as empty");
        }
    }

    /// `src` is what games draw, so it beats `t`.
    static int idOfTile(const Element& tile, const LdtkTileset* tileset)
    {
        const Vec2 source = pairOf(tile, "src");
        if (tileset != nullptr) {
            const Tileset& sheet = *tileset->tiles;
            const double step = sheet.tileWidth + sheet.spacing;
            const double column = std::floor((source.x - sheet.margin) / step);
            const double id = std::floor((source.y - sheet.margin) / step) * sheet.columns + column;
            if (column >= 0 && column < sheet.columns && id >= 0 && id < sheet.tileCount) {
                return static_cast<int>(id);
            }
        }
        return tile.get("t", Whole{0}, 0);
    }

    void readTiles(const Element& instance, LdtkLayer& layer)
    {
        const LdtkTileset* tileset = m_project.findTileset(layer.tileset());
        const int size = layer.definition->cellSize;
        TileStacks::Tiles tiles;
        for (const bool isByRule : {true, false}) {
            for (const Element& element : instance.array(isByRule ? "autoLayerTiles" : "gridTiles")) {
                m_loader.report(element);
                const Vec2 place = pairOf(element, "px");
                const Cell pixel{static_cast<int>(std::lround(place.x)),
                                 static_cast<int>(std::lround(place.y))};
                StackedTile tile{.cell = {std::clamp(pixel.x / size, 0, layer.size.x - 1),
                                          std::clamp(pixel.y / size, 0, layer.size.y - 1)},
                                 .id = idOfTile(element, tileset),
                                 .alpha = element.get("a", Decimal{}, 1.0),
                                 .flips = static_cast<std::uint8_t>(element.get("f", Whole{0, 3}, 0))};
                if (const std::vector<int> data =
                        isByRule ? listOf(element, "d", Whole{}) : std::vector<int>();
                    data.size() >= 2) {
                    tile.rule = data[0];
                    const Cell owner{data[1] % layer.size.x, data[1] / layer.size.x};
                    tile.cell = layer.cells().contains(owner) ? owner : tile.cell;
                }
                tile.shift = pixel - Cell{tile.cell.x * size, tile.cell.y * size};
                tiles.push_back(tile);
            }
        }
        if (!tiles.empty() && (tileset == nullptr || !tileset->hasPicture())) {
            m_loader.warn(instance, "the tiles of " + inQuotes(layer.definition->name) +
                                        " are not shown, because their tileset " +
                                        (tileset == nullptr ? "is not defined" : "has no image file"));
        }
        layer.tiles = TileStacks(std::move(tiles));
    }

    ObjectLayer readEntities(const Element& instance, double cellSize)
    {
        ObjectLayer layer{.drawsByIndex = true};
        for (const Element& entity : instance.array("entityInstances")) {
            const PropertyType* type = findType(m_map.types(), uidOf(entity, "defUid"));
            type = type != nullptr && type->entity
                       ? type
                       : findClass(m_map.types(), entity.words("__identifier"), "object");
            const std::string name = type != nullptr ? type->name : entity.words("__identifier");
            if (type == nullptr && m_map.types().front().id != noUid && m_undefined.insert(name).second) {
                m_loader.warn(entity, "the project has no definition of the entity " + inQuotes(name) +
                                          " any more; it is kept as it is");
            }
            const EntityDefinition fallback{.size = {cellSize, cellSize}};
            const EntityDefinition& definition = type != nullptr ? *type->entity : fallback;
            const auto known = m_entityIds.find(entity.words("iid"));
            MapObject object{.id = known != m_entityIds.end() ? known->second : m_map.nextObjectId++,
                             .name = name,
                             .className = name,
                             .size = {entity.get("width", Pixels{}, definition.size.x),
                                      entity.get("height", Pixels{}, definition.size.y)},
                             .properties = fieldsOf(entity, type),
                             .pivot = entity.has("__pivot") ? pairOf(entity, "__pivot") : definition.pivot};
            object.iid = known != m_entityIds.end() ? known->first : assumedIid(object.id) + m_map.levelIid;
            object.position =
                pairOf(entity, "px") - Vec2{object.pivot.x * object.size.x, object.pivot.y * object.size.y};
            if (const std::vector<std::string> tags = listOf(entity, "__tags", Words{});
                definition.tags.empty() && !tags.empty()) {
                const bool isTaken = findSetting(object.properties, setting::tags) != nullptr;
                object.properties.push_back(
                    {std::string(isTaken ? setting::entityTags : setting::tags), joinedByCommas(tags)});
            }
            layer.objects.edit().emplace_back(std::move(object));
        }
        return layer;
    }

    Loader& m_loader;
    Map& m_map;
    const LdtkProject& m_project;
    std::map<std::string, int> m_entityIds; ///< By iid.
    std::set<std::string> m_undefined;
};

} // namespace

void readLevelContent(const Element& level, Loader& loader)
{
    if (!level.child("layerInstances")) {
        level.fail("the level has no layers, and names no file that has them");
    }
    std::vector<Element> instances = level.array("layerInstances");
    if (instances.size() > limits::ldtkLayers) {
        level.fail("the level has too many layers; the limit is " + std::to_string(limits::ldtkLayers));
    }
    std::ranges::reverse(instances);
    Map& map = loader.result.map;
    map.className = levelClassName;
    map.backgroundColor = level.get("__bgColor", Color{}, std::string());
    LevelReader reader(loader);
    reader.numberEntities(instances);
    map.properties = reader.fieldsOf(level, findClass(map.types(), levelClassName, "map"));
    reader.readBackground(level);
    for (const Element& instance : instances) {
        reader.readLayer(instance);
    }
}

} // namespace tileweld::io::ldtk
