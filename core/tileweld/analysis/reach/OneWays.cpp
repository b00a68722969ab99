#include "tileweld/analysis/reach/OneWays.h"

#include <algorithm>
#include <numbers>

namespace tileweld::reach {
namespace {

void joinLevelLines(std::vector<Segment>& lines)
{
    std::ranges::sort(lines);
    std::vector<Segment> joined;
    for (const Segment& line : lines) {
        if (!joined.empty() && line.from <= joined.back().to) {
            joined.back().to = std::max(joined.back().to, line.to);
        } else if (line.from.x < line.to.x) {
            joined.push_back(line);
        }
    }
    lines = std::move(joined);
}

} // namespace

bool isWalkable(Vec2 from, Vec2 to, double maxSlope)
{
    const double steepest = std::tan(maxSlope * std::numbers::pi / 180);
    return from.x != to.x &&
           std::abs(to.y - from.y) <= steepest * std::abs(to.x - from.x) + (1 + steepest) * toPixels(1);
}

OneWays::OneWays(const std::vector<const Line*>& lines, const Bounds& box, double maxSlope)
{
    const Point right{toLattice(box.right), 0};
    const Point down{0, toLattice(-box.top)};
    for (const Line* line : lines) {
        // Beside a slope that rises from a point, the box rests on the slope.
        const auto risesTo = [&](Point point, Point other) {
            return other.y < point.y && isWalkable(toPixels(point), toPixels(other), maxSlope);
        };
        for (std::size_t index = 0; index + 1 < line->size(); ++index) {
            const Point from = (*line)[index];
            const Point to = (*line)[index + 1];
            const bool risesBefore = index > 0 && risesTo(from, (*line)[index - 1]);
            const bool risesAfter = index + 2 < line->size() && risesTo(to, (*line)[index + 2]);
            const Point aside = to.y < from.y ? Point{-right.x, 0} : right;
            if (from.x < to.x && from.y == to.y) {
                flats.push_back(
                    {risesBefore ? from + right : from - right, risesAfter ? to - right : to + right});
            } else if (from.x < to.x && isWalkable(toPixels(from), toPixels(to), maxSlope)) {
                slopes.push_back({from + aside, to + aside});
                if (const Point peak = std::min(from, to); peak == from ? !risesBefore : !risesAfter) {
                    flats.push_back({peak - right, peak + right});
                }
            } else if (from.y == to.y) {
                ceilings.push_back({to + down - right, from + down + right});
            } else if (from.x == to.x) {
                gates.push_back(to.y < from.y ? Segment{from + down + aside, to + aside}
                                              : Segment{from + aside, to + down + aside});
            } else if (to.x < from.x) {
                gates.push_back({from + down + aside, to + down + aside});
            }
        }
    }
    joinLevelLines(flats);
    joinLevelLines(ceilings);
}

std::vector<Segment> OneWays::all() const
{
    std::vector<Segment> lines = flats;
    for (const std::vector<Segment>* others : {&slopes, &gates}) {
        lines.insert(lines.end(), others->begin(), others->end());
    }
    for (const Segment& ceiling : ceilings) {
        lines.push_back({ceiling.to, ceiling.from});
    }
    return lines;
}

std::vector<Segment> OneWays::cuts() const
{
    std::vector<Segment> found;
    for (const Segment& line : all()) {
        if (line.from.y == line.to.y) {
            found.push_back({std::min(line.from, line.to), std::max(line.from, line.to)});
        } else {
            found.insert(found.end(), {{line.from, line.from}, {line.to, line.to}});
        }
    }
    return found;
}

} // namespace tileweld::reach
