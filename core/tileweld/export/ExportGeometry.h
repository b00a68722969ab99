#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/export/ExportOptions.h"
#include "tileweld/export/LevelObjects.h"

#include <memory>

namespace tileweld {

class NavMesh;

/// A group as a format will write it, still in map space.
struct ExportGroup : GroupOutline {
    PieceShape shape = PieceShape::Outline; ///< Of `polygons`.
    int category = 0;                       ///< The bit of its layer or category in the engine.
    /// On the outlines and lines as they were merged, so within the simplifying and the engine's tolerance of
    /// these. What they leave out has no material. Those of an object are empty.
    std::vector<MaterialStretch> materialStretches;
    bool hasMaterialAllOver = false;
    PolygonSet uncut; ///< The outlines that `polygons` were cut from, if the options ask for occluders.
};

struct ExportObject : ObjectFacts {
    /// In map space: the shapes of a body, or those of another object that sense. One that blocks comes
    /// first, and none is empty. For an engine, a body's are convex and the groups leave these out.
    std::vector<ExportGroup> parts;
};

struct ExportGeometry {
    /// Sorted by name. One is empty only if all that is in it belongs to objects, and each part of an object
    /// has its group here.
    std::vector<ExportGroup> groups;
    std::vector<ExportObject> objects;
    std::vector<Material> materials;
    std::vector<Message> warnings;
    /// For a format that writes one. Its polygons are then the only group.
    std::shared_ptr<const NavMesh> mesh;
};

/// `outlines` are those of `map`. Simplifies, cuts into pieces, and fits the result to the limits of the
/// format's engine. Throws Error for options that the format cannot take, or Cancelled.
ExportGeometry exportGeometry(const Map& map, const Outlines& outlines, const ExportOptions& options,
                              Progress* progress = nullptr);

} // namespace tileweld
