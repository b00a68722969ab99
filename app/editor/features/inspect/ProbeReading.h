#pragma once

#include "render/OutlineIndex.h"
#include "tileweld/collision/query/Queries.h"

#include <QStringList>

#include <variant>

namespace tileweld {

struct PointProbe {
    Vec2 point;
    bool explains = false;
};

using Probe = std::variant<PointProbe, Circle, Bounds, Ray>;

/// What a probe finds.
struct ProbeReading {
    bool isHit = false;
    QStringList text;              ///< The verdict, then the details.
    std::vector<double> crossings; ///< Of a point that explains itself: where its ray crosses an edge.
    std::optional<RayHit> rayHit;
};

ProbeReading readProbe(const Probe& probe, const Collision& collision);

/// Sorted. A ray touches only what it meets first, which `reading` has.
std::vector<PolygonId> polygonsTouched(const Probe& probe, const ProbeReading& reading,
                                       const OutlineIndex& outlines);
/// They point into the outlines.
std::vector<const Line*> linesTouched(const Probe& probe, const ProbeReading& reading,
                                      const OutlineIndex& outlines);

} // namespace tileweld
