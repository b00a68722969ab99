#pragma once

#include "tileweld/analysis/problems/TileSnaps.h"

namespace tileweld::problems {

/// Everything that is wrong with a map, whether or not the map has turned its kind off.
struct Examination {
    Examination(const Map& map, const Collision& collision, const Outlines& outlines,
                std::span<const EdgeLimit> limits, Progress* progress);

    TileSnaps snaps;
    std::vector<Problem> problems;
};

/// The per-tile method leaves every join open on purpose, so its shapes are judged by how they would weld.
Map withShapesWelded(Map map);

} // namespace tileweld::problems
