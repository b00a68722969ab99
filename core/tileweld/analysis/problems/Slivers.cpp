#include "tileweld/analysis/problems/Survey.h"

namespace tileweld::problems {

bool findSliver(const Survey& survey, const Contour& ring, bool isHole)
{
    double perimeter = 0;
    Ruler longest({}, {});
    for (std::size_t index = 0; index < ring.edgeCount(); ++index) {
        const ContourEdge edge{&ring, index};
        const double length = distanceBetween(edge.pixel(0), edge.pixel(1));
        perimeter += length;
        if (length > longest.length) {
            longest = Ruler(edge.pixel(0), edge.pixel(1));
        }
    }
    // The width of the rectangle with this area and perimeter, or of the square where there is none.
    const double area =
        std::abs(static_cast<double>(doubledArea(ring.points))) * latticeStep * latticeStep / 2;
    const double spare = perimeter * perimeter / 16 - area;
    const double width = spare > 0 ? area / (perimeter / 4 + std::sqrt(spare)) : std::sqrt(area);

    // A wall one pixel thick is ordinary, also when it is turned.
    if (width > (isHole ? survey.hairline + latticeStep / 2 : 0.7 * std::min(survey.hairline, 1.0))) {
        return false;
    }
    const Vec2 middle = longest.at(longest.length / 2);
    const Vec2 inward = Vec2{longest.direction.y, -longest.direction.x} * (width / 2);
    if (!isHole || !survey.isFilled(middle + inward, ring)) {
        survey.report({.kind = isHole ? ProblemKind::SliverHole : ProblemKind::SliverPolygon,
                       .place = {longest.origin, longest.at(longest.length)},
                       .size = width,
                       .sides = {middle, middle},
                       .group = survey.groupOf(ring).name,
                       .sliver = ring.points});
    }
    return true;
}

} // namespace tileweld::problems
