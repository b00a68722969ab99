#include "tileweld/analysis/problems/Survey.h"
#include "tileweld/geometry/Predicates.h"

namespace tileweld::problems {
namespace {

/// The nearest thing that the end of a line nearly meets.
struct NearestPoint {
    std::optional<Vec2> point;
    double distance;

    void offer(Vec2 candidate, Vec2 end)
    {
        if (distanceBetween(candidate, end) < distance) {
            distance = distanceBetween(candidate, end);
            point = candidate;
        }
    }
};

bool crosses(Segment segment, ContourEdge edge)
{
    return orientation(segment.from, segment.to, edge.point(0)) !=
               orientation(segment.from, segment.to, edge.point(1)) &&
           orientation(edge.point(0), edge.point(1), segment.from) !=
               orientation(edge.point(0), edge.point(1), segment.to);
}

/// `last` is the line's first or last edge, directed towards the end.
void checkEnd(const Survey& survey, ContourEdge own, Segment last, const EdgeTree& tree)
{
    const Contour& line = *own.contour;
    const Vec2 end = toPixels(last.to);
    const Ruler heading(toPixels(last.from), end);
    const double reach = survey.hairline + latticeStep / 2;
    NearestPoint sequel{.distance = reach}; // Where another line or a floor carries on the same way.
    NearestPoint wall{.distance = reach};
    bool isSequelLine = false;
    bool touches = false;
    tree.forEachNear(end, reach, [&](ContourEdge edge) {
        const Contour& contour = *edge.contour;
        const Ruler ruler(edge.pixel(0), edge.pixel(1));
        // Of its own line, only the far end counts: a loop that was not quite closed.
        const bool isOwn =
            &contour == &line && (line.edgeCount() < 3 || edge.index + own.index + 1 != line.edgeCount());
        if (isOwn || !survey.actTogether(line, contour)) {
            return;
        }
        touches |= ruler.distanceTo(end) < latticeStep || crosses(last, edge);
        if (heading.along(ruler.nearest(end)) > heading.length) {
            wall.offer(ruler.nearest(end), end);
        }
        for (const int start : {0, 1}) {
            const bool isEnd = contour.isRing || edge.index + start == (start == 0 ? 0 : contour.edgeCount());
            const Ruler onward(edge.pixel(start), edge.pixel(1 - start));
            if (isEnd && std::abs(heading.turnTo(onward)) < 1.5 * gentleTurn) {
                sequel.offer(onward.origin, end);
                isSequelLine = sequel.point == onward.origin ? !contour.isRing : isSequelLine;
            }
        }
    });

    const double rise = sequel.point ? std::abs(heading.above(*sequel.point)) : 0;
    const bool isStep =
        rise > 4 * latticeStep && rise > std::abs(heading.along(*sequel.point) - heading.length);
    const NearestPoint& missed = sequel.point ? sequel : wall;
    // Two lines each find the other's end.
    const bool isOtherEndsTurn = isSequelLine && toLattice(*sequel.point) < last.to;
    if (!missed.point || isOtherEndsTurn ||
        (isStep ? survey.groupOf(line).sensor : touches || survey.isFilled(end, line))) {
        return;
    }
    survey.report({.kind = isStep ? ProblemKind::Step : ProblemKind::Gap,
                   .place = {end, *missed.point},
                   .size = isStep ? rise : missed.distance,
                   .sides = {isStep ? heading.nearest(end - heading.direction * reach) : end, *missed.point},
                   .group = survey.groupOf(line).name,
                   .isOnFloor = std::abs(heading.direction.x) > std::abs(heading.direction.y)});
}

} // namespace

void findLooseEnds(const Survey& survey, const Contour& line, const EdgeTree& tree)
{
    const ContourEdge first{&line, 0};
    const ContourEdge last{&line, line.edgeCount() - 1};
    checkEnd(survey, first, {first.point(1), first.point(0)}, tree);
    checkEnd(survey, last, {last.point(0), last.point(1)}, tree);
}

} // namespace tileweld::problems
