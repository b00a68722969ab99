#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"

namespace tileweld::io {
namespace {

void writeWangId(Draft& draft, const WangId& colors)
{
    SyntaxTree& tree = draft.output().tree;
    Node array{.kind = Node::Kind::Array, .name = "wangid"};
    std::string text;
    for (const std::uint8_t color : colors) {
        text += (text.empty() ? "" : ",") + std::to_string(color);
        array.children.push_back(
            &tree.add({.kind = Node::Kind::Literal, .value = tree.keep(std::to_string(color))}));
    }
    if (draft.isJson()) {
        draft.put(std::move(array));
    } else {
        draft.set("wangid", {text});
    }
}

void writeWangTiles(Draft& draft, const WangSet& set)
{
    std::map<int, Element> origins;
    // In the old form the same numbers mean other colours.
    if (draft.origin().list(lists::cornerColors).empty() && draft.origin().list(lists::edgeColors).empty()) {
        for (const Element& tile : draft.origin().list(lists::wangTiles)) {
            if (!isFlippedWangTile(tile)) {
                origins[tile.get("tileid", tileIdRange, 0)] = tile;
            }
        }
    }
    std::vector<const Node*> items;
    const auto offsetOf = [&](int id) {
        return origins[id] ? std::optional(origins[id].node().offset) : std::nullopt;
    };
    for (const int id : idsInFileOrder(set.tiles, offsetOf)) {
        Draft tile = draft.item(lists::wangTiles, origins[id]);
        tile.requiredField("tileid", tileIdRange, id);
        if (!tile.original() || readWangId(tile.original()) != set.tiles.at(id)) {
            writeWangId(tile, set.tiles.at(id));
        }
        items.push_back(tile.node());
    }
    draft.setList(lists::wangTiles, items, Written::InJson);
}

} // namespace

void writeWangSets(Draft& draft, const Tileset& tileset)
{
    draft.setList(lists::terrains, {});
    std::vector<const Node*> sets;
    for (const WangSet& set : tileset.wangSets) {
        Draft item = draft.item(lists::wangSets, originOf(set.preserved));
        wangSetFields(item, set);
        item.setList(lists::cornerColors, {});
        item.setList(lists::edgeColors, {});
        std::vector<const Node*> colors;
        for (const WangColor& color : set.colors) {
            Draft colorItem = item.item(lists::wangColors, originOf(color.preserved));
            wangColorFields(colorItem, color);
            writeProperties(colorItem, color.properties);
            colors.push_back(colorItem.node());
        }
        item.setList(lists::wangColors, colors, Written::InJson);
        writeWangTiles(item, set);
        writeProperties(item, set.properties);
        sets.push_back(item.node());
    }
    draft.setList(lists::wangSets, sets);
}

} // namespace tileweld::io
