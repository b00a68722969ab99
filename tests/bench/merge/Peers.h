#pragma once

#include "tileweld/collision/Outlines.h"

#include <optional>

// Other libraries' unions. Each gets one group's shapes as simple clockwise rings that are ready in memory,
// and is timed up to polygons with their holes assigned.
namespace tileweld::bench {

struct PeerRun {
    double milliseconds = 0;
    double area = 0; ///< px²
};

/// Nothing if the method does not apply to these shapes.
using PeerUnion = std::optional<PeerRun> (*)(const std::vector<Line>& rings);

/// Its 90° or 45° set where the shapes allow.
std::optional<PeerRun> uniteWithBoost(const std::vector<Line>& rings);
std::optional<PeerRun> uniteWithClipper(const std::vector<Line>& rings);
std::optional<PeerRun> uniteWithGeos(const std::vector<Line>& rings);
/// Applies if the shapes do not overlap and meet vertex to vertex.
std::optional<PeerRun> uniteWithGeosCoverage(const std::vector<Line>& rings);

/// Tests points against prepared geometry. Returns the nanoseconds per point, and which of them hit.
std::pair<double, std::vector<bool>> hitWithGeos(const Outlines& outlines, const std::vector<Vec2>& points);

} // namespace tileweld::bench
