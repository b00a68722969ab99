#include "tests/bench/frames/GeneratedWorld.h"

#include "editor/features/files/Samples.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <cmath>

namespace tileweld {
namespace {

constexpr int generatedLevelSide = 100;

Map levelCutFrom(const Map& sample, Cell corner)
{
    Map level = sample;
    level.grid.width = level.grid.height = generatedLevelSide;
    for (std::size_t index = 0; index < sample.layers.size(); ++index) {
        const TileGrid& source = sample.layers[index].as<TileLayer>()->cells;
        TileGrid& cells = level.layers[index].as<TileLayer>()->cells;
        for (int y = 0; y < generatedLevelSide; ++y) {
            for (int x = 0; x < generatedLevelSide; ++x) {
                cells.set({x, y}, source.at({(corner.x + x) % sample.grid.width,
                                             (corner.y + y) % sample.grid.height}));
            }
        }
    }
    return level;
}

} // namespace

std::filesystem::path writeWorld(const std::filesystem::path& folder, int levels)
{
    const Map sample = readMap(sampleFile("platformer")).map;
    const auto write = [&](const std::filesystem::path& file, Cell corner) {
        create_directories(file.parent_path());
        writeFileAtomically(file, serializeMap(levelCutFrom(sample, corner), file).bytes);
    };
    write(folder / "alone/levels/level.tmx", {});

    ProjectFile world{.path = folder / "world/generated.world"};
    const auto columns = static_cast<int>(std::ceil(std::sqrt(levels)));
    const Vec2 cellSize{1.0 * sample.grid.tileWidth, 1.0 * sample.grid.tileHeight};
    for (int index = 0; index < levels; ++index) {
        const Cell corner{index % columns * generatedLevelSide, index / columns * generatedLevelSide};
        world.levels.push_back({.file = folder / "world" / ("level-" + std::to_string(index) + ".tmx"),
                                .origin = {corner.x * cellSize.x, corner.y * cellSize.y},
                                .size = cellSize * generatedLevelSide});
        write(world.levels.back().file, corner);
    }
    writeFileAtomically(world.path, serializeProjectFile(world));
    return world.path;
}

} // namespace tileweld
