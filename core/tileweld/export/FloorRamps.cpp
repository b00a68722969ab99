#include "tileweld/export/FloorRamps.h"

#include <map>
#include <set>

namespace tileweld {
namespace {

// In the engine's units. Godot lets a body sink by 0.3, and Matter by less.
constexpr double sinkDepth = 0.5;
constexpr double rampSlope = 0.125; ///< A steeper one makes a fast body hop.

Vec2 unitTowards(Point from, Point to)
{
    return (toPixels(to) - toPixels(from)) * (unitsPerPixel / distanceBetween(from, to));
}

/// In pixels.
struct Ramp {
    Vec2 corner;
    Vec2 back; ///< Along the floor, away from the corner.
    Vec2 down; ///< Into the solid.
    Vec2 top;  ///< On the floor.
    Vec2 foot; ///< On the hidden edge.
    double run;
    double depth;
};

/// Nothing if the hidden edge is as shallow as a ramp already, or the floor is too short for one.
std::optional<Ramp> rampAt(const FloorJoint& joint, double pixelsPerUnit)
{
    const Vec2 corner = toPixels(joint.at);
    const Vec2 back = unitTowards(joint.at, joint.floorEnd);
    const Vec2 down = Vec2{back.y, -back.x} * (joint.isAhead ? 1 : -1);
    const Vec2 hidden = unitTowards(joint.at, joint.hiddenEnd);
    // A line is lowered by as much again.
    const double depth = sinkDepth * pixelsPerUnit * (joint.neighbour.floor.kind == Surface::Outline ? 1 : 2);
    const double run = std::min(depth / rampSlope, distanceBetween(corner, toPixels(joint.floorEnd)) / 2);
    const double steepness = dotProduct(hidden, down);
    if (run < std::max(pixelsPerUnit, 0.25) || steepness < depth / run) {
        return std::nullopt;
    }
    return Ramp{corner, back, down, corner + back * run, corner + hidden * (depth / steepness), run, depth};
}

/// What lies beneath the ramp of a convex piece. A point that is nearly on it stays, or it would get a twin.
Line partBeneath(const Line& piece, const Ramp& ramp)
{
    const Vec2 along = ramp.foot - ramp.top;
    const auto sideOf = [&](Vec2 point) {
        return along.x * (point.y - ramp.top.y) - along.y * (point.x - ramp.top.x);
    };
    const auto heightOf = [&](Point point) {
        constexpr double nearly = 0.05;
        const double height = sideOf(toPixels(point)) / sideOf(ramp.corner);
        return std::abs(height) < nearly ? 0 : height;
    };
    Line kept;
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const Point from = piece[index];
        const Point to = cornerOf(piece, index).after;
        const double start = heightOf(from);
        const double end = heightOf(to);
        if (start <= 0) {
            kept.push_back(from);
        }
        if (start * end < 0) {
            kept.push_back(
                toLattice(toPixels(from) + (toPixels(to) - toPixels(from)) * (start / (start - end))));
        }
    }
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

/// Level with the floor where the corner was, and a ramp at either end.
Line capOver(const Ramp& ramp, const FloorJoint& joint)
{
    const Vec2 neighbour = unitTowards(joint.at, joint.neighbour.farEnd);
    const Vec2 onward = dotProduct(neighbour, ramp.down) > 0 ? neighbour : ramp.back * -1;
    const Vec2 depth = ramp.down * ramp.depth;
    Line cap{toLattice(ramp.top + ramp.back * ramp.run + depth), toLattice(ramp.top), joint.at,
             toLattice(ramp.corner + onward * ramp.run + depth)};
    if (!joint.isAhead) {
        std::ranges::reverse(cap);
    }
    return cap;
}

/// Sheds the lowest corners as triangles, since a cut that ends on a floor would be a seam.
void addWithFewCorners(PolygonSet& pieces, Line piece, std::size_t most)
{
    while (piece.size() > most) {
        const auto lowest = std::ranges::max_element(piece);
        const auto [before, at, after] = cornerOf(piece, static_cast<std::size_t>(lowest - piece.begin()));
        if (const std::array ear{before, at, after}; doubledArea(ear) > 0) {
            pieces.addPolygon(ear);
        }
        piece.erase(lowest);
    }
    if (piece.size() >= 3 && doubledArea(piece) > 0) {
        pieces.addPolygon(piece);
    }
}

void rampPieces(ExportGroup& group, const std::map<Point, const FloorJoint*>& joints, double pixelsPerUnit,
                std::size_t mostCorners)
{
    PolygonSet pieces;
    std::map<Point, Line> caps;
    for (const Polygon polygon : group.polygons) {
        Line piece(polygon.outer().begin(), polygon.outer().end());
        for (const Point corner : polygon.outer()) {
            const auto joint = joints.find(corner);
            if (const auto ramp =
                    joint != joints.end() ? rampAt(*joint->second, pixelsPerUnit) : std::nullopt) {
                piece = partBeneath(piece, *ramp);
                // Under a platform, a cap would be in the way of a jump.
                if (joint->second->neighbour.floor.kind == Surface::Outline) {
                    caps.emplace(corner, capOver(*ramp, *joint->second));
                }
            }
        }
        addWithFewCorners(pieces, std::move(piece), mostCorners);
    }
    for (auto& [corner, cap] : caps) {
        addWithFewCorners(pieces, std::move(cap), mostCorners);
    }
    group.polygons = std::move(pieces);
}

void sinkLinesThrough(const std::set<Point>& points, std::vector<Line>& lines, double pixelsPerUnit)
{
    for (Line& line : lines) {
        if (std::ranges::any_of(line, [&](Point point) { return points.contains(point); })) {
            for (Point& point : line) {
                point.y += toLattice(sinkDepth * pixelsPerUnit);
            }
        }
    }
}

} // namespace

FloorJoining floorJoiningOf(const ExportOptions& options)
{
    const ExportFormat& format = formatOf(options);
    const FloorJoining joining = format.limits.joinsFloors;
    const PieceShape needed = joining == FloorJoining::Ghosts ? PieceShape::Outline : PieceShape::Convex;
    return options.shape.value_or(format.shapes.front()) == needed ? joining : FloorJoining::None;
}

bool takesRamp(const FloorJoint& joint)
{
    const bool facesUp = joint.isAhead ? joint.floorEnd.x < joint.at.x : joint.at.x < joint.floorEnd.x;
    return joint.floor.kind == Surface::Outline &&
           (facesUp || joint.neighbour.floor.kind == Surface::Outline);
}

void rampFloorJoints(std::vector<ExportGroup>& groups, const Outlines& outlines, const ExportOptions& options)
{
    if (floorJoiningOf(options) != FloorJoining::Ramps) {
        return;
    }
    struct Work {
        std::map<Point, const FloorJoint*> corners;
        std::map<Surface, std::set<Point>> met; ///< A point of each edge that a ramp leads onto.
    };
    std::map<std::string_view, Work> byGroup;
    const std::vector<FloorJoint> joints = floorJointsOf(outlines);
    for (const FloorJoint& joint : joints) {
        if (takesRamp(joint)) {
            const auto& [floor, farEnd] = joint.neighbour;
            byGroup[joint.floor.group->name].corners.emplace(joint.at, &joint);
            byGroup[floor.group->name].met[floor.kind].insert(farEnd);
        }
    }
    const double pixelsPerUnit = options.pixelsPerUnit.value_or(formatOf(options).pixelsPerUnit);
    for (ExportGroup& group : groups) {
        if (const auto work = byGroup.find(group.name); work != byGroup.end()) {
            rampPieces(group, work->second.corners, pixelsPerUnit,
                       static_cast<std::size_t>(options.maxVertices));
            sinkLinesThrough(work->second.met[Surface::OpenLine], group.lines, pixelsPerUnit);
            sinkLinesThrough(work->second.met[Surface::OneWayLine], group.oneWayLines, pixelsPerUnit);
        }
    }
}

} // namespace tileweld
