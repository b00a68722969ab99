#pragma once

#include "tileweld/collision/Collision.h"

#include <optional>

// Circles, rectangles and rays against the collision, in pixels with y down. Touching counts, on every side
// of a polygon and on either side of a line. Hit or miss is decided without rounding, and the cost follows
// what lies near the probe. A probe with a NaN in it touches nothing.
namespace tileweld {

/// A disc with its rim. One with a negative radius or an infinite centre touches nothing.
struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// Both ends are part of it. One with an infinite end touches nothing.
struct Ray {
    Vec2 from;
    Vec2 to;
};

enum class Surface : std::uint8_t {
    Outline, ///< Of a polygon or one of its holes.
    OpenLine,
    OneWayLine,
    Inside, ///< The ray starts within a polygon, off its outline.
};

/// Which probes one-way lines stop.
enum class OneWayRule : std::uint8_t {
    Hit,
    Ignore,
    FromAbove, ///< Those that move against their open side.
};

/// Where a ray first touches the collision.
struct RayHit {
    Vec2 point;
    /// Of length 1: out of the polygon, or to the ray's side of a line. At a corner it is that of the edge
    /// which faces the ray best. It is (0, 0) for Surface::Inside.
    Vec2 normal;
    double distance = 0; ///< From the ray's start.
    Surface surface = Surface::Outline;
    std::string group;
    double depth = 0; ///< How far a swept body lies in the surface, along the normal.
};

bool touches(const CollisionGroup& group, const Circle& circle, OneWayRule oneWays = {});
bool touches(const CollisionGroup& group, const Bounds& rectangle, OneWayRule oneWays = {});
std::optional<RayHit> castRay(const CollisionGroup& group, const Ray& ray);

/// Where the hit test's ray crosses the welded outline, as x in pixels, from left to right. Their number is
/// odd just if the group contains the point. It reads the row out to the map's right edge.
std::vector<double> crossingsRightOf(const CollisionGroup& group, Vec2 point);

/// These take in every group, sensors too.
bool touches(const Collision& collision, const Circle& circle);
bool touches(const Collision& collision, const Bounds& rectangle);
std::optional<RayHit> castRay(const Collision& collision, const Ray& ray, OneWayRule oneWays = {});
/// Moves a body's centre along `way`. The hit has the point that it touches, and the distance that it went.
/// Unlike the others these round: to slide along a surface or leave it, from up to 1/8 px deep, is no hit.
/// A body that starts deeper, also on a line, is Surface::Inside.
std::optional<RayHit> castBox(const Collision& collision, Vec2 size, const Ray& way, OneWayRule oneWays);
std::optional<RayHit> castCircle(const Collision& collision, double radius, const Ray& way,
                                 OneWayRule oneWays);

/// Sorted.
std::vector<std::string> groupsTouching(const Collision& collision, const Circle& circle);
std::vector<std::string> groupsTouching(const Collision& collision, const Bounds& rectangle);

} // namespace tileweld
