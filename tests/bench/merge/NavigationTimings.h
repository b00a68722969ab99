#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

#include <QJsonObject>

#include <ctime>

namespace tileweld::bench {

/// Of all threads together.
template <typename Work>
double processorMillisecondsOf(const Work& work)
{
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct PeerMesh {
    double milliseconds = 0;
    std::size_t polygons = 0;
    std::vector<std::array<Vec2, 2>> border;
};

/// With cells of 1 px, and Recast's quickest way to make regions. Cutting the walls into triangles is not
/// timed.
PeerMesh recastMesh(const Outlines& outlines, const Bounds& bounds, int radius);

/// The navigation mesh, paths on it and reach, each from scratch and after strokes.
QJsonObject timeNavigation(const Map& map, int runs, bool withPeers);

} // namespace tileweld::bench
