#include "tests/bench/merge/Timing.h"

#include <tileweld/World.h>

#include <iostream>
#include <random>

using namespace tileweld;
using namespace tileweld::bench;

namespace {

struct DigTimings {
    std::vector<double> microseconds;
    std::vector<double> newPoints;
};

/// Empties random cells of the top tile layer, within `side` cells of the origin, one per update.
DigTimings dig(World& world, unsigned side)
{
    constexpr int attempts = 4000;
    const int layer = static_cast<int>(world.layerNames().size()) - 1;
    std::mt19937 random(1);
    DigTimings timings;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const CellPosition cell{static_cast<int>(random() % side), static_cast<int>(random() % side)};
        if (world.tile(layer, cell) == 0) {
            continue;
        }
        OutlineChanges changes;
        timings.microseconds.push_back(1000 * millisecondsOf([&] {
                                           world.setTile(layer, cell, 0);
                                           changes = world.update();
                                       }));
        timings.newPoints.push_back(0);
        for (const Outline& outline : changes.added) {
            timings.newPoints.back() += static_cast<double>(outline.points.size());
        }
    }
    return timings;
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 3 || std::stoi(argv[2]) < 1) {
        std::cerr << "Usage: tileweld-library-bench MAP CELLS_A_SIDE\n";
        return 2;
    }
    std::optional<World> world;
    std::cout << "{\"loadMs\": " << millisecondsOf([&] { world.emplace(argv[1]); });
    std::cout << ", \"firstUpdateMs\": " << millisecondsOf([&] { world->update(); });
    std::cout << ", \"regionsMs\": " << millisecondsOf([&] { world->regions(); });
    const DigTimings timings = dig(*world, std::stoi(argv[2]));
    std::cout << ", \"digP50Us\": " << percentile(timings.microseconds, 0.5)
              << ", \"digP99Us\": " << percentile(timings.microseconds, 0.99)
              << ", \"newPointsP99\": " << percentile(timings.newPoints, 0.99) << "}\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
