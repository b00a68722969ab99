#include "tileweld/formats/cells/CellEncoder.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"
#include <utility>

namespace tileweld::io {
namespace {

std::string pictureFormatOf(std::string_view bytes)
{
    return bytes.starts_with("\xFF\xD8") ? "jpg"
           : bytes.starts_with("GIF")    ? "gif"
           : bytes.starts_with("BM")     ? "bmp"
                                         : "png";
}

void writeImageSource(Draft& draft, const Image& image)
{
    const std::string_view key = imageSourceKey(draft.isJson());
    const Element origin = originOf(image.preserved);
    if (image.embeddedData.empty()) {
        if (image.path.empty()) {
            draft.field(key, Words{}, std::string(), "");
        } else {
            draft.setReference(key, image.path,
                               origin ? origin.member(imageSourceKey(origin.isJson())) : origin);
        }
        if (!draft.isJson() && draft.content("data") != nullptr && draft.content("data")->understood) {
            draft.removeChild("data");
            draft.remove("format");
        }
    } else if (draft.original() && readEmbeddedImage(draft.original()) == image.embeddedData) {
        return;
    } else if (draft.isJson()) {
        draft.set(key, {"data:image/" + pictureFormatOf(image.embeddedData) + ";base64," +
                        encodeBase64(image.embeddedData)});
        draft.output().warn("JSON has no place for an embedded image, so it is written as a data URL, which "
                            "Tiled does not show");
    } else {
        draft.remove(key);
        draft.set("format", {pictureFormatOf(image.embeddedData)});
        Draft data = draft.child("data");
        data.set("encoding", {"base64"});
        data.setText(encodeBase64(image.embeddedData));
    }
}

/// Writes a child that Tiled leaves out while all its fields have their defaults.
void writeOptionalChild(Draft& draft, std::string_view name, bool isSet, const auto& fields)
{
    if (isSet || draft.original().peek(name).is(Node::Kind::Object)) {
        Draft child = draft.child(name);
        fields(child);
    }
}

void writeTileShapes(Draft& draft, const Tile& tile)
{
    const Element origin = draft.origin().child("objectgroup");
    const Layer layer = readShapeLayer(origin);
    if (tile.shapes.empty() && tile.shapeLayerProperties.empty() &&
        (!origin || !origin.list(lists::objects).empty())) {
        if (origin) {
            draft.removeChild("objectgroup");
        }
        return;
    }
    Draft group = draft.child("objectgroup");
    objectLayerFields(group, *layer.as<ObjectLayer>());
    layerNameFields(group, layer);
    layerLookFields(group, layer);
    if (group.isJson() && !group.original()) {
        group.set("type", {"objectgroup"});
        pointFields(group, static_cast<const Vec2&>(Vec2()));
    }

    writeProperties(group, tile.shapeLayerProperties);
    std::vector<const Node*> shapes;
    shapes.reserve(tile.shapes.size());
    for (const MapObject& shape : tile.shapes) {
        shapes.push_back(writeObject(group, shape));
    }
    group.setList(lists::objects, shapes, Written::InJson);
}

void writeTileContent(Draft& draft, const Tile& tile)
{
    writeImage(draft, tile.image);
    writeTileShapes(draft, tile);
    const std::vector<Element> origins = draft.origin().list(lists::frames);
    std::vector<const Node*> frames;
    for (const AnimationFrame& frame : tile.animation) {
        Draft item =
            draft.item(lists::frames, frames.size() < origins.size() ? origins[frames.size()] : Element());
        frameFields(item, frame);
        frames.push_back(item.node());
    }
    draft.setList(lists::frames, frames);
}

void writeTileFields(Draft& draft, const Tile& tile, bool dropsTerrain)
{
    tileFields(draft, tile);
    if (dropsTerrain) {
        draft.remove("terrain");
    }
    if (tile.imageRect) {
        rectFields(draft, *tile.imageRect);
    } else if (draft.original() && readImageRect(draft.original())) {
        for (const std::string_view name : {"x", "y", "width", "height"}) {
            draft.remove(name);
        }
    }
}

std::vector<int> tileIdsInFileOrder(const Tileset& tileset)
{
    return idsInFileOrder(tileset.tiles, [&](int id) {
        const Element origin = originOf(tileset.tiles.at(id).preserved);
        // A copy of another tile has that one's origin, but not its place.
        const bool isOwn =
            origin && origin.get("id", Words{}, std::string(origin.node().name)) == std::to_string(id);
        return isOwn ? std::optional(origin.node().offset) : std::nullopt;
    });
}

/// Whether a tile has more than `bare` children, or never had.
bool isWorthWriting(const Draft& tile, size_t bare)
{
    return tile.node()->children.size() > bare ||
           (tile.origin() && tile.origin().node().children.size() <= (tile.origin().has("id") ? 1 : 0));
}

void writeTiles(Draft& draft, const Tileset& tileset, bool dropsTerrain)
{
    std::vector<const Node*> items;
    for (const int id : tileIdsInFileOrder(tileset)) {
        const Tile& tile = tileset.tiles.at(id);
        Draft item = draft.item(lists::tiles, originOf(tile.preserved));
        item.set("id", Whole::format(id, Syntax::Json));
        writeTileFields(item, tile, dropsTerrain);
        writeProperties(item, tile.properties);
        writeTileContent(item, tile);
        if (isWorthWriting(item, 1)) {
            items.push_back(item.node());
        }
    }
    draft.setList(lists::tiles, items);
}

/// JSON before Tiled 1.2. The form is kept because a game's loader picks by the map's version.
void writeKeyedTiles(Draft& draft, const Tileset& tileset, bool dropsTerrain)
{
    const bool hadTypes = draft.content("tilepropertytypes") != nullptr;
    const bool hadValues = draft.content("tileproperties") != nullptr;
    const bool hadTiles = draft.content("tiles") != nullptr;
    Draft values = draft.child("tileproperties");
    Draft types = draft.child("tilepropertytypes");
    Output& output = draft.output();
    for (const Element& old : values.origin().items()) {
        const auto id = static_cast<int>(tileIdRange.parse(old.node().name).value_or(0));
        if (tileset.findTile(id) == nullptr) {
            values.remove(old.node().name);
            types.remove(old.node().name);
        }
    }
    std::vector<const Node*> members;
    for (const int id : tileIdsInFileOrder(tileset)) {
        const Tile& tile = tileset.tiles.at(id);
        const std::string_view key = output.tree.keep(std::to_string(id));
        Draft item(output, key, originOf(tile.preserved), draft.depth() + 2);
        writeTileFields(item, tile, dropsTerrain);
        writeTileContent(item, tile);
        if (item.content("properties") != nullptr && values.content(key) == nullptr) {
            writeProperties(item, tile.properties);
        } else {
            writeOldProperties(values, key, types, key, tile.properties);
        }
        if (isWorthWriting(item, 0)) {
            members.push_back(item.node());
        }
    }
    if (hadTiles || !members.empty()) {
        draft.child("tiles").setMembers(std::move(members));
    }
    if (!hadValues && values.node()->children.empty()) {
        draft.remove("tileproperties");
    }
    if (!hadTypes && types.node()->children.empty()) {
        draft.remove("tilepropertytypes");
    }
}

} // namespace

void writeImage(Draft& owner, const Image& image)
{
    const auto write = [&](Draft& draft) {
        draft.useAssumptions(image.preserved);
        writeImageSource(draft, image);
        imageFields(draft, image);
    };
    if (owner.isJson()) {
        write(owner);
    } else if (!image.isEmpty() ||
               (image.preserved.form && owner.content("image") == image.preserved.form->node)) {
        Draft draft = owner.child("image");
        write(draft);
    } else {
        owner.removeChild("image");
    }
}

void writeTileset(Draft& draft, const Tileset& tileset)
{
    // Once it is settled how tiles follow a sheet of another width, the file must state that width.
    const int statedColumns = draft.origin().get("columns", Whole{}, 0);
    if (tileset.formerColumns != 0 || statedColumns == 0 || tileset.columns == 0 ||
        statedColumns == tileset.columns) {
        draft.useAssumptions(tileset.preserved);
    }
    if (tileset.formerColumns == 0) {
        tilesetFields(draft, tileset);
    } else {
        Tileset unsettled = tileset;
        unsettled.columns = tileset.formerColumns;
        tilesetFields(draft, std::as_const(unsettled));
    }
    writeEditorSettings(draft);
    writeOptionalChild(draft, "tileoffset", tileset.tileOffset != Vec2(),
                       [&](Draft& child) { pointFields(child, tileset.tileOffset); });
    writeOptionalChild(draft, "grid",
                       tileset.hasIsometricGrid || tileset.gridWidth > 0 || tileset.gridHeight > 0,
                       [&](Draft& child) { tilesetGridFields(child, tileset); });
    writeOptionalChild(draft, "transformations", tileset.transformations != AllowedTransformations(),
                       [&](Draft& child) { transformationFields(child, tileset.transformations); });
    writeProperties(draft, tileset.properties);
    writeImage(draft, tileset.image);

    const Element original = draft.original();
    const bool hasOldTerrains = original && tileset.preserved.form->oldTerrains;
    const bool keepsOldTerrains = hasOldTerrains && tileset.preserved.form->oldTerrains == tileset.wangSets;
    draft.skipPast("terraintypes");
    const Element tiles = original.peek("tiles");
    const bool isKeyed =
        draft.isJson() && (tiles.is(Node::Kind::Object) || (!tiles && original.peek("tileproperties")));
    if (isKeyed) {
        writeKeyedTiles(draft, tileset, hasOldTerrains && !keepsOldTerrains);
    } else {
        if (draft.isJson()) {
            draft.remove("tileproperties");
            draft.remove("tilepropertytypes");
        }
        writeTiles(draft, tileset, hasOldTerrains && !keepsOldTerrains);
    }
    if (!keepsOldTerrains) {
        writeWangSets(draft, tileset);
    }
}

} // namespace tileweld::io
