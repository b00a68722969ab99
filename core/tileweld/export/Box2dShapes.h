#pragma once

#include "tileweld/collision/chains/FloorJoints.h"
#include "tileweld/export/EdgeMaterials.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportGeometry.h"

#include <functional>

// The shapes that Box2D is given, by the formats for it and by the editor's play test.
namespace tileweld {

enum class Box2dKind {
    Polygon, ///< Convex.
    Loop,
    Chain,  ///< Its first and last points are ghosts.
    OneWay, ///< A chain without a twin that faces the other way.
};

struct Box2dShape {
    Box2dKind kind;
    /// In map space. Box2D takes them with y mirrored, and so in reverse order.
    Line points;
    /// Of the edge that starts at each point. An edge to or from a ghost has that of its neighbour.
    std::vector<MaterialNumber> materials;
    /// The first point of the ring or the line that it was made from.
    const Point* source = nullptr;
};

/// Turns groups into shapes. A ring is a loop unless it has joints with other floors. There it is cut into
/// chains: the floor's ghost lies on the neighbour, and the hidden wall stops short of the corner.
class Box2dShapes {
public:
    using Visitor = std::function<void(const Box2dShape&)>;

    /// It points to the groups.
    Box2dShapes(const std::vector<ExportGroup>& groups, const ExportOptions& options);

    /// `group` is one of those.
    void forEachOf(const ExportGroup& group, const Visitor& visit) const;
    /// `part` is one of the object's. The shapes are relative to originOf() the object.
    void forEachOf(const ExportObject& object, const ExportGroup& part, const Visitor& visit) const;
    static Point originOf(const ExportObject& object)
    {
        return object.body.empty() ? Point{0, 0} : toLattice(object.position);
    }

private:
    FloorJoints m_joints;
    double m_pixelsPerMeter;
    double m_simplifyPx;
};

/// The stricter of each limit of Box2D 2.4 and 3.
inline constexpr EngineLimits box2dLimits{.polygonVertices = 8,
                                          .polygonSpacing = 0.02,
                                          .cornerHeight = 0.01,
                                          .chainEdge = 0.005,
                                          .worldSize = 2000,
                                          .categories = 16,
                                          .hasHollowOutlines = true,
                                          .joinsFloors = FloorJoining::Ghosts};

/// For engines that give a whole shape one material: chains that are joined by their ghosts, or the shape
/// itself if it has only one.
std::vector<Box2dShape> splitByMaterial(const Box2dShape& shape);

using Box2dShapeVisitor = std::function<void(Box2dKind kind, std::span<const Point> points)>;

/// Leaves out the edges of one shape that are clear of `area`. Each run of the others becomes a chain whose
/// ghosts are the points next to it, so a body inside the area cannot tell. A polygon stays whole or goes.
void forEachBox2dPartIn(const Bounds& area, Box2dKind kind, std::span<const Point> points,
                        const Box2dShapeVisitor& visit);

} // namespace tileweld
