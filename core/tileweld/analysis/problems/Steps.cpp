#include "tileweld/analysis/problems/Survey.h"

// A step is a jog of a few short edges between two treads that run much the same way. A chamfer or a fine
// curve is none, because its short edges only lead from the one tread's direction to the other's.
namespace tileweld::problems {
namespace {

constexpr int mostJogEdges = 3; // Down, across and up again.
constexpr double widestTreadTurn = 50 * std::numbers::pi / 180;
constexpr double leastJogTurn = 25 * std::numbers::pi / 180;
/// Rounding leaves lower ones where turned shapes meet, and no engine feels them.
constexpr double lowestStep = 4 * latticeStep;

Ruler rulerAt(ContourEdge edge, std::ptrdiff_t step)
{
    return {edge.pixel(step), edge.pixel(step + 1)};
}

/// Whether a short tread ends in another small riser, as on a shape traced from pixels.
bool leadsToRiser(const Ruler& tread, const Ruler& beyond, double hairline)
{
    return tread.length < 12 * hairline && beyond.length <= 3 * hairline &&
           std::abs(tread.turnTo(beyond)) > gentleTurn;
}

/// `tread` is followed by `jogEdges` short edges.
void reportIfStep(const Survey& survey, ContourEdge tread, int jogEdges)
{
    const Ruler before = rulerAt(tread, 0);
    const Ruler after = rulerAt(tread, jogEdges + 1);
    const double turn = before.turnTo(after);
    if (std::abs(turn) > widestTreadTurn) {
        return;
    }
    bool isJog = false;
    double heightBefore = 0;
    double heightAfter = 0;
    for (int step = 1; step <= jogEdges; ++step) {
        const double heading = before.turnTo(rulerAt(tread, step));
        isJog |= heading < std::min(turn, 0.0) - leastJogTurn || heading > std::max(turn, 0.0) + leastJogTurn;
        heightBefore = std::max(heightBefore, std::abs(before.above(tread.pixel(step + 1))));
        heightAfter = std::max(heightAfter, std::abs(after.above(tread.pixel(step))));
    }
    const double height = std::max(heightBefore, heightAfter);
    if (!isJog || height < lowestStep || height > survey.hairline + latticeStep / 2 ||
        std::min(before.length, after.length) < 3 * height) {
        return;
    }
    const double inset = std::min(survey.hairline, 1.0) / 8;
    const Vec2 justOutside =
        before.at(before.length - inset) + Vec2{before.direction.y, -before.direction.x} * inset;
    if (tread.contour->isRing && survey.outlines.size() > 1 && survey.isFilled(justOutside, *tread.contour)) {
        return;
    }
    const auto isFloor = [&](const Ruler& ruler) {
        constexpr double steepest = 0.7; // The cosine of 45°.
        return (tread.contour->isRing ? ruler.direction.x : std::abs(ruler.direction.x)) > steepest;
    };
    survey.report({.kind = ProblemKind::Step,
                   .place = {tread.pixel(1), after.origin},
                   .size = height,
                   .sides = {before.at(before.length - inset), after.at(inset)},
                   .group = survey.groupOf(*tread.contour).name,
                   .shorterTread = std::min(before.length, after.length),
                   .isOnFloor = isFloor(before) && isFloor(after),
                   .isOnBend = std::abs(turn) > leastJogTurn,
                   .isOnStairs = leadsToRiser(before, rulerAt(tread, -1), survey.hairline) ||
                                 leadsToRiser(after, rulerAt(tread, jogEdges + 2), survey.hairline)});
}

} // namespace

void findSteps(const Survey& survey, const Contour& contour)
{
    const auto isShort = [&](ContourEdge edge, int step) {
        return distanceBetween(edge.pixel(step), edge.pixel(step + 1)) <= 1.5 * survey.hairline;
    };
    for (std::size_t index = 0; index < contour.edgeCount(); ++index) {
        const ContourEdge tread{&contour, index};
        if (!isShort(tread, 1) || isShort(tread, 0)) {
            continue;
        }
        int jogEdges = 1;
        while (jogEdges <= mostJogEdges && isShort(tread, jogEdges + 1)) {
            ++jogEdges;
        }
        if (jogEdges <= mostJogEdges && (contour.isRing || index + jogEdges + 1 < contour.edgeCount())) {
            reportIfStep(survey, tread, jogEdges);
        }
    }
}

} // namespace tileweld::problems
