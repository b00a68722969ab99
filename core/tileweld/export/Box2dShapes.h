#pragma once

#include "tileweld/export/ExportGeometry.h"

#include <functional>

// The shapes that Box2D is given, by the box2d format and by the editor's play test.
namespace tileweld {

enum class Box2dKind {
    Polygon, ///< Convex.
    Loop,
    Chain,  ///< Its first and last points are ghosts.
    OneWay, ///< A chain without a twin that faces the other way.
};

/// The points are in map space. Box2D takes them with y mirrored, and so in reverse order.
using Box2dShapeVisitor = std::function<void(Box2dKind kind, std::span<const Point> points)>;

void forEachBox2dShape(const ExportGroup& group, double pixelsPerMeter, const Box2dShapeVisitor& visit);

/// Leaves out the edges of one shape that are clear of `area`. Each run of the others becomes a chain whose
/// ghosts are the points next to it, so a body inside the area cannot tell. A polygon stays whole or goes.
void forEachBox2dPartIn(const Bounds& area, Box2dKind kind, std::span<const Point> points,
                        const Box2dShapeVisitor& visit);

} // namespace tileweld
