#pragma once

#include "tileweld/geometry/Point.h"

#include <span>
#include <vector>

namespace tileweld::reach {

/// In pixels: how far a planned move keeps from whatever it must miss. It is far more than rounding can add
/// up to, and far less than the lattice.
constexpr double clearance = 1e-4;

/// The values of x from `left` to `right`, both included.
struct Span {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;

    bool isEmpty() const { return left > right; }
    double length() const { return right - left; }
    double middle() const { return (left + right) / 2; }
    bool holds(double x) const { return left <= x && x <= right; }
    double nearestTo(double x) const { return std::max(left, std::min(x, right)); }
    Span grown(double margin) const { return {left - margin, right + margin}; }
    Span within(Span other) const { return {std::max(left, other.left), std::min(right, other.right)}; }
};

/// A convex area of places for the character's feet.
class Zone {
public:
    /// The hull of the points.
    explicit Zone(std::vector<Vec2> points);
    /// Where a body that has that box around its feet touches the hull of the points.
    static Zone touching(std::span<const Vec2> points, const Bounds& box);

    const std::vector<Vec2>& corners() const { return m_corners; }
    const Bounds& bounds() const { return m_bounds; }
    Span spanAt(double y) const;
    /// Give or take rounding.
    bool holds(Vec2 point) const;
    /// The part that lies at least `margin` along `normal` from a point. It may have no corners.
    Zone beyond(Vec2 point, Vec2 normal, double margin) const;

    bool operator==(const Zone&) const = default;

private:
    std::vector<Vec2> m_corners; ///< Clockwise on screen.
    Bounds m_bounds;
};

} // namespace tileweld::reach
