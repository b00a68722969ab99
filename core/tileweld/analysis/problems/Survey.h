#pragma once

#include "tileweld/analysis/problems/EdgeTree.h"
#include "tileweld/analysis/problems/Measures.h"
#include "tileweld/analysis/problems/Problems.h"

// The faults of finished outlines, by their geometry alone. Blame then finds the shapes behind them.
namespace tileweld::problems {

/// How far along an edge to ask which shape made it. At the very middle two tiles often join.
constexpr double offMiddle = 0.487;

struct Finding {
    ProblemKind kind;
    ProblemPlace place;
    double size = 0;             ///< A width, height or length, in pixels.
    std::array<Vec2, 2> sides{}; ///< A point on each of the two edges that should have met.
    std::string_view group;
    std::string_view other; ///< A seam's second group, or the export target that refuses an edge.
    Ring sliver;
    // Of a step:
    double shorterTread = 0; ///< In pixels.
    bool isOnFloor = false;
    bool isOnBend = false;
    bool isOnStairs = false;
};

struct Survey {
    const Collision& collision;
    const Outlines& outlines;
    double hairline;
    std::function<void(const Finding&)> report;
    Progress* progress;

    /// Everything but short edges.
    void run() const;
    void findShortEdges(std::span<const EdgeLimit> limits) const;

    const GroupOutline& groupOf(const Contour& contour) const { return outlines[contour.group]; }
    /// Whether a body would feel a flaw between the two: both block, or they are one sensor.
    bool actTogether(const Contour& first, const Contour& second) const;
    /// Whether something that acts together with the contour covers the point.
    bool isFilled(Vec2 point, const Contour& contour) const;
};

/// Reports the ring if it is too thin, and says so.
bool findSliver(const Survey& survey, const Contour& ring, bool isHole);
void findSteps(const Survey& survey, const Contour& contour);
/// Gaps, seams and corner contacts between rings.
void findContacts(const Survey& survey, const EdgeTree& tree);
/// Gaps and steps at the ends of an open line.
void findLooseEnds(const Survey& survey, const Contour& line, const EdgeTree& tree);

} // namespace tileweld::problems
