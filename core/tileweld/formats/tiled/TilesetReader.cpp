#include "tileweld/base/Text.h"
#include "tileweld/formats/cells/CellDecoder.h"
#include "tileweld/formats/tiled/AutomapTiles.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

namespace tileweld::io {
namespace {

/// JSON before Tiled 1.2 keys tiles by their ids.
int tileIdInKey(const Element& element)
{
    const std::optional<std::int64_t> id = tileIdRange.parse(element.node().name);
    if (!id) {
        element.fail(excerpt(element.node().name) + " is not a tile id");
    }
    return static_cast<int>(*id);
}

std::map<int, Element> tileElementsOf(const Element& tileset)
{
    const bool keyed = tileset.isJson() && tileset.child("tiles").is(Node::Kind::Object);
    std::map<int, Element> tiles;
    for (const Element& tile : keyed ? tileset.child("tiles").items() : tileset.list(lists::tiles)) {
        const int id = keyed ? tileIdInKey(tile) : static_cast<int>(tile.required("id").as(tileIdRange));
        if (!tiles.emplace(id, tile).second) {
            tile.fail("tile " + std::to_string(id) + " is described twice");
        }
    }
    return tiles;
}

void readOldTileProperties(const Element& element, Tileset& tileset)
{
    std::map<int, Element> types;
    for (const Element& tile : element.child("tilepropertytypes").items()) {
        types[tileIdInKey(tile)] = tile;
    }
    for (const Element& tile : element.child("tileproperties").items()) {
        const int id = tileIdInKey(tile);
        tileset.tiles[id].properties = readOldProperties(tile, types[id]);
    }
}

/// Tiled goes by the pictures, whatever counts the file declares.
void countTiles(const Element& element, Tileset& tileset)
{
    const Preserved& form = tileset.preserved;
    if (tileset.isCollection()) {
        ImageRect largest{0, 0, tileset.tileWidth, tileset.tileHeight};
        for (const auto& [id, tile] : tileset.tiles) {
            const ImageRect rect = tileset.imageRectOf(id);
            largest = {0, 0, std::max(largest.width, rect.width), std::max(largest.height, rect.height)};
        }
        assume(form, "tilewidth", tileset.tileWidth, largest.width);
        assume(form, "tileheight", tileset.tileHeight, largest.height);
        if (!element.has("tilecount")) {
            assume(form, "tilecount", tileset.tileCount, static_cast<int>(tileset.tiles.size()));
        }
        return;
    }
    element.required("tilewidth").as(lengthFromOne);
    element.required("tileheight").as(lengthFromOne);
    const Image& image = tileset.image;
    if (image.width > 0 && image.height > 0) {
        const int columns = tilesAlong(image.width, tileset.tileWidth, tileset.margin, tileset.spacing);
        const int rows = tilesAlong(image.height, tileset.tileHeight, tileset.margin, tileset.spacing);
        if (std::int64_t{columns} * rows > firstGidRange.most) {
            element.fail("the tileset has too many tiles; the limit is " +
                         std::to_string(firstGidRange.most));
        }
        tileset.formerColumns = tileset.columns != columns && columns > 0 ? tileset.columns : 0;
        assume(form, "columns", tileset.columns, columns);
        assume(form, "tilecount", tileset.tileCount, columns * rows);
    }
}

} // namespace

std::string readEmbeddedImage(const Element& image)
{
    const std::string source = image.words(imageSourceKey(image.isJson()));
    std::optional<std::string> bytes = "";
    if (source.starts_with("data:")) {
        bytes = decodeBase64(std::string_view(source).substr(source.find(',') + 1));
    } else if (const Element data = image.isJson() || !source.empty() ? Element() : image.child("data")) {
        image.accept({"format"});
        data.accept({"encoding"});
        bytes = decodeBase64(data.content());
    }
    if (!bytes) {
        image.fail("the embedded image is not valid Base64");
    }
    return std::move(*bytes);
}

std::optional<ImageRect> readImageRect(const Element& tile)
{
    ImageRect rect;
    rectFields(tile, rect);
    return rect.width > 0 && rect.height > 0 ? std::optional(rect) : std::nullopt;
}

Layer readShapeLayer(const Element& element)
{
    Layer layer{.content = ObjectLayer{.drawsByIndex = true}};
    if (element) {
        layerNameFields(element, layer);
        layerLookFields(element, layer);
        objectLayerFields(element, *layer.as<ObjectLayer>());
        layer.properties = readProperties(element);
        element.accept({"type", "x", "y"});
    }
    return layer;
}

Image TiledReader::readImage(const Element& owner)
{
    Image image;
    const Element element = owner.isJson() ? owner : owner.child("image");
    if (!element) {
        return image;
    }
    remember(image.preserved, element);
    imageFields(element, image);
    const std::string_view key = imageSourceKey(element.isJson());
    const std::string source = element.words(key);
    image.embeddedData = readEmbeddedImage(element);
    if (!source.empty() && !source.starts_with("data:")) {
        image.path = m_loader.locate(element.member(key), FileKind::Image).path;
    }
    Image measured = image;
    m_loader.measure(measured);
    assume(image.preserved, element.isJson() ? "imagewidth" : "width", image.width, measured.width);
    assume(image.preserved, element.isJson() ? "imageheight" : "height", image.height, measured.height);
    return image;
}

Tile TiledReader::readTile(const Element& element)
{
    Tile tile;
    remember(tile.preserved, element);
    tileFields(element, tile);
    tile.imageRect = readImageRect(element);
    tile.properties = typedProperties(element);
    tile.image = readImage(element);
    if (const Element shapes = element.child("objectgroup")) {
        tile.shapeLayerProperties = readShapeLayer(shapes).properties;
        for (const Element& shape : shapes.list(lists::objects)) {
            tile.shapes.push_back(readObject(shape));
        }
    }
    for (const Element& frame : element.list(lists::frames)) {
        frameFields(frame, tile.animation.emplace_back());
    }
    return tile;
}

Tileset TiledReader::readTileset(const Element& element)
{
    Tileset tileset;
    FileForm& form = remember(tileset.preserved, element);
    tilesetFields(element, tileset);
    const Element offset = element.child("tileoffset");
    pointFields(offset, tileset.tileOffset);
    const Element grid = element.child("grid");
    tilesetGridFields(grid, tileset);
    if (tileset.hasIsometricGrid) {
        grid.required("width").as(lengthFromOne);
        grid.required("height").as(lengthFromOne);
    }
    const Element transformations = element.child("transformations");
    transformationFields(transformations, tileset.transformations);
    tileset.properties = typedProperties(element);
    tileset.image = readImage(element);

    const std::map<int, Element> tiles = tileElementsOf(element);
    for (const auto& [id, tile] : tiles) {
        tileset.tiles[id] = readTile(tile);
    }
    if (element.isJson()) {
        element.accept({"type"});
        readOldTileProperties(element, tileset);
    }
    if (readWangSets(element, tiles, tileset)) {
        form.oldTerrains = tileset.wangSets;
    }
    countTiles(element, tileset);
    return tileset;
}

Tileset TiledReader::readTilesetFile(const std::filesystem::path& file)
{
    const std::shared_ptr<const SyntaxTree> tree = m_loader.read(file);
    const Element root(tree);
    expectRoot(root, "tileset");
    if (!root.words("source").empty()) {
        root.member("source").refuse("a tileset file may not refer to itself or to another tileset");
    }
    Tileset tileset = readTileset(root);
    tileset.path = file;
    return tileset;
}

Shared<Tileset> TiledReader::externalTileset(const Element& source)
{
    if (isAutomapTilesPath(source.node().value)) {
        return automapTiles(source.node().value);
    }
    const auto [path, exists] = m_loader.locate(source, FileKind::Tileset);
    if (const auto known = m_tilesets.find(path); known != m_tilesets.end()) {
        return known->second;
    }
    return m_tilesets[path] = exists ? readTilesetFile(path)
                                     : Tileset{.path = path,
                                               .missing = true,
                                               .name = toUtf8(path.stem()),
                                               .tileWidth = m_map.grid.tileWidth,
                                               .tileHeight = m_map.grid.tileHeight};
}

void TiledReader::readTilesets(const Element& root)
{
    for (const Element& element : root.list(lists::tilesets)) {
        m_loader.report(element);
        MapTileset entry;
        remember(entry.preserved, element);
        element.requiredField("firstgid", firstGidRange, entry.firstGid);
        entry.tileset = element.words("source").empty() ? readTileset(element)
                                                        : externalTileset(element.member("source"));
        m_map.tilesets.push_back(std::move(entry));
    }
    std::ranges::stable_sort(m_map.tilesets, {}, &MapTileset::firstGid);
}

} // namespace tileweld::io
