#include "tileweld/formats/tiled/AutomapTiles.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Pictures.h"

#include <array>
#include <cmath>

namespace tileweld {
namespace {

constexpr int specialTileSide = 32;

/// A white sign on a coloured plate.
struct SpecialTile {
    const char* matchType;
    std::array<double, 3> plate;
    double strokeWidth;
    std::vector<std::pair<Vec2, Vec2>> strokes;
};

/// The plate lets a tile on a layer below show through.
std::string pictureOf(const SpecialTile& tile)
{
    constexpr double plateOpacity = 0.82;
    constexpr double cornerRadius = 5;
    constexpr double inset = 1.5 + cornerRadius;
    const auto coverage = [](double distance, double radius) {
        return std::clamp(radius - distance + 0.5, 0.0, 1.0);
    };
    Bitmap bitmap{{specialTileSide, specialTileSide}};
    for (int y = 0; y < specialTileSide; ++y) {
        for (int x = 0; x < specialTileSide; ++x) {
            const Vec2 point{x + 0.5, y + 0.5};
            const Vec2 core{std::clamp(point.x, inset, specialTileSide - inset),
                            std::clamp(point.y, inset, specialTileSide - inset)};
            double sign = 0;
            for (const auto& [from, to] : tile.strokes) {
                sign = std::max(sign, coverage(distanceBetween(point, nearestOnSegment(point, from, to)),
                                               tile.strokeWidth / 2));
            }
            for (const double channel : tile.plate) {
                bitmap.bytes.push_back(static_cast<std::uint8_t>(std::lerp(channel, 255.0, sign)));
            }
            bitmap.bytes.push_back(
                static_cast<std::uint8_t>(255 * coverage(distanceBetween(point, core), cornerRadius) *
                                          std::lerp(plateOpacity, 1.0, sign)));
        }
    }
    return encodePng(bitmap);
}

Tileset drawSpecialTiles()
{
    const std::array<SpecialTile, 5> tiles{{
        {"Negate", {205, 60, 55}, 4.5, {{{16, 8}, {16, 17}}, {{16, 24}, {16, 24}}}},
        {"Ignore", {110, 116, 125}, 4.5, {{{9, 16}, {9, 16}}, {{16, 16}, {16, 16}}, {{23, 16}, {23, 16}}}},
        {"NonEmpty", {40, 145, 85}, 16, {{{16, 16}, {16, 16}}}},
        {"Empty",
         {50, 110, 190},
         2,
         {{{9, 9}, {23, 9}}, {{23, 9}, {23, 23}}, {{23, 23}, {9, 23}}, {{9, 23}, {9, 9}}}},
        {"Other",
         {205, 125, 20},
         2.6,
         {{{8, 12.5}, {24, 12.5}}, {{8, 19.5}, {24, 19.5}}, {{20, 7}, {12, 25}}}},
    }};
    Tileset tileset{.name = "Automapping Rules",
                    .tileWidth = specialTileSide,
                    .tileHeight = specialTileSide,
                    .rendersAtGridSize = true,
                    .preservesAspect = true};
    for (const SpecialTile& tile : tiles) {
        tileset.tiles[tileset.tileCount++] = {
            .image = {.embeddedData = pictureOf(tile), .width = specialTileSide, .height = specialTileSide},
            .properties = {{"MatchType", tile.matchType}}};
    }
    return tileset;
}

} // namespace

Tileset automapTiles(std::string_view spelledPath)
{
    static const Tileset drawn = drawSpecialTiles();
    Tileset tileset = drawn;
    tileset.path = pathFromUtf8(spelledPath);
    return tileset;
}

bool isAutomapTilesPath(std::string_view path)
{
    return path.substr(path.starts_with("qrc") ? 3 : 0) == automapTilesPath;
}

} // namespace tileweld
