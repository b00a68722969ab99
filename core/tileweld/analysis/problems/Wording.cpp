#include "tileweld/analysis/problems/Wording.h"

#include "tileweld/base/Text.h"

#include <array>

namespace tileweld::problems {
namespace {

std::string tilesetSuffix(const Map& map, Culprit tile)
{
    return map.tilesets.size() > 1 ? " in " + inQuotes(map.tilesets[tile.owner].tileset->name) : "";
}

std::string_view shapeNoun(ObjectShape type)
{
    switch (type) {
    case ObjectShape::Rectangle:
        return "box";
    case ObjectShape::Polygon:
        return "polygon";
    case ObjectShape::Polyline:
        return "line";
    default:
        return "shape";
    }
}

} // namespace

std::string inPixels(double length)
{
    const double scale = length < 0.01 ? 1000 : length < 1 ? 100 : 10;
    return formatNumber(std::max(std::round(length * scale), 1.0) / scale) + " px";
}

std::string counted(ProblemKind kind, std::size_t count)
{
    constexpr std::array<std::string_view, problemKindCount> nouns{
        "gap",  "sliver hole", "sliver polygon", "step", "place", "place", "place",   "seam",
        "edge", "place",       "tile",           "map",  "place", "place", "opening", "goal"};
    return std::to_string(count)
        .append(" ")
        .append(nouns[static_cast<std::size_t>(kind)])
        .append(count == 1 ? "" : "s");
}

std::string culpritName(const Map& map, Culprit culprit)
{
    if (culprit.type == Culprit::Type::Tile) {
        return "tile " + std::to_string(culprit.item) + tilesetSuffix(map, culprit);
    }
    std::string layer = "layer " + inQuotes(map.findLayer(culprit.owner)->name);
    if (culprit.type == Culprit::Type::Layer) {
        return layer;
    }
    return "object " + std::to_string(objectOf(map, culprit).id) + " on " + layer;
}

std::string shapeName(const Map& map, std::span<const Culprit> tiles, ObjectShape type)
{
    std::string name = "tile " + std::to_string(tiles.front().item) + "'s ";
    name.append(shapeNoun(type)).append(tilesetSuffix(map, tiles.front()));
    return tiles.size() > 1 ? name + " (and " + std::to_string(tiles.size() - 1) + " like it)" : name;
}

const MapObject& objectOf(const Map& map, Culprit object)
{
    return *(*map.findLayer(object.owner)->as<ObjectLayer>()->objects)[object.item];
}

} // namespace tileweld::problems
