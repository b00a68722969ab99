#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/Queries.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <array>
#include <optional>

// Where a surface that blocks passes onto another without a step: a floor onto a one-way platform, a line or
// another group. Walls and ceilings count as floors. Engines catch on the corner that lies hidden there.
namespace tileweld {

/// What is welded already, and so has no joints within itself.
struct Floor {
    const GroupOutline* group; ///< Null for another level's.
    Surface kind;

    bool operator==(const Floor&) const = default;
};

/// The edge that carries on from a joint.
struct FloorNeighbour {
    Floor floor;
    Point farEnd;
};

struct FloorJoint {
    Floor floor;
    Point at;
    Point floorEnd;  ///< The far end of the edge that is walked on.
    Point hiddenEnd; ///< That of the edge that the neighbour hides; `at` for a line.
    bool isAhead;    ///< The edge that is walked on ends at the joint, rather than starts there.
    FloorNeighbour neighbour;
};

/// Building it takes n log n in the number of edges, and a question log n. It points to the groups.
class FloorJoints {
public:
    /// Sensors are ignored.
    template <typename Group>
    explicit FloorJoints(const std::vector<Group>& groups)
    {
        std::vector<const GroupOutline*> all(groups.size());
        std::ranges::transform(groups, all.begin(), [](const GroupOutline& group) { return &group; });
        addEdgesOf(all);
    }

    /// Of the floors near some place, which block.
    explicit FloorJoints(std::span<const std::pair<Floor, std::span<const Segment>>> floors);

    bool isEmpty() const { return m_forward.isEmpty(); }

    /// What carries on from the end of an edge of `floor`, turning by less than a right angle. If the floor
    /// itself goes on to `next`, the neighbour must hide that edge.
    std::optional<FloorNeighbour> after(Floor floor, Segment edge, std::optional<Point> next = {}) const;
    /// The same for the edge's start.
    std::optional<FloorNeighbour> before(Floor floor, Segment edge, std::optional<Point> previous = {}) const;
    /// Whichever of the two there is at a corner of one of the group's polygons.
    std::optional<FloorJoint> at(const GroupOutline& group, const RingCorner& corner) const;

private:
    /// Finds the edges that lead away from a point.
    class Onward {
    public:
        void add(Floor floor, Segment edge) { m_edges.push_back({edge, floor}); }
        void sort();
        bool isEmpty() const { return m_edges.empty(); }
        std::optional<FloorNeighbour> from(Floor floor, Segment edge, std::optional<Point> next) const;

    private:
        struct Edge {
            Segment segment;
            Floor floor;
        };

        /// A direction in lowest terms, and a point's place across and along it.
        using Station = std::array<std::int64_t, 4>;

        static Station stationOf(Point point, Segment direction);
        const Edge* passing(Point point, Segment direction) const;

        std::vector<Edge> m_edges; ///< By their starts.
        /// Each edge's start, with the edge that reaches farthest of those that have started on its line.
        std::vector<std::pair<Station, std::size_t>> m_stations;
    };

    void add(Floor floor, Segment edge);
    void addEdgesOf(std::span<const GroupOutline* const> groups);

    Onward m_forward;
    Onward m_backward; ///< Of the mirror image, in which an edge's start is its end.
};

/// Each hidden corner of a polygon, and each end of a line that leads onto another line.
std::vector<FloorJoint> floorJointsOf(const Outlines& outlines);

} // namespace tileweld
