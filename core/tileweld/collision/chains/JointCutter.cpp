#include "tileweld/collision/chains/JointCutter.h"

namespace tileweld {
namespace {

Point stepAlong(Point start, Segment direction, double lengthPx)
{
    const double scale = lengthPx * unitsPerPixel / distanceBetween(direction.from, direction.to);
    return start + toLattice((toPixels(direction.to) - toPixels(direction.from)) * scale);
}

} // namespace

JointCutter::JointCutter(const GroupOutline& group, const FloorJoints& joints, double pixelsPerMeter)
    : m_group(&group), m_joints(&joints), m_ghostPx(std::max(1.0, pixelsPerMeter)),
      m_shortestPx(std::max(0.05, 0.025 * pixelsPerMeter)), m_gapPx(std::max(1.0, 0.05 * pixelsPerMeter))
{
}

std::optional<std::vector<Line>> JointCutter::cutRing(Ring ring) const
{
    std::vector<std::pair<std::size_t, FloorJoint>> cuts;
    for (std::size_t index = 0; !m_joints->isEmpty() && index < ring.size(); ++index) {
        if (const std::optional<FloorJoint> joint = m_joints->at(*m_group, cornerOf(ring, index))) {
            cuts.emplace_back(index, *joint);
        }
    }
    if (cuts.empty()) {
        return std::nullopt;
    }
    std::vector<Line> chains;
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        const auto& [first, start] = cuts[cut];
        const auto& [last, end] = cuts[(cut + 1) % cuts.size()];
        Line chain;
        for (std::size_t index = first; index <= last + (last > first ? 0 : ring.size()); ++index) {
            chain.push_back(ring[index % ring.size()]);
        }
        addBetween(start, std::move(chain), end, chains);
    }
    return chains;
}

std::vector<Line> JointCutter::cutChain(const Line& chain) const
{
    std::vector<Line> chains;
    std::optional<FloorJoint> start;
    std::size_t first = 1;
    for (std::size_t index = 1; index + 1 < chain.size(); ++index) {
        const std::optional<FloorJoint> joint = m_joints->at(*m_group, cornerOf(chain, index));
        if (index > first && (joint || index + 2 == chain.size())) {
            const std::size_t from = start ? first : first - 1;
            const std::span part = std::span(chain).subspan(from, index - from + (joint ? 1 : 2));
            addBetween(start, {part.begin(), part.end()}, joint, chains);
        }
        if (joint) {
            start = joint;
            first = index;
        }
    }
    return chains;
}

// An end that is at no joint has its ghost already.
void JointCutter::addBetween(const std::optional<FloorJoint>& start, Line chain,
                             const std::optional<FloorJoint>& end, std::vector<Line>& chains) const
{
    if (end) {
        endAt(*end, end->isAhead, chain);
    }
    std::ranges::reverse(chain);
    if (start && chain.size() > 2) {
        endAt(*start, !start->isAhead, chain);
    }
    if (chain.size() > 3) {
        chains.emplace_back(chain.rbegin(), chain.rend());
    }
}

// Gives a chain that ends at the joint its ghost. For a hidden edge, the corner itself becomes that.
void JointCutter::endAt(const FloorJoint& joint, bool isFloor, Line& chain) const
{
    const Point inner = chain[chain.size() - 2];
    if (isFloor) {
        chain.push_back(stepAlong(joint.at, {joint.at, joint.neighbour.farEnd}, m_ghostPx));
    } else if (distanceBetween(inner, joint.at) > (m_gapPx + m_shortestPx) * unitsPerPixel) {
        chain.insert(chain.end() - 1, stepAlong(joint.at, {joint.at, inner}, m_gapPx));
    }
}

std::optional<Point> JointCutter::ghostOnNeighbour(Point inner, Point end, Surface kind, bool isAhead) const
{
    const Floor floor{m_group, kind};
    const std::optional<FloorNeighbour> neighbour =
        isAhead ? m_joints->after(floor, {inner, end}) : m_joints->before(floor, {end, inner});
    return neighbour ? std::optional(stepAlong(end, {end, neighbour->farEnd}, m_ghostPx)) : std::nullopt;
}

Line JointCutter::withGhosts(const Line& line, Surface kind) const
{
    const auto beyond = [&](Point inner, Point end, bool isAhead) {
        return ghostOnNeighbour(inner, end, kind, isAhead).value_or(stepAlong(end, {inner, end}, m_ghostPx));
    };
    const bool isClosed = line.front() == line.back();
    const Point second = line[1];
    const Point secondLast = line[line.size() - 2];
    Line chain{isClosed ? secondLast : beyond(second, line.front(), false)};
    chain.insert(chain.end(), line.begin(), line.end());
    chain.push_back(isClosed ? second : beyond(secondLast, line.back(), true));
    return chain;
}

} // namespace tileweld
