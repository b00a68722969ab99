#include "tileweld/base/Text.h"
#include "tileweld/formats/cells/CellDecoder.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

namespace tileweld::io {
namespace {

CellEncoding readEncoding(const Element& element)
{
    const CellEncoding usual = element.isJson() ? CellEncoding::Csv : CellEncoding::Xml;
    const CellEncoding encoding = element.get("encoding", Choice{names::encodings}, usual);
    if (encoding != CellEncoding::Base64) {
        element.accept({"compression"});
        return encoding == CellEncoding::Xml ? usual : encoding;
    }
    const int compression = element.words("compression").empty()
                                ? 0
                                : element.member("compression").as(Choice{names::compressions});
    return static_cast<CellEncoding>(static_cast<int>(CellEncoding::Base64) + compression);
}

bool holdsCells(const Element& holder)
{
    if (!holder || holder.isJson()) {
        return holder && (!holder.node().value.empty() || !holder.node().children.empty());
    }
    return std::ranges::any_of(holder.node().children, [](const Node* node) {
        return node->kind == Node::Kind::Text || node->kind == Node::Kind::Cells || node->name == "tile";
    });
}

/// Of a layer or a chunk, which has passed reserveCells.
CellRect areaOf(const Element& holder, const Grid& grid)
{
    const Cell first{holder.get("x", Whole{}, 0), holder.get("y", Whole{}, 0)};
    return {first.x, first.y, first.x + holder.get("width", Whole{1}, grid.width),
            first.y + holder.get("height", Whole{1}, grid.height)};
}

std::string typeOfLayer(const Element& layer)
{
    return layer.isJson() ? layer.words("type") : std::string(layer.node().name);
}

std::vector<Element> chunksOf(const Element& layer)
{
    return (layer.isJson() ? layer : layer.child("data")).list(lists::chunks);
}

bool hasCellsOutsideChunks(const Element& layer, const Grid& grid)
{
    return holdsCells(layer.child("data")) || (!grid.infinite && chunksOf(layer).empty());
}

} // namespace

bool hasOldImageOffset(const Element& layer)
{
    return !layer.has("offsetx") && !layer.has("offsety") &&
           Vec2{layer.get("x", Pixels{}, 0.0), layer.get("y", Pixels{}, 0.0)} != Vec2();
}

void TiledReader::reserveCells(const Element& owner)
{
    const Grid& grid = m_map.grid;
    for (const Element& layer : owner.list(lists::layers)) {
        const std::string type = typeOfLayer(layer);
        if (type == "group") {
            reserveCells(layer);
        } else if (type == (layer.isJson() ? "tilelayer" : "layer")) {
            std::vector<Element> holders = chunksOf(layer);
            if (hasCellsOutsideChunks(layer, grid)) {
                holders.push_back(layer);
            }
            for (const Element& holder : holders) {
                m_loader.reserveCells(
                    holder, grid, {holder.get("x", Whole{}, 0), holder.get("y", Whole{}, 0)},
                    holder.get("width", Whole{1}, grid.width), holder.get("height", Whole{1}, grid.height));
            }
        }
    }
}

void TiledReader::noteGid(const Element& place, const std::string& subject, Gid gid)
{
    if (m_map.tilesets.empty() || withoutFlags(gid) < m_map.tilesets.front().firstGid) {
        place.fail(subject + ": tile " + std::to_string(withoutFlags(gid)) +
                   " is in none of the map's tilesets");
    }
    m_highestGid = std::max(m_highestGid, withoutFlags(gid));
}

void TiledReader::readCells(const Element& holder, CellRect area, const std::string& subject,
                            TileLayer& layer)
{
    const Gid unownedIds =
        m_map.tilesets.empty() ? withoutFlags(~Gid{0}) : m_map.tilesets.front().firstGid - 1;
    decodeCells(holder, layer.encoding, area.width(), area.height(), subject,
                [&](int row, std::span<const Gid> gids) {
                    const auto isUnowned = [&](Gid gid) { return withoutFlags(gid) - 1 < unownedIds; };
                    if (const auto bad = unownedIds == 0 ? gids.end() : std::ranges::find_if(gids, isUnowned);
                        bad != gids.end()) {
                        const std::string cell = std::to_string(area.left + (bad - gids.begin())) + ", " +
                                                 std::to_string(area.top + row);
                        noteGid(holder, subject + ", cell (" + cell + ")", *bad);
                    }

                    Gid highest = m_highestGid;
                    for (const Gid gid : gids) {
                        highest = std::max(highest, withoutFlags(gid));
                    }
                    m_highestGid = highest;
                    layer.cells.setRow({area.left, area.top + row}, gids);
                    m_loader.report(holder, static_cast<double>(row) / area.height());
                });
}

TileLayer TiledReader::readTileLayer(const Element& element, Layer& layer)
{
    const Grid& grid = m_map.grid;
    const std::string subject = "layer " + inQuotes(layer.name);
    const Element data = element.child("data");
    const Element settings = element.isJson() ? element : data;
    FileForm::Cells read{.mapArea = grid.infinite ? CellRect() : grid.cells()};
    if (settings) {
        read.layer.encoding = readEncoding(settings);
    }
    if (hasCellsOutsideChunks(element, grid)) {
        read.area = areaOf(element, grid);
        if (!data) {
            element.fail(subject + " has no cell data");
        }
        readCells(data, read.area, subject, read.layer);
        if (!grid.infinite && read.area != grid.cells()) {
            m_loader.warn(
                element,
                subject +
                    " has another size or position than the map; its cells are placed as Tiled places them");
        }
    }
    const Cell origin{element.get("x", wholePixels, 0), element.get("y", wholePixels, 0)};
    for (const Element& chunk : chunksOf(element)) {
        const CellRect area = areaOf(chunk, grid);
        const Cell first = Cell{area.left, area.top} + origin;
        checkCellsInRange(chunk, grid, first, area.width(), area.height());
        readCells(chunk.isJson() ? chunk.required("data") : chunk,
                  {first.x, first.y, first.x + area.width(), first.y + area.height()}, subject, read.layer);
    }
    element.accept({"width", "height", "startx", "starty"}); // They follow from the cells.
    remember(layer.preserved, element).cells = std::make_unique<FileForm::Cells>(read);
    return read.layer;
}

Layer TiledReader::readLayer(const Element& element)
{
    Layer layer;
    remember(layer.preserved, element);
    layerNameFields(element, layer);
    layerLookFields(element, layer);
    layer.properties = typedProperties(element);
    element.accept({"x", "y"});
    const std::string type = typeOfLayer(element);
    if (type == "objectgroup") {
        ObjectLayer& content = layer.content.emplace<ObjectLayer>();
        objectLayerFields(element, content);
        for (const Element& item : element.list(lists::objects)) {
            m_loader.report(item);
            const MapObject& object = *content.objects.edit().emplace_back(readObject(item));
            if (withoutFlags(object.gid) != 0) {
                noteGid(item, "object " + std::to_string(object.id), object.gid);
            }
        }
    } else if (type == "imagelayer") {
        ImageLayer& content = layer.content.emplace<ImageLayer>(ImageLayer{.image = readImage(element)});
        imageLayerFields(element, content);
        if (hasOldImageOffset(element)) {
            pointFields(element, layer.offset);
        }
    } else if (type == "group") {
        layer.content = GroupLayer{readLayers(element)};
    } else {
        layer.content = readTileLayer(element, layer);
    }
    return layer;
}

std::vector<Layer> TiledReader::readLayers(const Element& owner)
{
    std::vector<Layer> layers;
    for (const Element& element : owner.list(lists::layers)) {
        m_loader.report(element);
        if (element.isJson() && !isKnownJsonLayer(element.node())) {
            const std::string type = element.required("type").as(Words{});
            m_loader.warn(element,
                          "a layer of the unknown type " + excerpt(type) + " is kept, but not shown");
            element.node().understood = false;
        } else {
            layers.push_back(readLayer(element));
        }
    }
    return layers;
}

} // namespace tileweld::io
