#include "tileweld/base/Text.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

#include <charconv>

namespace tileweld::io {
namespace {

constexpr int mostWangColors = 254;

/// From a JSON array or from text with commas. A blank entry is -1.
template <size_t Count>
std::array<int, Count> readColorIndices(const Element& element)
{
    std::vector<std::string_view> entries;
    if (element.node().isScalar()) {
        const std::string_view text = element.node().value;
        for (size_t start = 0; start <= text.size() && entries.size() <= Count;
             start += entries.back().size() + 1) {
            entries.push_back(text.substr(start, text.find(',', start) - start));
        }
    }
    for (const Element& item : element.items()) {
        entries.push_back(item.node().value);
    }
    if (entries.size() != Count) {
        element.refuse("it must have " + std::to_string(Count) + " entries");
    }
    std::array<int, Count> indices{};
    for (size_t index = 0; index < Count; ++index) {
        const auto value =
            trimmed(entries[index]).empty() ? -1 : Whole{-1, mostWangColors}.parse(entries[index]);
        if (!value) {
            element.refuse("each entry must be the number of a terrain");
        }
        indices[index] = static_cast<int>(*value);
    }
    return indices;
}

void addWangColors(const std::vector<Element>& elements, WangSet& set)
{
    for (const Element& element : elements) {
        if (set.colors.size() == mostWangColors) {
            element.fail("the set has too many terrains; the limit is " + std::to_string(mostWangColors));
        }
        WangColor& color = set.colors.emplace_back();
        remember(color.preserved, element);
        wangColorFields(element, color);
        color.properties = readProperties(element);
    }
}

void setWangColor(const Element& place, const WangSet& set, std::uint8_t& entry, int color)
{
    if (color > std::ssize(set.colors)) {
        place.fail("terrain " + std::to_string(color) + " is not in the set " + inQuotes(set.name));
    }
    entry = static_cast<std::uint8_t>(color);
}

/// Returns whether the set has the old form, which counts edge and corner colours separately.
bool readWangSet(const Element& element, WangSet& set)
{
    remember(set.preserved, element);
    wangSetFields(element, set);
    set.properties = readProperties(element);
    const std::vector<Element> corners = element.list(lists::cornerColors);
    const std::vector<Element> edges = element.list(lists::edgeColors);
    addWangColors(element.list(lists::wangColors), set);
    addWangColors(corners, set);
    addWangColors(edges, set);
    if (corners.empty() != edges.empty()) {
        set.type = edges.empty() ? WangType::Corner : WangType::Edge;
    }
    for (const Element& tile : element.list(lists::wangTiles)) {
        const auto id = static_cast<int>(tile.required("tileid").as(tileIdRange));
        WangId colors = readWangId(tile);
        for (size_t index = 0; index < colors.size(); ++index) {
            const bool isEdge = index % 2 == 0 && colors[index] != 0;
            setWangColor(tile, set, colors[index],
                         colors[index] + (isEdge ? static_cast<int>(corners.size()) : 0));
        }
        if (!isFlippedWangTile(tile)) {
            set.tiles[id] = colors;
        }
    }
    return !corners.empty() || !edges.empty();
}

WangSet readOldTerrains(const std::vector<Element>& terrains, const std::map<int, Element>& tiles)
{
    constexpr std::array palette{"#ff0000", "#00ff00", "#0000ff", "#ff7700",
                                 "#00e9ff", "#ff00d8", "#ffff00", "#a000ff"};
    WangSet set{.name = "Terrains", .type = WangType::Corner};
    addWangColors(terrains, set);
    for (size_t index = 0; index < set.colors.size(); ++index) {
        set.colors[index].color = palette[index % palette.size()];
    }
    for (const auto& [id, tile] : tiles) {
        if (const Element terrain = tile.member("terrain")) {
            constexpr std::array<size_t, 4> corners{7, 1, 5,
                                                    3}; // Top-left, top-right, bottom-left, bottom-right.
            const std::array<int, 4> indices = readColorIndices<4>(terrain);
            WangId colors{};
            for (size_t corner = 0; corner < corners.size(); ++corner) {
                setWangColor(terrain, set, colors[corners[corner]], indices[corner] + 1);
            }
            if (colors != WangId{}) {
                set.tiles[id] = colors;
            }
        }
    }
    return set;
}

} // namespace

bool isFlippedWangTile(const Element& wangTile)
{
    return std::ranges::count_if(nameList("hflip", "vflip", "dflip"), [&](std::string_view flip) {
               return wangTile.get(flip, Switch{}, false);
           }) > 0;
}

WangId readWangId(const Element& wangTile)
{
    const Element element = wangTile.required("wangid");
    WangId colors{};
    const std::string_view text = element.node().value;
    if (!text.starts_with("0x")) {
        std::ranges::transform(readColorIndices<8>(element), colors.begin(),
                               [](int color) { return static_cast<std::uint8_t>(std::max(color, 0)); });
        return colors;
    }
    std::uint32_t nibbles = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), nibbles, 16);
    if (error != std::errc() || end != text.data() + text.size()) {
        element.refuse("it must have at most 8 hexadecimal digits");
    }
    for (std::uint8_t& color : colors) {
        color = nibbles & 0xF;
        nibbles >>= 4;
    }
    return colors;
}

bool readWangSets(const Element& element, const std::map<int, Element>& tiles, Tileset& tileset)
{
    const std::vector<Element> terrains = element.list(lists::terrains);
    bool isOld = !terrains.empty();
    if (isOld) {
        tileset.wangSets.push_back(readOldTerrains(terrains, tiles));
    }
    for (const Element& set : element.list(lists::wangSets)) {
        isOld |= readWangSet(set, tileset.wangSets.emplace_back());
    }
    return isOld;
}

} // namespace tileweld::io
