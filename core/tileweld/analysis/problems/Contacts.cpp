#include "tileweld/analysis/problems/Survey.h"

#include <set>

namespace tileweld::problems {
namespace {

/// Where a second edge runs back along a first.
struct Facing {
    double start; ///< Along the first.
    double end;
    double startWidth; ///< Across the open side.
    double endWidth;

    double length() const { return end - start; }
    double narrowest() const { return std::min(startWidth, endWidth); }
    double widest() const { return std::max(startWidth, endWidth); }
    double slope() const { return (widest() - narrowest()) / length(); }
    double widthAt(double along) const
    {
        return startWidth + (endWidth - startWidth) * (along - start) / length();
    }
    Facing between(double from, double to) const { return {from, to, widthAt(from), widthAt(to)}; }
    /// The part that is no wider than that.
    Facing narrowerThan(double width) const
    {
        const double kept = (width - narrowest()) / slope();
        return startWidth < endWidth ? between(start, start + kept) : between(end - kept, end);
    }
};

std::optional<Facing> facingOf(const Ruler& ruler, ContourEdge other)
{
    const Facing whole{ruler.along(other.pixel(1)), ruler.along(other.pixel(0)), ruler.above(other.pixel(1)),
                       ruler.above(other.pixel(0))};
    const double start = std::max(whole.start, 0.0);
    const double end = std::min(whole.end, ruler.length);
    return end - start > latticeStep ? std::optional(whole.between(start, end)) : std::nullopt;
}

/// The part that is a hairline. A wedge that opens wider is one only if it opens very slowly.
std::optional<Facing> hairlinePart(Facing facing, double hairline)
{
    const double widest = (facing.slope() <= 1.0 / 12 ? 2 * hairline : hairline) + latticeStep / 2;
    if (facing.narrowest() > hairline + latticeStep / 2 ||
        (facing.widest() > widest && facing.slope() > 1.0 / 32)) {
        return std::nullopt;
    }
    if (facing.widest() > widest) {
        facing = facing.narrowerThan(widest);
    }
    return facing.length() >= std::max(3 * facing.widest(), hairline) ? std::optional(facing) : std::nullopt;
}

/// Whether the outline curves away from `other` beyond one end of the edge, as a ball does from the floor.
/// `way` is 1 for its end and -1 for its start.
bool curvesAway(ContourEdge edge, int way, const Ruler& other, double hairline)
{
    const int end = way > 0 ? 1 : 0;
    const Ruler own(edge.pixel(end - way), edge.pixel(end));
    const double rise = other.above(edge.pixel(end)) - other.above(own.origin);
    const bool isFlatSide = std::abs(rise) < own.length / 100 &&
                            own.length > 2 * distanceBetween(edge.pixel(end), edge.pixel(end + way));
    if (isFlatSide || other.above(edge.pixel(end)) > 2 * hairline) {
        return false;
    }
    constexpr int mostSteps = 32;
    for (int step = end; std::abs(step) < mostSteps; step += way) {
        const Vec2 at = edge.pixel(step);
        const Vec2 next = edge.pixel(step + way);
        if (std::abs(turnAt(edge.pixel(step - way), at, next)) > gentleTurn ||
            other.above(next) <= other.above(at)) {
            return false;
        }
        if (other.above(next) > 2 * hairline) {
            break;
        }
    }
    return true;
}

bool isOnCurve(ContourEdge edge, const Ruler& other, double hairline)
{
    return curvesAway(edge, 1, other, hairline) || curvesAway(edge, -1, other, hairline);
}

/// True for a gap.
bool reportFacing(const Survey& survey, ContourEdge first, ContourEdge second)
{
    const Ruler ruler(first.pixel(0), first.pixel(1));
    std::optional<Facing> facing = facingOf(ruler, second);
    if (!facing || facing->narrowest() < -latticeStep) {
        return false;
    }
    const std::string_view group = survey.groupOf(*first.contour).name;
    const std::string_view otherGroup = survey.groupOf(*second.contour).name;
    if (first.contour->group != second.contour->group && facing->widest() < 0.75 * latticeStep) {
        survey.report({.kind = ProblemKind::Seam,
                       .place = {ruler.at(facing->start), ruler.at(facing->end)},
                       .group = std::min(group, otherGroup),
                       .other = std::max(group, otherGroup)});
        return false;
    }
    facing = hairlinePart(*facing, survey.hairline);
    if (!facing || facing->widest() <= 0 || isOnCurve(second, ruler, survey.hairline) ||
        isOnCurve(first, Ruler(second.pixel(0), second.pixel(1)), survey.hairline)) {
        return false;
    }
    const auto across = [&](double along, double share) {
        return ruler.at(along) +
               Vec2{ruler.direction.y, -ruler.direction.x} * (facing->widthAt(along) * share);
    };
    const double middle = facing->start + facing->length() * offMiddle;
    if (survey.isFilled(across(middle, 0.5), *first.contour)) {
        return false;
    }
    survey.report({.kind = ProblemKind::Gap,
                   .place = {across(facing->start, 0.5), across(facing->end, 0.5)},
                   .size = facing->widest(),
                   .sides = {across(middle, 0), across(middle, 1)},
                   .group = group});
    return true;
}

bool runAgainstEachOther(ContourEdge first, ContourEdge second)
{
    const Vec2 one = first.pixel(1) - first.pixel(0);
    const Vec2 other = second.pixel(1) - second.pixel(0);
    const double against = -(one.x * other.x + one.y * other.y);
    return std::abs(one.x * other.y - one.y * other.x) < against / 2;
}

/// Whether the outline bends a little, and the same way, at the edge's start and on both sides of it.
bool startsOnCurve(ContourEdge edge)
{
    double lastBend = 0;
    for (const int step : {0, -1, 1}) {
        const Vec2 in = edge.pixel(step) - edge.pixel(step - 1);
        const Vec2 out = edge.pixel(step + 1) - edge.pixel(step);
        const double bend = in.x * out.y - in.y * out.x;
        // Small ellipses are octagons, so this takes in sharper turns than gentleTurn.
        if (bend == 0 || bend * lastBend < 0 || std::abs(bend) > 1.05 * (in.x * out.x + in.y * out.y)) {
            return false;
        }
        lastBend = bend;
    }
    return true;
}

} // namespace

void findContacts(const Survey& survey, const EdgeTree& tree)
{
    std::vector<std::pair<Point, std::uint32_t>> corners;
    std::set<Point> wedgeTips; // Their gaps say all that there is to say.
    tree.forEachPair(survey.hairline + latticeStep, [&](ContourEdge first, ContourEdge second) {
        const Contour& one = *first.contour;
        const Contour& other = *second.contour;
        if (!one.isRing || !other.isRing || !survey.actTogether(one, other) ||
            (&one == &other && one.isSliver)) {
            return;
        }
        if (first.point(0) == second.point(0) && one.group == other.group && !survey.groupOf(one).sensor &&
            !one.isSliver && !other.isSliver && !startsOnCurve(first) && !startsOnCurve(second)) {
            corners.emplace_back(first.point(0), one.group);
        }
        if (runAgainstEachOther(first, second)) {
            // In a fixed order, so that the result does not depend on the tree.
            if (std::pair(second.point(0), other.group) < std::pair(first.point(0), one.group)) {
                std::swap(first, second);
            }
            if (reportFacing(survey, first, second) &&
                (first.point(0) == second.point(1) || first.point(1) == second.point(0))) {
                wedgeTips.insert(first.point(0) == second.point(1) ? first.point(0) : first.point(1));
            }
        }
    });

    std::erase_if(corners, [&](const auto& corner) { return wedgeTips.contains(corner.first); });
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    for (const auto& [point, group] : corners) {
        survey.report({.kind = ProblemKind::CornerContact,
                       .place = {toPixels(point), toPixels(point)},
                       .group = survey.outlines[group].name});
    }
}

} // namespace tileweld::problems
