#include "tileweld/geometry/Transform.h"

#include <numbers>

namespace tileweld {

Transform Transform::rotation(double degrees)
{
    const double turn = std::fmod(degrees, 360);
    double sine = std::sin(turn * std::numbers::pi / 180);
    double cosine = std::cos(turn * std::numbers::pi / 180);
    if (std::fmod(turn, 90) == 0) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    return {{cosine, sine}, {-sine, cosine}, {}};
}

Transform Transform::inverted() const
{
    const double scale = determinant();
    if (scale == 0) {
        return {};
    }
    Transform inverse{{yAxis.y / scale, -xAxis.y / scale}, {-yAxis.x / scale, xAxis.x / scale}, {}};
    inverse.origin = inverse.direction(origin) * -1;
    return inverse;
}

Bounds Transform::operator()(const Bounds& bounds) const
{
    Bounds image;
    if (bounds.isEmpty()) {
        return image;
    }
    for (const double y : {bounds.top, bounds.bottom}) {
        for (const double x : {bounds.left, bounds.right}) {
            image.include((*this)(Vec2{x, y}));
        }
    }
    return image;
}

} // namespace tileweld
