#pragma once

#include "tileweld/collision/chains/FloorJoints.h"

namespace tileweld {

/// Cuts one group's outlines at its floor joints, for engines that take ghost vertices. A floor's ghost leads
/// onto its neighbour, and the edge that the neighbour hides stops short of the corner. The first and last
/// points of each chain are its ghosts.
class JointCutter {
public:
    /// It points to both. Its lengths suit Box2D at that scale.
    JointCutter(const GroupOutline& group, const FloorJoints& joints, double pixelsPerMeter);

    /// Of an edge that is made here, and more than fitting moves one.
    double shortestPx() const { return m_shortestPx; }

    /// Nothing if the ring has no joints.
    std::optional<std::vector<Line>> cutRing(Ring ring) const;
    /// Of a stretch of a ring that has its ghosts.
    std::vector<Line> cutChain(const Line& chain) const;
    /// Unless the line is closed, each end goes on along its neighbour, or else straight.
    Line withGhosts(const Line& line, Surface kind) const;
    /// Where a line that has come from `inner` leads on from `end`, onto a neighbour. `isAhead` at its last
    /// point.
    std::optional<Point> ghostOnNeighbour(Point inner, Point end, Surface kind, bool isAhead) const;

private:
    void addBetween(const std::optional<FloorJoint>& start, Line chain, const std::optional<FloorJoint>& end,
                    std::vector<Line>& chains) const;
    void endAt(const FloorJoint& joint, bool isFloor, Line& chain) const;

    const GroupOutline* m_group;
    const FloorJoints* m_joints;
    double m_ghostPx;
    double m_shortestPx;
    double m_gapPx; ///< Under a joint: more than a resting body sinks in.
};

} // namespace tileweld
