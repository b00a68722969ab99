// Times an LDtk project's rules on large levels, made by repeating its first one. Prints JSON.

#include "tests/autolayers/AutoLayerReferee.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/rules/autolayer/Follow.h"

#include <chrono>
#include <iostream>
#include <random>

using namespace tileweld;

namespace {

double millisecondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double bestOfFive(const std::function<void()>& work)
{
    std::array<double, 5> times{};
    std::ranges::generate(times, [&] { return millisecondsOf(work); });
    return std::ranges::min(times);
}

Layer& valueLayerOf(Map& map)
{
    const auto found = std::ranges::find_if(
        map.layers, [](const Layer& layer) { return layer.ldtk && !layer.ldtk->definition->values.empty(); });
    if (found == map.layers.end()) {
        throw Error({map.path, "", "the first level has no IntGrid values"});
    }
    return *found;
}

Project repeatedLevel(Map level, int side)
{
    Project small;
    addMap(small, 0, level);
    const LdtkLayer source = *valueLayerOf(level).ldtk;
    const double pixels = 1.0 * side * source.definition->cellSize;
    Project large = small;
    resizeLdtkLevel(large, 0, {0, 0, pixels, pixels});
    TileGrid& values = valueLayerOf(large.maps.at(0).edit()).ldtk->values;
    for (int index = 0; index < side * side; ++index) {
        values.set({index % side, index / side},
                   source.values.at({index % side % source.size.x, index / side % source.size.y}));
    }
    followEdit(small, large);
    return large;
}

void timeRecomputing(const Map& map)
{
    const char* separator = "";
    for (const Layer& layer : map.layers) {
        if (const std::optional<AutoLayer> rules = AutoLayer::of(map, layer);
            rules && !rules->rules.empty()) {
            TileStacks fast;
            TileStacks plain;
            const double fastMs =
                bestOfFive([&] { rules->draw(std::array{layer.ldtk->cells()}, fast = {}); });
            const double plainMs = bestOfFive([&] { plain = test::plainAutoTiles(*rules); });
            std::cout << std::exchange(separator, ",") << "\n    {\"layer\": \"" << layer.name
                      << R"(", "rules": )" << rules->rules.size() << R"(, "tiles": )" << fast.all().size()
                      << R"(, "ms": )" << fastMs << R"(, "plainMs": )" << plainMs << R"(, "times": )"
                      << plainMs / fastMs << R"(, "equal": )" << std::boolalpha << (fast == plain) << '}';
        }
    }
}

/// From the painted cell to the rules, the diff and the collision.
void timeStrokes(Project project)
{
    Merger merger;
    merger.update(*project.maps.at(0));
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): every run paints the same.
    std::vector<double> times(500);
    std::ranges::generate(times, [&] {
        return millisecondsOf([&] {
            Map map = *project.maps.at(0);
            Layer& layer = valueLayerOf(map);
            const Cell cell{static_cast<int>(random() % layer.ldtk->size.x),
                            static_cast<int>(random() % layer.ldtk->size.y)};
            layer.as<TileLayer>()->cells.set(
                cell, layer.ldtk->values.at(cell) == 0 ? layer.ldtk->parts.firstValueGid : 0);
            Project next = project;
            setMap(next, 0, std::move(map));
            followEdit(project, next);
            merger.update(ProjectDiff(project, next).maps.at(0));
            project = std::move(next);
        });
    });
    std::ranges::sort(times);
    std::cout << R"({"medianMs": )" << times[times.size() / 2] << R"(, "p99Ms": )"
              << times[times.size() * 99 / 100] << '}';
}

} // namespace

int main(int count, char** arguments)
{
    if (count != 2) {
        std::cerr << "Usage: tileweld-autolayer-bench PROJECT.ldtk\n";
        return 2;
    }
    try {
        const Map level = readLdtk(arguments[1]).levels.at(0).map;
        std::cout << R"({"recompute512": [)";
        timeRecomputing(*repeatedLevel(level, 512).maps.at(0));
        for (const int side : {64, 2048}) {
            std::cout << (side == 64 ? "]," : ",") << "\n \"stroke" << side << "\": ";
            timeStrokes(repeatedLevel(level, side));
        }
        std::cout << "}\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
