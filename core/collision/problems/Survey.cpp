#include "Survey.h"

namespace tileweld::problems {
namespace {

/// Calls `visit(chain, isHole)`.
template <typename Visit>
void forEachChain(const Outlines& outlines, Progress* progress, const Visit& visit)
{
    for (std::uint32_t group = 0; group < outlines.size(); ++group) {
        for (const Polygon polygon : outlines[group].polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                Progress::report(progress, 0);
                visit(Chain{polygon.ring(index), group}, index > 0);
            }
        }
        for (const std::vector<Line>* lines : {&outlines[group].lines, &outlines[group].oneWayLines}) {
            for (const Line& line : *lines) {
                visit(Chain{line, group, false}, false);
            }
        }
    }
}

} // namespace

void Survey::run() const
{
    std::vector<Chain> chains;
    forEachChain(outlines, progress, [&](Chain chain, bool isHole) {
        chain.isSliver = chain.isRing && findSliver(*this, chain, isHole);
        if (!chain.isSliver && !groupOf(chain).sensor) {
            findSteps(*this, chain);
        }
        chains.push_back(chain);
    });
    const EdgeTree tree(chains, progress);
    findContacts(*this, tree);
    for (const Chain& chain : chains) {
        if (!chain.isRing && chain.points.front() != chain.points.back()) {
            Progress::report(progress, 0);
            findLooseEnds(*this, chain, tree);
        }
    }
}

void Survey::findShortEdges(std::span<const EdgeLimit> limits) const
{
    if (limits.empty()) {
        return;
    }
    forEachChain(outlines, progress, [&](const Chain& chain, bool) {
        const auto ringEdge = groupOf(chain).sensor ? &EdgeLimit::sensorEdge : &EdgeLimit::polygonEdge;
        const auto shortest = chain.isRing ? ringEdge : &EdgeLimit::lineEdge;
        const EdgeLimit& strictest = *std::ranges::max_element(limits, {}, shortest);
        for (std::size_t index = 0; index < chain.edgeCount(); ++index) {
            const ChainEdge edge{&chain, index};
            const ProblemPlace place{edge.pixel(0), edge.pixel(1)};
            if (const double length = apart(place.from, place.to); length <= strictest.*shortest) {
                report({.kind = ProblemKind::ShortEdge,
                        .place = place,
                        .size = length,
                        .sides = {place.from, place.to},
                        .group = groupOf(chain).name,
                        .other = strictest.target});
            }
        }
    });
}

bool Survey::actTogether(const Chain& first, const Chain& second) const
{
    return first.group == second.group || (!groupOf(first).sensor && !groupOf(second).sensor);
}

bool Survey::isFilled(Vec2 point, const Chain& chain) const
{
    const GroupOutline& own = groupOf(chain);
    return std::ranges::any_of(collision.groups, [&](const CollisionGroup& group) {
        return (own.sensor ? group.name() == own.name : !group.isSensor()) && group.contains(point);
    });
}

} // namespace tileweld::problems
