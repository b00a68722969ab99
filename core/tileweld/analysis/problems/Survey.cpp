#include "tileweld/analysis/problems/Survey.h"

namespace tileweld::problems {
namespace {

/// Calls `visit(contour, isHole)`.
template <typename Visit>
void forEachContour(const Outlines& outlines, Progress* progress, const Visit& visit)
{
    for (std::uint32_t group = 0; group < outlines.size(); ++group) {
        for (const Polygon polygon : outlines[group].polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                Progress::report(progress, 0);
                visit(Contour{polygon.ring(index), group}, index > 0);
            }
        }
        for (const std::vector<Line>* lines : {&outlines[group].lines, &outlines[group].oneWayLines}) {
            for (const Line& line : *lines) {
                visit(Contour{line, group, false}, false);
            }
        }
    }
}

} // namespace

void Survey::run() const
{
    std::vector<Contour> contours;
    forEachContour(outlines, progress, [&](Contour contour, bool isHole) {
        contour.isSliver = contour.isRing && findSliver(*this, contour, isHole);
        if (!contour.isSliver && !groupOf(contour).sensor) {
            findSteps(*this, contour);
        }
        contours.push_back(contour);
    });
    const EdgeTree tree(contours, progress);
    findContacts(*this, tree);
    for (const Contour& contour : contours) {
        if (!contour.isRing && contour.points.front() != contour.points.back()) {
            Progress::report(progress, 0);
            findLooseEnds(*this, contour, tree);
        }
    }
}

void Survey::findShortEdges(std::span<const EdgeLimit> limits) const
{
    if (limits.empty()) {
        return;
    }
    forEachContour(outlines, progress, [&](const Contour& contour, bool) {
        const auto ringEdge = groupOf(contour).sensor ? &EdgeLimit::sensorEdge : &EdgeLimit::polygonEdge;
        const auto shortest = contour.isRing ? ringEdge : &EdgeLimit::lineEdge;
        const EdgeLimit& strictest = *std::ranges::max_element(limits, {}, shortest);
        for (std::size_t index = 0; index < contour.edgeCount(); ++index) {
            const ContourEdge edge{&contour, index};
            const ProblemPlace place{edge.pixel(0), edge.pixel(1)};
            if (const double length = distanceBetween(place.from, place.to); length <= strictest.*shortest) {
                report({.kind = ProblemKind::ShortEdge,
                        .place = place,
                        .size = length,
                        .sides = {place.from, place.to},
                        .group = groupOf(contour).name,
                        .other = strictest.target});
            }
        }
    });
}

bool Survey::actTogether(const Contour& first, const Contour& second) const
{
    return first.group == second.group || (!groupOf(first).sensor && !groupOf(second).sensor);
}

bool Survey::isFilled(Vec2 point, const Contour& contour) const
{
    const GroupOutline& own = groupOf(contour);
    return std::ranges::any_of(collision.groups, [&](const CollisionGroup& group) {
        return (own.sensor ? group.name() == own.name : !group.isSensor()) && group.contains(point);
    });
}

} // namespace tileweld::problems
