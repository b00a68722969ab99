#pragma once

#include "tileweld/geometry/Point.h"

#include <span>
#include <string>
#include <string_view>

namespace tileweld {

/// How map space becomes a target's space.
struct TargetAxes {
    double pixelsPerUnit = 1;
    bool yUp = false; ///< Mirrors y, and reverses each list of points so that its winding keeps its sign.
};

/// The text around the numbers of a list of points.
struct PointSyntax {
    std::string_view beforeX;
    std::string_view beforeY;
    std::string_view afterY;
    std::string_view separator;
    bool keepsFraction = false; ///< Writes 2 as 2.0.
};

/// Builds a file's text. Coordinates come out in plain decimals: exact in pixels, and otherwise with
/// enough digits to tell lattice points apart.
class TextWriter {
public:
    /// `pointCount` only saves the text from being moved as it grows.
    explicit TextWriter(TargetAxes axes = {}, std::size_t pointCount = 0);

    TextWriter& operator<<(std::string_view text);
    TextWriter& operator<<(std::size_t count);

    TextWriter& point(Point point, const PointSyntax& syntax) { return points({&point, 1}, syntax); }
    TextWriter& points(std::span<const Point> points, const PointSyntax& syntax);

    /// A distance or a single coordinate, in the target's units.
    TextWriter& length(double pixels);
    /// The same from lattice units, written as a coordinate is.
    TextWriter& units(std::int64_t count);

    bool isYUp() const { return m_axes.yUp; }
    std::string take() { return std::move(m_text); }

private:
    char* writeCoordinate(char* at, std::int64_t units, bool keepsFraction) const;

    TargetAxes m_axes;
    int m_decimals;
    std::string m_text;
};

/// As [[x,y],[x,y]].
inline void writeJsonPoints(TextWriter& out, std::span<const Point> points)
{
    (out << "[").points(points, {"[", ",", "]", ","}) << "]";
}

constexpr std::string_view boolText(bool value)
{
    return value ? "true" : "false";
}

/// Gives nothing the first time, and its text from then on.
class Separator {
public:
    explicit Separator(std::string_view text) : m_text(text) {}
    std::string_view operator()()
    {
        const bool wasUsed = m_used;
        m_used = true;
        return wasUsed ? m_text : "";
    }

private:
    std::string_view m_text;
    bool m_used = false;
};

} // namespace tileweld
