#pragma once

#include "tileweld/model/Map.h"

#include <algorithm>

namespace tileweld::test {

// Layers as text. A digit is that gid, and `!`, `~`, `*`, `_` and `?` are the gids from 10 on: in a rule map,
// Negate, Ignore, NonEmpty, Empty and Other.

using Picture = std::vector<std::string>;
constexpr std::string_view pictureSigns = ".123456789!~*_?";

inline Layer& addPicture(Map& map, const std::string& name, const Picture& rows, Properties properties = {})
{
    TileLayer tiles;
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            tiles.cells.set({x, y}, static_cast<Gid>(pictureSigns.find(rows[y][x])));
        }
    }
    return map.layers.emplace_back(
        Layer{.id = map.nextLayerId++, .name = name, .properties = std::move(properties), .content = tiles});
}

/// The first cells of a layer, with `/` between rows, or "no layer".
inline std::string pictureOfLayer(const Map& map, const std::string& name, int width, int height = 1)
{
    const auto layer = std::ranges::find(map.layers, name, &Layer::name);
    if (layer == map.layers.end()) {
        return "no layer";
    }
    std::string text;
    for (int y = 0; y < height; ++y) {
        text += y > 0 ? "/" : "";
        for (int x = 0; x < width; ++x) {
            text += pictureSigns.at(layer->as<TileLayer>()->cells.at({x, y}));
        }
    }
    return text;
}

} // namespace tileweld::test
