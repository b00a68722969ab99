#include "tests/bench/merge/GeneratedMaps.h"

#include "tests/support/MapBuilding.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

#include <numbers>
#include <random>

namespace tileweld::bench {
namespace {

using namespace test;

constexpr Gid blockGid = 1;
constexpr Gid slopeGid = 2; ///< Solid at the bottom right.
constexpr int commonTileCount = 5;
constexpr int distinctTileCount = 1000;

Map commonMap(int size)
{
    return mapWithTiles({{rectangleShape(0, 0, 16, 16)},
                         {polygonShape({{16, 0}, {16, 16}, {0, 16}})},
                         {rectangleShape(0, 8, 16, 8)},
                         {polygonShape({{0, 16}, {16, 8}, {16, 16}})},
                         {polygonShape({{0, 8}, {16, 0}, {16, 16}, {0, 16}})}},
                        size, size);
}

/// Every tile has a shape of its own, of four to seven points off the pixel grid.
Map distinctMap(int size, std::mt19937& random, std::size_t tileCount = distinctTileCount, double scale = 1)
{
    const auto fraction = [&] { return static_cast<double>(random() % 1000) / 1000; };
    std::vector<std::vector<MapObject>> tiles;
    while (tiles.size() < tileCount) {
        std::vector<Vec2> points(4 + random() % 4);
        for (std::size_t index = 0; index < points.size(); ++index) {
            const double angle = 2 * std::numbers::pi * (static_cast<double>(index) + 0.8 * fraction()) /
                                 static_cast<double>(points.size());
            points[index] =
                Vec2{8, 8} + Vec2{std::cos(angle), std::sin(angle)} * (3 + 5 * fraction()) * scale;
        }
        tiles.push_back({polygonShape(points)});
    }
    return mapWithTiles(tiles, size, size);
}

template <typename GidAt>
Map withLayer(Map map, const GidAt& gidAt)
{
    TileLayer& tiles = *addTileLayer(map).as<TileLayer>();
    tiles.encoding = CellEncoding::Base64Zlib;
    std::vector<Gid> row(map.grid.width);
    for (int y = 0; y < map.grid.height; ++y) {
        for (int x = 0; x < map.grid.width; ++x) {
            row[x] = gidAt(x, y);
        }
        tiles.cells.setRow({0, y}, row);
    }
    return map;
}

/// Noise smoothed into caverns, with slopes in their corners.
Map caveMap(int size, std::mt19937& random)
{
    std::vector<char> rock(static_cast<std::size_t>(size) * size);
    std::ranges::generate(rock, [&] { return random() % 100 < 50; });
    const auto isRock = [&](int x, int y) {
        return x < 0 || y < 0 || x >= size || y >= size || rock[y * size + x] != 0;
    };
    for (int pass = 0; pass < 5; ++pass) {
        std::vector<char> next(rock.size());
        for (int cell = 0; cell < size * size; ++cell) {
            int neighbours = 0;
            for (int near = 0; near < 9; ++near) {
                neighbours += isRock(cell % size + near % 3 - 1, cell / size + near / 3 - 1) ? 1 : 0;
            }
            next[cell] = static_cast<char>(neighbours >= 5);
        }
        rock = next;
    }
    return withLayer(commonMap(size), [&](int x, int y) -> Gid {
        if (isRock(x, y)) {
            return blockGid;
        }
        const bool isCorner = isRock(x - 1, y) != isRock(x + 1, y) && isRock(x, y - 1) != isRock(x, y + 1);
        return isCorner ? slopeGid | (isRock(x - 1, y) ? flipHorizontal : 0) |
                              (isRock(x, y - 1) ? flipVertical : 0)
                        : 0;
    });
}

/// As dense however many there are: about every second object touches another.
Map objectMap(int count, std::mt19937& random)
{
    const int size = static_cast<int>(std::sqrt(count * 6.0)) + 1;
    Map map = distinctMap(size, random);
    const auto upTo = [&](int most) { return static_cast<double>(random() % (most * 100UL)) / 100; };
    std::vector<MapObject> objects(count);
    for (MapObject& object : objects) {
        object = {.shape = ObjectShape::Tile,
                  .position = {upTo(size * 16), upTo(size * 16)},
                  .size = {16 + upTo(32), 16 + upTo(32)},
                  .rotation = upTo(360),
                  .gid = static_cast<Gid>(1 + random() % distinctTileCount)};
    }
    addObjectLayer(map, objects, "objects");
    return map;
}

} // namespace

Map generateMap(const std::string& name)
{
    const std::string kind = name.substr(0, name.find('-'));
    const double number = parseNumber(name.substr(std::min(kind.size() + 1, name.size()))).value_or(0);
    const int size =
        number >= 1 && number <= (kind == "objects" ? 1e6 : 16384) ? static_cast<int>(number) : 0;
    std::mt19937 random(1);
    const auto anyTile = [&](Gid count) {
        const auto id = static_cast<Gid>(1 + random() % count);
        return id | static_cast<Gid>(random() % 8) * flipDiagonal;
    };

    if (size > 0 && kind == "cave") {
        return caveMap(size, random);
    }
    if (size > 0 && kind == "noise") {
        return withLayer(commonMap(size),
                         [&](int, int) { return random() % 10 < 6 ? anyTile(commonTileCount) : 0; });
    }
    if (size > 0 && kind == "snake") { // Toothed rows, joined at alternate ends.
        return withLayer(commonMap(size), [&](int x, int y) {
            const bool isJoint = x == (y / 3 % 2 == 0 ? size - 1 : 0);
            return y % 3 == 0 || isJoint || (y % 3 == 1 && x % 2 == 0 && x > 1 && x < size - 2) ? blockGid
                                                                                                : 0;
        });
    }
    if (size > 0 && kind == "sieve") {
        return withLayer(commonMap(size), [&](int x, int y) {
            return x % 2 == 1 && y % 2 == 1 && std::max(x, y) < size - 1 ? 0 : blockGid;
        });
    }
    if (size > 0 && kind == "layers") {
        Map map = distinctMap(size, random);
        while (map.layers.size() < 4) {
            map = withLayer(map, [&](int, int) { return anyTile(distinctTileCount); });
        }
        return map;
    }
    if (size > 0 && kind == "forest") { // A tenth of the cells have a shape that spills over its neighbours.
        constexpr Gid treeCount = 12;
        return withLayer(distinctMap(size, random, treeCount, 3), [&](int, int) {
            return random() % 10 == 0 ? static_cast<Gid>(1 + random() % treeCount) : 0;
        });
    }
    if (size > 0 && kind == "objects") {
        return objectMap(size, random);
    }
    throw Error(
        {{},
         "",
         "cannot make " + inQuotes(name) +
             "; try cave-256, noise-256, snake-256, sieve-256, layers-128, forest-400 or objects-10000"});
}

} // namespace tileweld::bench
