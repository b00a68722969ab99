#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/model/Map.h"

// The keys of a runtime file, once for reading and for writing. `io` is either, and a writer is given a copy
// of the model. A key that is absent means zero, false, empty, or the first of its names.
namespace tileweld::runtime {

constexpr int formatVersion = 1;

struct TilesetUse {
    Gid firstGid = 1;
    int tileset = 0; ///< Into Content::tilesets.
};

struct LdtkSheet {
    int uid = noUid;
    int tileset = 0; ///< Into Content::tilesets.
    std::string opaque;
};

struct Level {
    Map map; ///< Its tilesets and project files do not count. An LDtk layer's definition has, for a uid, its
             ///< index in Content::ldtkLayers.
    std::vector<TilesetUse> tilesets;
    std::optional<int> classes; ///< Into Content::classes.
    std::vector<Rule> rules;    ///< Those of `tileweld.json` that hold in it.
    std::vector<GroupSettings> groups;
};

/// What levels share stands once.
struct Content {
    std::optional<Properties> world; ///< Its settings. Without them there is one level, which stands alone.
    std::vector<Level> levels;
    std::vector<Tileset> tilesets;
    std::vector<std::vector<PropertyType>> classes;
    std::vector<LayerDefinition> ldtkLayers;
    std::vector<LdtkSheet> ldtkSheets;
};

/// Joins its parts into a map or a world. Throws Error, about `file`, for parts that do not fit together.
Map unpacked(Content content, const std::filesystem::path& file);

/// What a number, or each number of a pair or list, may be.
struct Range {
    double least = -std::numeric_limits<double>::max();
    double most = std::numeric_limits<double>::max();
};
/// An enum's values, in their order.
using Names = std::initializer_list<std::string_view>;

constexpr Range pixels{-limits::coordinatePx, limits::coordinatePx};
constexpr Range extent{0, limits::coordinatePx};
constexpr Range length{1, limits::coordinatePx};
constexpr Range share{0, 1};
constexpr Range tileIds{0, withoutFlags(~Gid{0}) - 1};

void fields(auto& io, Vec2& point, Range range)
{
    io.items(range, point.x, point.y);
}

void fields(auto& io, Cell& cell, Range range)
{
    io.items(range, cell.x, cell.y);
}

void fields(auto& io, ImageRect& rect)
{
    io.items(pixels, rect.x, rect.y, rect.width, rect.height);
}

void fields(auto& io, StackedTile& tile)
{
    io.items(extent, tile.cell.x, tile.cell.y);
    io.items(tileIds, tile.id);
    io.items(Range{0, 3}, tile.flips);
    io.items(pixels, tile.shift.x, tile.shift.y);
    io.items(Range{}, tile.rule);
    io.items(share, tile.alpha);
}

void fields(auto& io, Property& property)
{
    std::string type(property.type());
    std::string text = property.text();
    Properties members = property.members();
    io.field("name", property.name);
    io.field("type", type);
    io.field("class", property.customType);
    io.field("value", text);
    io.field("members", members);
    property.value = parsePropertyValue(type, text);
    if (Properties* own = property.editMembers()) {
        *own = std::move(members);
    }
}

void fields(auto& io, PropertyType& type)
{
    std::vector<std::string> tags = type.entity ? type.entity->tags : std::vector<std::string>();
    io.field("name", type.name);
    io.field("isClass", type.isClass);
    io.field("members", type.members);
    io.field("uses", type.uses);
    io.field("values", type.values);
    io.field("hasFlags", type.hasFlags);
    io.field("tags", tags);
    type.entity = EntityDefinition{.tags = std::move(tags)};
}

void fields(auto& io, Rule& rule)
{
    io.field("selects", rule.selector.kind, Names{"layer", "value", "class", "tag", "property", "any"});
    io.field("name", rule.selector.name);
    io.field("value", rule.selector.value);
    io.field("collides", rule.settings.collides);
    io.field("oneWay", rule.settings.oneWay);
    io.field("group", rule.settings.group);
    io.field("sensor", rule.settings.sensor);
    io.field("body", rule.settings.body);
    io.field("material", rule.material.name);
    io.field("friction", rule.material.friction, Range{0, mostCoefficient});
    io.field("restitution", rule.material.restitution, Range{0, mostCoefficient});
}

void fields(auto& io, GroupSettings& group)
{
    io.field("name", group.name);
    io.field("sensor", group.sensor);
}

void fields(auto& io, MapObject& object)
{
    Properties inherited = object.objectTemplate ? object.objectTemplate->object.properties : Properties();
    io.field("id", object.id);
    io.field("iid", object.iid);
    io.field("name", object.name);
    io.field("class", object.className);
    io.field("shape", object.shape,
             Names{"rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text", "tile"});
    io.field("position", object.position, Range{2 * pixels.least, 2 * pixels.most});
    io.field("size", object.size, pixels);
    io.field("rotation", object.rotation);
    io.field("tile", object.gid);
    io.field("points", object.points, pixels);
    io.field("properties", object.properties);
    io.field("inherited", inherited);
    if (!inherited.empty()) {
        object.objectTemplate = ObjectTemplate{.object = {.properties = std::move(inherited)}};
    }
}

void fields(auto& io, Image& image)
{
    bool isEmbedded = !image.embeddedData.empty();
    io.field("file", image.path);
    io.field("isEmbedded", isEmbedded);
    io.field("width", image.width, extent);
    io.field("height", image.height, extent);
    // The pixels are left out. All that counts is that there is a picture.
    image.embeddedData = isEmbedded ? "-" : "";
}

void fields(auto& io, Tile& tile)
{
    io.field("class", tile.className);
    io.field("image", tile.image);
    io.field("imageRect", tile.imageRect);
    io.field("shapes", tile.shapes);
    io.field("properties", tile.properties);
    io.field("shapeLayerProperties", tile.shapeLayerProperties);
}

void fields(auto& io, std::pair<int, Tile>& entry)
{
    io.field("id", entry.first, tileIds);
    fields(io, entry.second);
}

void fields(auto& io, Tileset& tileset)
{
    std::vector<std::pair<int, Tile>> tiles(tileset.tiles.begin(), tileset.tiles.end());
    io.field("name", tileset.name);
    io.field("tileWidth", tileset.tileWidth, extent);
    io.field("tileHeight", tileset.tileHeight, extent);
    io.field("spacing", tileset.spacing, extent);
    io.field("margin", tileset.margin, extent);
    io.field("tileCount", tileset.tileCount, Range{0});
    io.field("columns", tileset.columns, Range{0});
    io.field("image", tileset.image);
    io.field("tileOffset", tileset.tileOffset, pixels);
    io.field("objectAlignment", tileset.objectAlignment,
             Names{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
                   "bottom", "bottomright"});
    io.field("rendersAtGridSize", tileset.rendersAtGridSize);
    io.field("preservesAspect", tileset.preservesAspect);
    io.field("hasIsometricGrid", tileset.hasIsometricGrid);
    io.field("gridWidth", tileset.gridWidth, extent);
    io.field("gridHeight", tileset.gridHeight, extent);
    io.field("tiles", tiles);
    tileset.tiles = {tiles.begin(), tiles.end()};
}

void fields(auto& io, AutoRule& rule)
{
    io.field("uid", rule.uid);
    io.field("size", rule.size, Range{1, pattern::mostSize});
    io.field("pattern", rule.pattern, Range{-(1 << 30), 1 << 30});
    io.require(rule.size % 2 == 1 && std::ssize(rule.pattern) == rule.size * rule.size,
               "the size must be odd, and the pattern its square");
    io.field("outside", rule.outsideValue);
    io.field("flipsX", rule.flipsX);
    io.field("flipsY", rule.flipsY);
    io.field("breaksOnMatch", rule.breaksOnMatch);
    io.field("chance", rule.chance);
    io.field("modulo", rule.modulo, length);
    io.field("moduloOffset", rule.moduloOffset, pixels);
    io.field("checker", rule.checker, Names{"none", "horizontal", "vertical"});
    io.field("hasNoise", rule.hasNoise);
    io.field("noiseSeed", rule.noiseSeed);
    io.field("noiseScale", rule.noiseScale, Range{-AutoRule::mostNoiseScale, AutoRule::mostNoiseScale});
    io.field("noiseOctaves", rule.noiseOctaves, Range{0, AutoRule::mostOctaves});
    io.field("choices", rule.choices, tileIds);
    io.field("isStamp", rule.isStamp);
    io.field("pivot", rule.pivot, share);
    io.field("alpha", rule.alpha, share);
    io.field("shift", rule.shift, pixels);
    io.field("leastShift", rule.leastShift, pixels);
    io.field("mostShift", rule.mostShift, pixels);
    io.field("isActive", rule.isActive);
}

/// Each level lists those that run in it.
void fields(auto& io, RuleGroup& group)
{
    io.field("uid", group.uid);
    io.field("rules", group.rules);
    group.isOptional = true;
}

void fields(auto& io, IntGridValue& value)
{
    io.field("number", value.number, Range{1});
    io.field("name", value.name);
    io.field("group", value.group, Range{0, 1 << 20});
    io.field("isMissing", value.isMissing);
    io.field("tile", value.tile);
}

void fields(auto& io, ValueGroup& group)
{
    io.field("uid", group.uid);
    io.field("name", group.name);
}

void fields(auto& io, LayerDefinition& layer)
{
    io.field("uid", layer.uid);
    io.field("name", layer.name);
    io.field("kind", layer.kind, Names{"intGrid", "entities", "tiles", "auto"});
    io.field("cellSize", layer.cellSize, length);
    io.field("offset", layer.offset, pixels);
    io.field("parallax", layer.parallax, Range{});
    io.field("tileset", layer.tileset);
    io.field("tilePivot", layer.tilePivot, share);
    io.field("values", layer.values);
    io.require(layer.values.size() <= limits::intGridValues,
               "the layer has too many values; the limit is " + std::to_string(limits::intGridValues));
    io.field("valueGroups", layer.valueGroups);
    io.field("ruleGroups", layer.ruleGroups);
    io.field("source", layer.source);
    io.field("killer", layer.killer);
    io.field("properties", layer.properties);
}

void fields(auto& io, LdtkLayer& layer)
{
    int definition = layer.definition->uid;
    TileStacks::Tiles tiles = layer.tiles.all();
    io.field("definition", definition);
    io.field("size", layer.size, extent);
    io.field("offset", layer.offset, pixels);
    io.field("seed", layer.seed);
    io.field("ruleGroups", layer.optionalGroups);
    io.field("tileset", layer.tilesetOverride);
    io.field("values", layer.values);
    io.field("tiles", tiles);
    const CellRect used = layer.values.usedCells();
    io.require(1.0 * layer.size.x * layer.size.y <= limits::storedCells,
               "the layer has too many cells; the limit is " + std::to_string(limits::storedCells));
    io.require((used.isEmpty() || used.intersected(layer.cells()) == used) &&
                   std::ranges::all_of(
                       tiles, [&](const StackedTile& tile) { return layer.cells().contains(tile.cell); }),
               "a cell lies outside the layer");
    layer.definition = LayerDefinition{.uid = definition};
    layer.tiles = TileStacks(std::move(tiles));
}

void fields(auto& io, Layer& layer)
{
    enum class Kind { Tiles, Objects, Image, Group };
    auto kind = static_cast<Kind>(layer.content.index());
    io.field("kind", kind, Names{"tiles", "objects", "image", "group"});
    io.field("name", layer.name);
    io.field("class", layer.className);
    io.field("offset", layer.offset, Range{2 * pixels.least, 2 * pixels.most});
    io.field("parallax", layer.parallax, Range{});
    io.field("properties", layer.properties);
    io.field("ldtk", layer.ldtk);
    const auto contentAs = [&]<typename Content>(Content empty) -> Content& {
        return layer.as<Content>() != nullptr ? *layer.as<Content>()
                                              : layer.content.emplace<Content>(std::move(empty));
    };
    if (kind == Kind::Tiles) {
        io.field("cells", contentAs(TileLayer()).cells);
    } else if (kind == Kind::Objects) {
        io.field("drawsByIndex", contentAs(ObjectLayer()).drawsByIndex);
        io.field("objects", contentAs(ObjectLayer()).objects.edit());
    } else if (kind == Kind::Group) {
        io.field("layers", contentAs(GroupLayer()).layers);
    } else {
        layer.content = ImageLayer();
    }
}

void fields(auto& io, Shared<MapObject>& object)
{
    fields(io, object.edit());
}

void fields(auto& io, Grid& grid)
{
    io.field("orientation", grid.orientation,
             Names{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
    io.field("width", grid.width, Range{0});
    io.field("height", grid.height, Range{0});
    io.field("tileWidth", grid.tileWidth, length);
    io.field("tileHeight", grid.tileHeight, length);
    io.field("infinite", grid.infinite);
    io.field("staggersColumns", grid.staggersColumns);
    io.field("staggersEven", grid.staggersEven);
    io.field("hexSideLength", grid.hexSideLength, pixels);
    io.field("skewX", grid.skewX, pixels);
    io.field("skewY", grid.skewY, pixels);
}

void fields(auto& io, TilesetUse& use)
{
    io.field("firstTile", use.firstGid, Range{1, withoutFlags(~Gid{0})});
    io.field("tileset", use.tileset);
}

void fields(auto& io, LdtkSheet& sheet)
{
    io.field("uid", sheet.uid);
    io.field("tileset", sheet.tileset);
    io.field("opaque", sheet.opaque);
}

void fields(auto& io, Level& level)
{
    Map& map = level.map;
    io.field("name", map.level);
    io.field("iid", map.levelIid);
    io.field("class", map.className);
    io.field("origin", map.origin, pixels);
    io.field("grid", map.grid);
    io.field("properties", map.properties);
    io.field("tilesets", level.tilesets);
    io.field("classes", level.classes);
    io.field("flags", map.flags);
    io.field("rules", level.rules);
    io.field("groups", level.groups);
    io.field("layers", map.layers);
}

void fields(auto& io, Content& content)
{
    io.field("world", content.world);
    io.field("levels", content.levels);
    io.field("tilesets", content.tilesets);
    io.field("classes", content.classes);
    io.field("ldtkLayers", content.ldtkLayers);
    io.field("ldtkSheets", content.ldtkSheets);
}

template <typename Value, template <typename...> typename Kind>
constexpr bool isInstanceOf = false;
template <typename... Parts, template <typename...> typename Kind>
constexpr bool isInstanceOf<Kind<Parts...>, Kind> = true;

} // namespace tileweld::runtime
