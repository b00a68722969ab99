#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/formats/syntax/Element.h"
#include "tileweld/model/Map.h"

// Tiled's format, once for both syntaxes and both directions. In the tables of fields, `io` is an Element
// when reading and a Draft when writing. The fields stand in the order of Tiled's XML attributes.
namespace tileweld::io {

template <typename... Names>
constexpr auto nameList(Names... names)
{
    return std::array<std::string_view, sizeof...(Names)>{names...};
}

namespace names {
// In the order of the enum, bool or variant that each stands for.
inline constexpr auto orientations = nameList("orthogonal", "isometric", "staggered", "hexagonal", "oblique");
inline constexpr auto renderOrders = nameList("right-down", "right-up", "left-down", "left-up");
inline constexpr auto staggerAxes = nameList("y", "x");
inline constexpr auto staggerIndices = nameList("odd", "even");
inline constexpr auto drawOrders = nameList("topdown", "index");
inline constexpr auto alignments = nameList("unspecified", "topleft", "top", "topright", "left", "center",
                                            "right", "bottomleft", "bottom", "bottomright");
inline constexpr auto renderSizes = nameList("tile", "grid");
inline constexpr auto fillModes = nameList("stretch", "preserve-aspect-fit");
inline constexpr auto gridOrientations = nameList("orthogonal", "isometric");
inline constexpr auto wangTypes = nameList("corner", "edge", "mixed");
inline constexpr auto layerTags = nameList("layer", "objectgroup", "imagelayer", "group");
inline constexpr auto layerTypes = nameList("tilelayer", "objectgroup", "imagelayer", "group");
inline constexpr auto shapes = nameList("", "ellipse", "capsule", "polygon", "polyline", "point", "text");
inline constexpr auto encodings = nameList("csv", "", "base64");
/// From CellEncoding::Base64 on.
inline constexpr auto compressions = nameList("", "zlib", "gzip", "zstd");

inline constexpr auto tileset = nameList("tileset");
inline constexpr auto tile = nameList("tile");
inline constexpr auto object = nameList("object");
inline constexpr auto property = nameList("property");
inline constexpr auto item = nameList("item");
inline constexpr auto chunk = nameList("chunk");
inline constexpr auto frame = nameList("frame");
inline constexpr auto wangSet = nameList("wangset");
inline constexpr auto wangColor = nameList("wangcolor");
inline constexpr auto wangTile = nameList("wangtile");
inline constexpr auto terrain = nameList("terrain");
inline constexpr auto cornerColor = nameList("wangcornercolor");
inline constexpr auto edgeColor = nameList("wangedgecolor");
} // namespace names

inline bool isKnownJsonLayer(const Node& layer)
{
    return std::ranges::any_of(layer.children, [](const Node* member) {
        return member->name == "type" &&
               std::ranges::find(names::layerTypes, member->value) != names::layerTypes.end();
    });
}

namespace lists {
inline constexpr ListForm layers{"layers", "", names::layerTags, isKnownJsonLayer};
inline constexpr ListForm tilesets{"tilesets", "", names::tileset};
inline constexpr ListForm tiles{"tiles", "", names::tile};
inline constexpr ListForm objects{"objects", "", names::object};
inline constexpr ListForm properties{"properties", "properties", names::property};
inline constexpr ListForm items{"value", "", names::item};
inline constexpr ListForm chunks{"chunks", "", names::chunk};
inline constexpr ListForm frames{"animation", "animation", names::frame};
inline constexpr ListForm wangSets{"wangsets", "wangsets", names::wangSet};
inline constexpr ListForm wangColors{"colors", "", names::wangColor};
inline constexpr ListForm wangTiles{"wangtiles", "", names::wangTile};
// Before Tiled 1.5.
inline constexpr ListForm terrains{"terrains", "terraintypes", names::terrain};
inline constexpr ListForm cornerColors{"cornercolors", "", names::cornerColor};
inline constexpr ListForm edgeColors{"edgecolors", "", names::edgeColor};
} // namespace lists

constexpr Whole wholePixels{-limits::coordinatePx, limits::coordinatePx};
constexpr Whole lengthFromZero{0, limits::coordinatePx};
constexpr Whole lengthFromOne{1, limits::coordinatePx};
constexpr Whole countFromZero{0};
constexpr Whole tileIdRange{0, withoutFlags(~Gid{0}) - 1};
constexpr Whole firstGidRange{1, withoutFlags(~Gid{0})};
constexpr Whole gidRange{0, ~Gid{0}};

void propertyFields(auto& io, auto& property, auto& type, bool isListItem = false)
{
    io.field("name", Words{}, property.name, "", isListItem ? Written::IfSet : Written::Always);
    io.field("type", Words{}, type, "string", Written::InJson);
    io.field("propertytype", Words{}, property.customType, "");
}

void mapFields(auto& io, auto& map)
{
    auto& grid = map.grid;
    io.field("class", Words{}, map.className, "");
    io.field("orientation", Choice{names::orientations}, grid.orientation, {}, Written::Always);
    io.field("renderorder", Choice{names::renderOrders}, map.renderOrder, {}, Written::Always);
    io.field("width", countFromZero, grid.width, 0, Written::Always);
    io.field("height", countFromZero, grid.height, 0, Written::Always);
    io.requiredField("tilewidth", lengthFromOne, grid.tileWidth);
    io.requiredField("tileheight", lengthFromOne, grid.tileHeight);
    io.field("infinite", Switch{}, grid.infinite, false, Written::Always);
    const bool hexagonal = grid.orientation == Orientation::Hexagonal;
    const Written ifStaggered =
        hexagonal || grid.orientation == Orientation::Staggered ? Written::Always : Written::IfSet;
    io.field("hexsidelength", wholePixels, grid.hexSideLength, 0,
             hexagonal ? Written::Always : Written::IfSet);
    io.field("staggeraxis", Choice{names::staggerAxes}, grid.staggersColumns, false, ifStaggered);
    io.field("staggerindex", Choice{names::staggerIndices}, grid.staggersEven, false, ifStaggered);
    io.field("skewx", wholePixels, grid.skewX, 0);
    io.field("skewy", wholePixels, grid.skewY, 0);
    io.field("parallaxoriginx", Pixels{}, map.parallaxOrigin.x, 0);
    io.field("parallaxoriginy", Pixels{}, map.parallaxOrigin.y, 0);
    io.field("backgroundcolor", Color{}, map.backgroundColor, "");
    io.field("nextlayerid", countFromZero, map.nextLayerId, 0);
    io.field("nextobjectid", countFromZero, map.nextObjectId, 0);
}

void layerNameFields(auto& io, auto& layer)
{
    io.field("id", Whole{}, layer.id, 0);
    io.field("name", Words{}, layer.name, "", Written::InJson);
    io.field("class", Words{}, layer.className, "");
}

void layerLookFields(auto& io, auto& layer)
{
    io.field("visible", Switch{}, layer.visible, true, Written::InJson);
    io.field("locked", Switch{}, layer.locked, false);
    io.field("opacity", Decimal{}, layer.opacity, 1, Written::InJson);
    io.field("tintcolor", Color{}, layer.tintColor, "");
    // Tiled writes both or neither, and some loaders count on that.
    const Written ifShifted = layer.offset == Vec2{} ? Written::IfSet : Written::Always;
    io.field("offsetx", Pixels{}, layer.offset.x, 0, ifShifted);
    io.field("offsety", Pixels{}, layer.offset.y, 0, ifShifted);
    io.field("parallaxx", Decimal{}, layer.parallax.x, 1);
    io.field("parallaxy", Decimal{}, layer.parallax.y, 1);
    io.field("mode", Words{}, layer.blendMode, "");
}

void objectLayerFields(auto& io, auto& layer)
{
    io.field("color", Color{}, layer.color, "");
    io.field("draworder", Choice{names::drawOrders}, layer.drawsByIndex, false, Written::InJson);
}

void imageLayerFields(auto& io, auto& layer)
{
    io.field("repeatx", Switch{}, layer.repeatX, false);
    io.field("repeaty", Switch{}, layer.repeatY, false);
}

constexpr std::string_view imageSourceKey(bool json)
{
    return json ? "image" : "source";
}

/// In XML these stand in an `<image>`, in JSON in the image's owner.
void imageFields(auto& io, auto& image)
{
    const bool json = io.isJson();
    io.field(json ? "transparentcolor" : "trans", Color{.isColorKey = true}, image.transparentColor, "");
    io.field(json ? "imagewidth" : "width", lengthFromZero, image.width, 0);
    io.field(json ? "imageheight" : "height", lengthFromZero, image.height, 0);
}

void rectFields(auto& io, auto& rect)
{
    io.field("x", wholePixels, rect.x, 0, Written::Always);
    io.field("y", wholePixels, rect.y, 0, Written::Always);
    io.field("width", lengthFromZero, rect.width, 0, Written::Always);
    io.field("height", lengthFromZero, rect.height, 0, Written::Always);
}

/// Of a tile or an object. Tiled 1.9 alone calls it `class`.
std::string_view classKey(const auto& io)
{
    const bool hasType = io.has("type");
    return io.has("class") && (!io.words("class").empty() || !hasType) ? "class" : "type";
}

void classField(auto& io, auto& className, const std::string& fallback, Written written)
{
    io.field(classKey(io), WordsOr{{}, fallback}, className, fallback, written);
}

/// `base` is the object of its template, or a default one.
void objectFields(auto& io, auto& object, const MapObject& base)
{
    const Written unlessInherited = object.objectTemplate ? Written::IfSet : Written::InJson;
    io.field("name", WordsOr{{}, base.name}, object.name, base.name, unlessInherited);
    classField(io, object.className, base.className, unlessInherited);
    io.field("gid", gidRange, object.gid, base.gid);
    io.field("x", Pixels{}, object.position.x, 0, Written::Always);
    io.field("y", Pixels{}, object.position.y, 0, Written::Always);
    io.sizeFields(object.size, base.size, unlessInherited);
    io.field("rotation", Decimal{}, object.rotation, base.rotation, unlessInherited);
    io.field("opacity", Decimal{}, object.opacity, base.opacity);
    io.field("visible", Switch{}, object.visible, base.visible, unlessInherited);
}

void textFields(auto& io, auto& text)
{
    const ObjectText usual;
    io.field("fontfamily", Words{}, text.fontFamily, usual.fontFamily);
    io.field("pixelsize", wholePixels, text.pixelSize, usual.pixelSize);
    io.field("wrap", Switch{}, text.wrap, usual.wrap);
    io.field("color", Color{}, text.color, usual.color);
    io.field("bold", Switch{}, text.bold, usual.bold);
    io.field("italic", Switch{}, text.italic, usual.italic);
    io.field("underline", Switch{}, text.underline, usual.underline);
    io.field("strikeout", Switch{}, text.strikeout, usual.strikeout);
    io.field("kerning", Switch{}, text.kerning, usual.kerning);
    io.field("halign", Words{}, text.horizontalAlignment, usual.horizontalAlignment);
    io.field("valign", Words{}, text.verticalAlignment, usual.verticalAlignment);
}

void pointFields(auto& io, auto& point)
{
    io.field("x", Pixels{}, point.x, 0, Written::Always);
    io.field("y", Pixels{}, point.y, 0, Written::Always);
}

void tilesetFields(auto& io, auto& tileset)
{
    io.field("name", Words{}, tileset.name, "", Written::Always);
    io.field("class", Words{}, tileset.className, "");
    io.field("tilewidth", lengthFromZero, tileset.tileWidth, 0, Written::Always);
    io.field("tileheight", lengthFromZero, tileset.tileHeight, 0, Written::Always);
    io.field("spacing", lengthFromZero, tileset.spacing, 0, Written::InJson);
    io.field("margin", lengthFromZero, tileset.margin, 0, Written::InJson);
    io.field("tilecount", Whole{0, firstGidRange.most}, tileset.tileCount, 0, Written::Always);
    io.field("columns", countFromZero, tileset.columns, 0, Written::Always);
    io.field("objectalignment", Choice{names::alignments}, tileset.objectAlignment, {});
    io.field("tilerendersize", Choice{names::renderSizes}, tileset.rendersAtGridSize, false);
    io.field("fillmode", Choice{names::fillModes}, tileset.preservesAspect, false);
}

void tilesetGridFields(auto& io, auto& tileset)
{
    io.field("orientation", Choice{names::gridOrientations}, tileset.hasIsometricGrid, false,
             Written::Always);
    io.field("width", lengthFromZero, tileset.gridWidth, 0, Written::Always);
    io.field("height", lengthFromZero, tileset.gridHeight, 0, Written::Always);
}

void transformationFields(auto& io, auto& allowed)
{
    io.field("hflip", Switch{}, allowed.flipHorizontally, false, Written::Always);
    io.field("vflip", Switch{}, allowed.flipVertically, false, Written::Always);
    io.field("rotate", Switch{}, allowed.rotate, false, Written::Always);
    io.field("preferuntransformed", Switch{}, allowed.preferUntransformed, false, Written::Always);
}

void tileFields(auto& io, auto& tile)
{
    classField(io, tile.className, "", Written::IfSet);
    io.field("probability", Decimal{}, tile.probability, 1);
}

void frameFields(auto& io, auto& frame)
{
    io.requiredField("tileid", tileIdRange, frame.tileId);
    io.field("duration", Whole{}, frame.durationMs, 0, Written::Always);
}

void wangSetFields(auto& io, auto& set)
{
    io.field("name", Words{}, set.name, "", Written::Always);
    io.field("type", Choice{names::wangTypes}, set.type, WangType::Mixed, Written::Always);
    io.field("tile", Whole{}, set.tileId, -1, Written::Always);
}

void wangColorFields(auto& io, auto& color)
{
    io.field("name", Words{}, color.name, "", Written::Always);
    io.field("color", Color{}, color.color, "", Written::Always);
    io.field("tile", Whole{}, color.tileId, -1, Written::Always);
    io.field("probability", Decimal{}, color.probability, 1, Written::Always);
}

} // namespace tileweld::io
