#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/ldtk/LdtkJson.h"
#include "tileweld/formats/ldtk/LdtkPrinter.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld::io::ldtk {
namespace {

/// Where the file has the entity.
Vec2 pivotPlaceOf(const MapObject& entity)
{
    return {std::round(entity.position.x + entity.pivot.x * entity.size.x),
            std::round(entity.position.y + entity.pivot.y * entity.size.y)};
}

Json tilesJson(const LdtkLayer& layer, const LdtkTileset* tileset)
{
    TileStacks::Tiles tiles = layer.tiles.all();
    sortForDrawing(tiles, *layer.definition);
    const int size = layer.definition->cellSize;
    const auto pair = [](int first, int second) {
        return '[' + std::to_string(first) + ',' + std::to_string(second) + ']';
    };
    static const Tileset undefined{.columns = 1};
    const Tileset& sheet = tileset != nullptr ? *tileset->tiles : undefined;
    Json list = Json::array();
    for (const StackedTile& tile : tiles) {
        const auto along = [&](int index) {
            return static_cast<int>(
                std::min<std::int64_t>(sheet.margin + std::int64_t{index} * (sheet.tileWidth + sheet.spacing),
                                       limits::coordinatePx));
        };
        const int cellId = tile.cell.y * layer.size.x + tile.cell.x;
        list.push_back(printedTile(
            R"({ "px": )" + pair(tile.cell.x * size + tile.shift.x, tile.cell.y * size + tile.shift.y) +
            R"(, "src": )" + pair(along(tile.id % sheet.columns), along(tile.id / sheet.columns)) +
            R"(, "f": )" + std::to_string(tile.flips) + R"(, "t": )" + std::to_string(tile.id) +
            R"(, "d": )" +
            (layer.definition->hasRules() ? pair(tile.rule, cellId) : '[' + std::to_string(cellId) + ']') +
            R"(, "a": )" + formatNumber(tile.alpha) + " }"));
    }
    return list;
}

Json valuesJson(const LdtkLayer& layer)
{
    std::vector<Gid> numbers;
    if (layer.kind() == LayerDefinition::Kind::IntGrid) {
        const auto width = static_cast<std::size_t>(layer.size.x);
        numbers.resize(width * static_cast<std::size_t>(layer.size.y));
        for (int y = 0; y < layer.size.y; ++y) {
            layer.values.readRow({0, y},
                                 std::span(numbers).subspan(width * static_cast<std::size_t>(y), width));
        }
    }
    return numbers;
}

/// How the level's picture is cropped and scaled to its size.
Json backgroundPlacement(const Element& source, const Map& map, Vec2 size)
{
    if (map.layers.empty() || map.layers.front().ldtk) {
        return nullptr;
    }
    const Image& image = map.tilesets.back().tileset->imageOf(0);
    if (image.width == 0 || image.height == 0) {
        return nullptr;
    }
    const std::string mode = source.words("bgPos");
    Vec2 scale{size.x / image.width, size.y / image.height};
    if (mode != "CoverDirty") {
        scale.x = scale.y = mode == "Contain" ? std::min(scale.x, scale.y)
                            : mode == "Cover" ? std::max(scale.x, scale.y)
                                              : 1;
    }
    const Vec2 shown{std::min(1.0 * image.width, size.x / scale.x),
                     std::min(1.0 * image.height, size.y / scale.y)};
    const Vec2 pivot = axesOf(source, "bgPivot", {0.5, 0.5});
    return {{"topLeftPx",
             {std::trunc(pivot.x * (size.x - shown.x * scale.x)),
              std::trunc(pivot.y * (size.y - shown.y * scale.y))}},
            {"scale", {scale.x, scale.y}},
            {"cropRect",
             {pivot.x * (image.width - shown.x), pivot.y * (image.height - shown.y), shown.x, shown.y}}};
}

/// As LDtk shows a level's colour in its world view.
int lightened(int rgb)
{
    int light = 0;
    for (const int shift : {16, 8, 0}) {
        const int channel = rgb >> shift & 255;
        light |= static_cast<int>(std::lround(channel + (255 - channel) * 0.45)) << shift;
    }
    return light;
}

} // namespace

ProjectJson::ProjectJson(const LdtkContent& content, const LdtkReader& source, std::filesystem::path folder)
    : m_file(*content.project), m_project(*m_file.ldtk), m_source(source), m_folder(std::move(folder))
{
    for (const WorldLevel& entry : source.project()->levels) {
        m_oldLevels.emplace(entry.iid, m_oldLevels.size());
    }
    std::unordered_map<std::string_view, const Map*> given;
    for (const Shared<Map>& map : content.levels) {
        given.emplace(map->levelIid, &*map);
    }
    for (const WorldLevel& entry : m_file.levels) {
        if (!given.contains(entry.iid)) {
            continue;
        }
        const Map* map = m_maps[entry.iid] = given.at(entry.iid);
        for (auto layer = map->layers.rbegin(); layer != map->layers.rend(); ++layer) {
            if (layer->ldtk && layer->as<ObjectLayer>() != nullptr) {
                for (const Shared<MapObject>& entity : *layer->as<ObjectLayer>()->objects) {
                    m_entitiesByIid.emplace(entity->iid, m_entities.size());
                    m_entitiesById.emplace(std::pair(map, entity->id), m_entities.size());
                    m_entities.push_back({&entry, &*layer, &*entity});
                }
            }
        }
    }
}

Element ProjectJson::sourceOf(const WorldLevel& entry) const
{
    const auto found = m_oldLevels.find(entry.iid);
    return found != m_oldLevels.end() ? m_source.entryOf(found->second) : Element();
}

const Map* ProjectJson::mapOf(const WorldLevel& entry) const
{
    const auto found = m_maps.find(entry.iid);
    return found != m_maps.end() ? found->second : nullptr;
}

bool ProjectJson::hasFlag(std::string_view flag) const
{
    return std::ranges::count(listOf(m_source.root(), "flags", Words{}), flag) > 0;
}

Json ProjectJson::reference(const std::string& spelled) const
{
    const std::filesystem::path own = m_file.path.parent_path();
    return spelled.empty() ? Json()
                           : Json(own == m_folder ? spelled : rebaseReference(spelled, own, m_folder));
}

Json ProjectJson::uidOrNull(int number)
{
    return number != noUid ? Json(number) : Json();
}

Json ProjectJson::colorJson(int rgb)
{
    std::string text = colorOfRgb(rgb);
    std::ranges::transform(text, text.begin(), [](char digit) {
        return digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
    });
    return text;
}

Json ProjectJson::sheetPart(const std::optional<SheetPart>& part)
{
    return part ? Json{{"tilesetUid", part->tileset},
                       {"x", part->rect.x},
                       {"y", part->rect.y},
                       {"w", part->rect.width},
                       {"h", part->rect.height}}
                : Json();
}

Json ProjectJson::header()
{
    return {{"fileType", "LDtk Project JSON"},
            {"app", "LDtk"},
            {"doc", "https://ldtk.io/json"},
            {"schema", "https://ldtk.io/files/JSON_SCHEMA.json"},
            {"appAuthor", "Sebastien 'deepnight' Benard"},
            {"appVersion", "1.5.3"},
            {"url", "https://ldtk.io"}};
}

Json ProjectJson::iidsOf(const EntityPlace& place, bool entityFirst) const
{
    Json iids{{"worldIid", m_project.worlds[place.level->world].iid},
              {"levelIid", place.level->iid},
              {"layerIid", place.layer->ldtk->iid},
              {"entityIid", place.entity->iid}};
    Json reversed;
    for (auto item = iids.rbegin(); item != iids.rend(); ++item) {
        reversed[item.key()] = item.value();
    }
    return entityFirst ? reversed : iids;
}

Json ProjectJson::tableOfContents() const
{
    Json contents = Json::array();
    const bool hasOldForm = hasFlag("ExportOldTableOfContentData");
    for (const PropertyType& type : m_file.types) {
        if (!type.entity || !type.entity->isInContents) {
            continue;
        }
        Json& entry = contents.emplace_back(
            Json{{"identifier", type.name}, {"instances", Json::array()}, {"instancesData", Json::array()}});
        for (const EntityPlace& place : m_entities) {
            if (place.entity->className != type.name) {
                continue;
            }
            Json fields = Json::object();
            for (const FieldDefinition& field : type.entity->fields) {
                if (field.isInContents) {
                    fields[field.name] = plainValue(
                        field, valueOfField(field, place.entity->properties, type), *mapOf(*place.level));
                }
            }
            const Vec2 at =
                pivotPlaceOf(*place.entity) +
                (m_project.worlds[place.level->world].isLinear() ? Vec2{-1, -1} : place.level->origin);
            entry["instancesData"].push_back({{"iids", iidsOf(place, false)},
                                              {"worldX", at.x},
                                              {"worldY", at.y},
                                              {"widPx", place.entity->size.x},
                                              {"heiPx", place.entity->size.y},
                                              {"fields", fields}});
            if (hasOldForm) {
                entry["instances"].push_back(iidsOf(place, false));
            }
        }
    }
    return contents;
}

Json ProjectJson::neighboursOf(const WorldLevel& entry) const
{
    Json overlapping = Json::array();
    Json touching = Json::array();
    const Bounds own = entry.area();
    for (const WorldLevel& other :
         m_project.worlds[entry.world].isLinear() ? std::span<const WorldLevel>() : m_file.levels) {
        const Bounds area = other.area();
        if (&other == &entry || other.world != entry.world || !area.touches(own)) {
            continue;
        }
        const std::string side = std::string(area.bottom <= own.top   ? "n"
                                             : area.top >= own.bottom ? "s"
                                                                      : "") +
                                 (area.right <= own.left   ? "w"
                                  : area.left >= own.right ? "e"
                                                           : "");
        const std::int64_t rise = std::int64_t{other.depth} - entry.depth;
        if (side.empty() && std::abs(rise) <= 1) {
            overlapping.push_back({{"levelIid", other.iid}, {"dir", rise == 0 ? "o" : rise > 0 ? ">" : "<"}});
        } else if (rise == 0) {
            touching.push_back({{"levelIid", other.iid}, {"dir", side}});
        }
    }
    overlapping.insert(overlapping.end(), touching.begin(), touching.end());
    return overlapping;
}

Json ProjectJson::level(const WorldLevel& entry) const
{
    const Element source = sourceOf(entry);
    const std::string identifier = identifierOf(entry, m_project);
    const Vec2 place = m_project.worlds[entry.world].isLinear() ? Vec2{-1, -1} : entry.origin;
    const Map* map = mapOf(entry);
    const PropertyType& type = *findClass(m_file.types, levelClassName, "map");
    const std::string own = map != nullptr ? map->backgroundColor : "";
    const int color = rgbOf(own.empty() ? m_project.defaultBackground : own);
    const int smartColor = map != nullptr ? colorFromFields(map->properties, type).value_or(color) : color;
    // LDtk would take back a name that it had given itself.
    const bool keepsAutoName =
        valueOr(source, "useAutoIdentifier", Switch{}, false) && source.words("identifier") == identifier;
    // clang-format off
    Json json{{"identifier", identifier}, {"iid", entry.iid}, {"uid", entry.uid}, {"worldX", place.x},
              {"worldY", place.y}, {"worldDepth", entry.depth}, {"pxWid", entry.size.x}, {"pxHei", entry.size.y},
              {"__bgColor", colorJson(color)},
              {"bgColor", color == rgbOf(m_project.defaultBackground) ? Json() : colorJson(color)},
              {"useAutoIdentifier", keepsAutoName}, {"bgRelPath", reference(source.words("bgRelPath"))},
              {"bgPos", nullptr}, {"bgPivotX", 0.5}, {"bgPivotY", 0.5},
              {"__smartColor", colorJson(lightened(smartColor))}, {"__bgPos", nullptr}, {"externalRelPath", nullptr},
              {"fieldInstances", Json::array()}, {"layerInstances", Json::array()},
              {"__neighbours", neighboursOf(entry)}};
    // clang-format on
    if (map != nullptr) {
        json["__bgPos"] = backgroundPlacement(source, *map, entry.size);
        json["fieldInstances"] = fieldInstances(map->properties, type, *map);
        for (auto layer = map->layers.rbegin(); layer != map->layers.rend() && layer->ldtk; ++layer) {
            json["layerInstances"].push_back(layerInstance(entry, *map, *layer));
        }
    }
    return json;
}

Json ProjectJson::layerInstance(const WorldLevel& entry, const Map& map, const Layer& layer) const
{
    const LdtkLayer& own = *layer.ldtk;
    const LayerDefinition& definition = *own.definition;
    const LdtkTileset* tileset = m_project.findTileset(own.tileset());
    // clang-format off
    Json json{{"__identifier", definition.name}, {"__type", wordOf(layerKinds, definition.kind)},
              {"__cWid", own.size.x}, {"__cHei", own.size.y}, {"__gridSize", definition.cellSize},
              {"__opacity", definition.opacity}, {"__pxTotalOffsetX", layer.offset.x},
              {"__pxTotalOffsetY", layer.offset.y}, {"__tilesetDefUid", uidOrNull(own.tileset())},
              {"__tilesetRelPath", reference(tileset != nullptr ? tileset->reference : "")}, {"iid", own.iid},
              {"levelId", entry.uid}, {"layerDefUid", definition.uid}, {"pxOffsetX", own.offset.x},
              {"pxOffsetY", own.offset.y}, {"visible", layer.visible}, {"optionalRules", own.optionalGroups},
              {"intGridCsv", nullptr}, {"autoLayerTiles", Json::array()}, {"seed", own.seed},
              {"overrideTilesetUid", uidOrNull(own.tilesetOverride)}, {"gridTiles", Json::array()},
              {"entityInstances", Json::array()}};
    // clang-format on
    json["intGridCsv"] = valuesJson(own);
    json[definition.hasRules() ? "autoLayerTiles" : "gridTiles"] = tilesJson(own, tileset);
    if (const auto* entities = layer.as<ObjectLayer>()) {
        for (const Shared<MapObject>& entity : *entities->objects) {
            json["entityInstances"].push_back(entityInstance(entry, map, layer, *entity));
        }
    }
    return json;
}

Json ProjectJson::entityInstance(const WorldLevel& entry, const Map& map, const Layer& layer,
                                 const MapObject& entity) const
{
    static const PropertyType undefined{.id = noUid, .entity = EntityDefinition()};
    const PropertyType* found = findClass(m_file.types, entity.className, "object");
    const PropertyType& type = found != nullptr ? *found : undefined;
    const Vec2 at = pivotPlaceOf(entity);
    const auto cellAlong = [&](double Vec2::* axis) {
        return static_cast<int>((at.*axis - (entity.pivot.*axis == 1 ? 1 : 0)) /
                                layer.ldtk->definition->cellSize);
    };
    // clang-format off
    Json json{{"__identifier", entity.className}, {"__grid", {cellAlong(&Vec2::x), cellAlong(&Vec2::y)}},
              {"__pivot", {entity.pivot.x, entity.pivot.y}}, {"__tags", type.entity->tags},
              {"__tile", sheetPart(pictureOfEntity(entity, type, m_file.types))},
              {"__smartColor", colorJson(colorFromFields(entity.properties, type).value_or(rgbOf(type.color)))},
              {"iid", entity.iid}, {"width", entity.size.x}, {"height", entity.size.y}, {"defUid", type.id},
              {"px", {at.x, at.y}}, {"fieldInstances", fieldInstances(entity.properties, type, map)}};
    // clang-format on
    if (!m_project.worlds[entry.world].isLinear()) {
        json["__worldX"] = at.x + entry.origin.x;
        json["__worldY"] = at.y + entry.origin.y;
    }
    return json;
}

} // namespace tileweld::io::ldtk
