#pragma once

#include "tileweld/collision/query/ShapeIndex.h"

namespace tileweld {

/// Snap rounding moves an edge by at most half the diagonal of a lattice square.
constexpr double snapReach = 0.75 / unitsPerPixel;

/// An edge, measured in lattice units from its start.
class EdgeRuler {
public:
    explicit EdgeRuler(const Segment& edge)
        : m_edge(edge), m_from(toPixels(edge.from)), m_along(toPixels(edge.to) - m_from)
    {
        m_length = std::sqrt(m_along.x * m_along.x + m_along.y * m_along.y) * unitsPerPixel;
    }

    std::int64_t length() const { return std::llround(m_length); }
    Vec2 pointAt(double distance) const { return m_from + m_along * (distance / m_length); }
    /// Exact at both ends.
    Point latticePointAt(std::int64_t distance) const
    {
        return distance <= 0          ? m_edge.from
               : distance >= length() ? m_edge.to
                                      : toLattice(pointAt(static_cast<double>(distance)));
    }
    /// Of the nearest point on the edge's line.
    double distanceOf(Vec2 point) const
    {
        const Vec2 way = point - m_from;
        return (way.x * m_along.x + way.y * m_along.y) * unitsPerPixel * unitsPerPixel / m_length;
    }

    /// The part of the edge that a shape's edge runs along.
    std::optional<Stretch> stretchAlong(const Segment& edge, const ShapeIndex::Found& found) const
    {
        double from = distanceOf(toPixels(edge.from) + found.offset);
        double to = distanceOf(toPixels(edge.to) + found.offset);
        if (found.shape->shape().kind == ShapeKind::Open && to < from) {
            std::swap(from, to);
        }
        from = std::max(from, 0.0);
        to = std::min(to, m_length);
        const auto isNear = [&](double at) {
            return distanceToEdge(pointAt(at) - found.offset, edge) <= snapReach;
        };
        if (from >= to || !isNear(from) || !isNear(to) || std::llround(from) == std::llround(to)) {
            return std::nullopt;
        }
        return Stretch{std::llround(from), std::llround(to), found.source};
    }

private:
    Segment m_edge;
    Vec2 m_from;
    Vec2 m_along;
    double m_length;
};

} // namespace tileweld
