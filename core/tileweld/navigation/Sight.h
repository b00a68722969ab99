#pragma once

#include "tileweld/navigation/NavMesh.h"

#include <optional>

namespace tileweld {

/// Finds the bends of a mesh that a straight line can lead to and round. A bend is a point of the mesh's
/// border that juts into it, and shortest paths turn nowhere else. It points to the mesh.
class Sight {
public:
    explicit Sight(const NavMesh& mesh);

    std::uint32_t bendCount() const { return static_cast<std::uint32_t>(m_bends.size()); }
    Point pointOf(std::uint32_t bend) const { return m_bends[bend].at; }
    std::uint32_t islandOf(std::uint32_t bend) const
    {
        return m_mesh->islandOf(m_mesh->polygonOf(m_bends[bend].wall));
    }

    /// A point with the polygons that hold it.
    struct Place {
        Point point;
        std::vector<std::uint32_t> polygons;
    };

    /// Returns whether it saw `sought` too, which may be null. A bend may come twice.
    bool lookFrom(const Place& eye, const Place* sought, std::vector<std::uint32_t>& bends);
    /// Only along the lines that graze the bend with that index.
    void lookFrom(std::uint32_t index, std::vector<std::uint32_t>& bends);

private:
    struct Way {
        std::int64_t x;
        std::int64_t y;

        static Way between(Point from, Point to)
        {
            return {std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y};
        }
        /// Clockwise on screen, by less than half a turn.
        bool turnsTo(Way other) const { return x * other.y > y * other.x; }
    };

    /// The ways from the first clockwise to the last, both included.
    struct Fan {
        Way first;
        Way last;

        bool holds(Way way) const { return !way.turnsTo(first) && !last.turnsTo(way); }
    };

    struct Bend {
        Point before;
        Point at;
        Point after;
        NavMesh::Corner wall; ///< The edge that leaves it.
    };

    void lookOutOf(std::uint32_t polygon, Point eye, const std::optional<Fan>& within,
                   std::vector<std::uint32_t>& bends);
    bool followFans(Point eye, const Place* sought, std::vector<std::uint32_t>& bends);
    void addIfGrazed(Point eye, NavMesh::Corner corner, std::vector<std::uint32_t>& bends) const;

    const NavMesh* m_mesh;
    std::vector<Bend> m_bends;
    std::vector<std::uint32_t> m_bendAt;                 ///< By corner.
    std::vector<std::pair<NavMesh::Corner, Fan>> m_fans; ///< Each is about to enter a polygon by that edge.
};

} // namespace tileweld
