#include "tileweld/navigation/Sight.h"

#include "tileweld/geometry/Predicates.h"

#include <algorithm>

namespace tileweld {
namespace {

/// Of each polygon at the start of a wall's edge. Returns the wall's edge that ends there.
template <typename Visit>
NavMesh::Corner forEachCornerAt(const NavMesh& mesh, NavMesh::Corner wall, const Visit& visit)
{
    for (NavMesh::Corner corner = wall;; corner = mesh.twin(mesh.previous(corner))) {
        visit(corner);
        if (mesh.twin(mesh.previous(corner)) == NavMesh::none) {
            return mesh.previous(corner);
        }
    }
}

} // namespace

Sight::Sight(const NavMesh& mesh) : m_mesh(&mesh), m_bendAt(mesh.cornerCount(), NavMesh::none)
{
    for (NavMesh::Corner wall = 0; wall < mesh.cornerCount(); ++wall) {
        if (mesh.twin(wall) != NavMesh::none) {
            continue;
        }
        const Bend bend{mesh.point(forEachCornerAt(mesh, wall, [](NavMesh::Corner) {})), mesh.point(wall),
                        mesh.point(mesh.next(wall)), wall};
        if (orientation(bend.before, bend.at, bend.after) <= 0) {
            forEachCornerAt(mesh, wall, [this](NavMesh::Corner corner) { m_bendAt[corner] = bendCount(); });
            m_bends.push_back(bend);
        }
    }
}

void Sight::addIfGrazed(Point eye, NavMesh::Corner corner, std::vector<std::uint32_t>& bends) const
{
    if (const std::uint32_t index = m_bendAt[corner]; index != NavMesh::none) {
        const Bend& bend = m_bends[index];
        if (orientation(eye, bend.at, bend.before) * orientation(eye, bend.at, bend.after) >= 0) {
            bends.push_back(index);
        }
    }
}

void Sight::lookOutOf(std::uint32_t polygon, Point eye, const std::optional<Fan>& within,
                      std::vector<std::uint32_t>& bends)
{
    for (NavMesh::Corner corner = m_mesh->firstCorner(polygon); corner < m_mesh->firstCorner(polygon + 1);
         ++corner) {
        const Fan edge{Way::between(eye, m_mesh->point(corner)),
                       Way::between(eye, m_mesh->point(m_mesh->next(corner)))};
        const bool startsWithin = !within || within->holds(edge.first);
        if (startsWithin) {
            addIfGrazed(eye, corner, bends);
        }
        if (m_mesh->twin(corner) == NavMesh::none || !edge.first.turnsTo(edge.last) ||
            (!startsWithin && !edge.holds(within->first))) {
            continue;
        }
        Fan fan{startsWithin ? edge.first : within->first, edge.last};
        if (within && within->last.turnsTo(edge.last)) {
            fan.last = within->last;
        }
        if (fan.first.turnsTo(fan.last)) {
            m_fans.emplace_back(m_mesh->twin(corner), fan);
        }
    }
}

// A fan without width is dropped: it has just grazed a bend, and goes on from there.
bool Sight::followFans(Point eye, const Place* sought, std::vector<std::uint32_t>& bends)
{
    bool isFound = false;
    while (!m_fans.empty()) {
        const auto [entry, fan] = m_fans.back();
        m_fans.pop_back();
        isFound = isFound ||
                  (sought != nullptr && std::ranges::count(sought->polygons, m_mesh->polygonOf(entry)) > 0 &&
                   fan.holds(Way::between(eye, sought->point)));
        NavMesh::Corner corner = m_mesh->next(entry);
        Way from = Way::between(eye, m_mesh->point(corner));
        while (corner != entry) {
            const NavMesh::Corner next = m_mesh->next(corner);
            const Way to = Way::between(eye, m_mesh->point(next));
            if (next != entry && fan.holds(to)) {
                addIfGrazed(eye, next, bends);
            }
            const Fan part{fan.first.turnsTo(from) ? from : fan.first, to.turnsTo(fan.last) ? to : fan.last};
            if (m_mesh->twin(corner) != NavMesh::none && from.turnsTo(to) && part.first.turnsTo(part.last)) {
                m_fans.emplace_back(m_mesh->twin(corner), part);
            }
            corner = next;
            from = to;
        }
    }
    return isFound;
}

bool Sight::lookFrom(const Place& eye, const Place* sought, std::vector<std::uint32_t>& bends)
{
    for (const std::uint32_t polygon : eye.polygons) {
        lookOutOf(polygon, eye.point, std::nullopt, bends);
    }
    return followFans(eye.point, sought, bends) ||
           (sought != nullptr &&
            std::ranges::find_first_of(eye.polygons, sought->polygons) != eye.polygons.end());
}

void Sight::lookFrom(std::uint32_t index, std::vector<std::uint32_t>& bends)
{
    const Bend& bend = m_bends[index];
    const std::array tangents{Fan{Way::between(bend.at, bend.after), Way::between(bend.before, bend.at)},
                              Fan{Way::between(bend.after, bend.at), Way::between(bend.at, bend.before)}};
    forEachCornerAt(*m_mesh, bend.wall, [&](NavMesh::Corner corner) {
        for (const Fan& fan : tangents) {
            lookOutOf(m_mesh->polygonOf(corner), bend.at, fan, bends);
        }
    });
    followFans(bend.at, nullptr, bends);
}

} // namespace tileweld
