#pragma once

#include "tileweld/navigation/Sight.h"

#include <memory>

namespace tileweld {

struct NavPath {
    enum class Outcome { Found, StartIsBlocked, EndIsBlocked, CutOff };

    Outcome outcome = Outcome::Found;
    std::vector<Vec2> points; ///< From the start to the end.
    double length = 0;        ///< Pixels.
};

/// Shortest paths at any angle, by A* over the lines between a mesh's bends. It finds those lines as it needs
/// them. Once its searches have cost as much, it measures every bend from a few landmarks, which bounds
/// distances far better than a straight line does. Use it from one thread at a time.
class PathFinder {
public:
    explicit PathFinder(std::shared_ptr<const NavMesh> mesh);

    /// Throws Cancelled.
    NavPath find(Vec2 from, Vec2 to, Progress* progress = nullptr);

private:
    static constexpr std::size_t landmarkCount = 12;
    using Distances = std::array<double, landmarkCount>;

    struct Hop {
        std::uint32_t bend;
        double length;
    };

    /// What one search knows of a bend.
    struct Visit {
        std::uint64_t search = 0;
        double distance = 0;
        double estimate = 0; ///< Of the rest, and never too high.
        bool seesEnd = false;
        std::uint32_t from = NavMesh::none;
    };

    Sight::Place placeAt(Vec2 point) const;
    std::span<const Hop> hopsFrom(std::uint32_t bend);
    void measureFromLandmarks(Progress* progress);
    std::vector<double> distancesFrom(std::uint32_t source, Progress* progress);
    void aimAt(const Sight::Place& end);
    Visit& visitOf(std::uint32_t bend);
    /// The last bend before the end.
    std::uint32_t search(Vec2 start, const std::vector<std::uint32_t>& firstBends, Progress* progress);

    std::shared_ptr<const NavMesh> m_mesh;
    Sight m_sight;
    std::vector<Hop> m_hops;
    std::vector<std::optional<std::pair<std::size_t, std::size_t>>>
        m_hopRanges; ///< By bend: first and count.
    std::vector<std::uint32_t> m_seen;
    std::size_t m_bendsSearched = 0;
    std::vector<Distances> m_fromLandmarks; ///< By bend, once measured. Infinite where there is no way.

    std::uint64_t m_search = 0;
    std::vector<Visit> m_visits;
    Vec2 m_end;
    Distances m_endBeyond{}; ///< A bend that is nearer to a landmark than this has the difference to go,
    Distances m_endWithin{}; ///< and so has one that is farther than this.
};

} // namespace tileweld
