#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/cells/CellDecoder.h"
#include "tileweld/formats/files/Pictures.h"
#include "tileweld/formats/ldtk/LdtkImport.h"

namespace tileweld::io {
namespace {

struct IntGridValue {
    std::string name;
    std::string group;
    std::string color = "#808080";
    TileGrid cells; ///< In the LDtk layer's own grid; 1 where it has this value.
};

std::map<Gid, IntGridValue> readIntGridValues(const Element& instance, const Element& definition,
                                              Loader& loader)
{
    const Grid& grid = loader.result.map.grid;
    std::map<Gid, IntGridValue> values;
    const auto valueOf = [&](Gid number) -> IntGridValue& {
        const auto [entry, isNew] = values.try_emplace(number);
        if (isNew) {
            loader.reserveCells(instance, grid, {}, grid.width, grid.height);
            entry->second.name = std::to_string(number);
        }
        return entry->second;
    };
    Gid position = 0;
    for (const Element& element : definition.array("intGridValues")) {
        // Before LDtk 0.8 a value was its position in the list.
        IntGridValue& value = valueOf(element.get("value", Whole{1}, ++position));
        value.name = element.get("identifier", WordsOr{{}, value.name}, value.name);
        for (const Element& group : definition.array("intGridValuesGroups")) {
            if (group.get("uid", Whole{}, -1) == element.get("groupUid", Whole{}, 0)) {
                value.group = group.words("identifier");
            }
        }
        value.color = element.get("color", Color{}, value.color);
    }
    const int width = instance.get("__cWid", ldtkSize, 0);
    const int height = instance.get("__cHei", ldtkSize, 0);
    if (!instance.has("intGridCsv") && instance.has("intGrid")) {
        for (const Element& entry : instance.array("intGrid")) {
            const std::int64_t index =
                entry.required("coordId").as(Whole{0, std::int64_t{width} * height - 1});
            const Cell cell{static_cast<int>(index % width), static_cast<int>(index / width)};
            valueOf(static_cast<Gid>(entry.required("v").as(Whole{0}) + 1)).cells.set(cell, 1);
        }
        return values;
    }
    const Element data = instance.required("intGridCsv");
    const size_t lacking = decodeCells(
        data, CellEncoding::Csv, width, height, "layer " + inQuotes(instance.words("__identifier")),
        [&](int row, std::span<const Gid> numbers) {
            loader.report(data, static_cast<double>(row) / height);
            for (int column = 0; column < width; ++column) {
                if (const Gid number = numbers[static_cast<size_t>(column)]; number != 0) {
                    valueOf(number).cells.set({column, row}, 1);
                }
            }
        },
        true);
    if (lacking > 0) {
        loader.warn(data, "layer " + inQuotes(instance.words("__identifier")) + " lacks its last " +
                              std::to_string(lacking) + " cells, which are taken as empty");
    }
    return values;
}

/// Each LDtk cell becomes a tile that spans `span` by `span` of the map's cells, standing in the bottom-left
/// one.
TileLayer intGridAsTiles(const TileGrid& cells, int span, Gid gid)
{
    TileLayer layer;
    cells.forEachTile(
        [&](Cell cell, Gid /*set*/) { layer.cells.set({cell.x * span, (cell.y + 1) * span - 1}, gid); });
    return layer;
}

/// For a grid that does not lie on the map's.
ObjectLayer intGridAsRectangles(const IntGridValue& value, double size, Map& map)
{
    ObjectLayer layer{.color = value.color};
    value.cells.forEachTile([&](Cell cell, Gid /*set*/) {
        layer.objects.edit().emplace_back(MapObject{
            .id = map.nextObjectId++, .position = {cell.x * size, cell.y * size}, .size = {size, size}});
    });
    return layer;
}

} // namespace

Layer importIntGrid(const Element& instance, const Element& definition, Loader& loader)
{
    Map& map = loader.result.map;
    const std::map<Gid, IntGridValue> values = readIntGridValues(instance, definition, loader);
    const int size = instance.get("__gridSize", ldtkSize, 0);
    const int span = size / map.grid.tileWidth;
    constexpr int largestSwatch = 512;
    const bool usesTiles = size % map.grid.tileWidth == 0 && size <= largestSwatch && !values.empty();

    Gid gid = 0;
    if (usesTiles) {
        Tileset swatches{
            .name = instance.words("__identifier") + " values", .tileWidth = size, .tileHeight = size};
        for (const auto& [number, value] : values) {
            Tile& tile = swatches.tiles[swatches.tileCount++] = {
                .className = value.name,
                .image = {.embeddedData = plainSquarePng(size, value.color), .width = size, .height = size}};
            // Without a shape, a solid tile fills one cell only.
            if (span > 1) {
                tile.shapes.push_back({.id = 1, .size = Vec2{1, 1} * size});
            }
        }
        gid = map.addTileset(std::move(swatches));
    }
    GroupLayer group;
    for (const auto& [number, value] : values) {
        Layer& layer = group.layers.emplace_back(Layer{.name = value.name});
        if (usesTiles) {
            layer.content = intGridAsTiles(value.cells, span, gid++);
        } else {
            layer.content = intGridAsRectangles(value, size, map);
        }
        setSetting(layer.properties, setting::intGridValue, std::int64_t{number});
        if (!value.group.empty()) {
            setSetting(layer.properties, setting::intGridGroup, value.group);
        }
    }
    // On the group, so that one switch on the LDtk layer's name turns off all its values.
    Layer result{.content = std::move(group)};
    setCollides(result.properties, true);
    return result;
}

} // namespace tileweld::io
