#include "tileweld/navigation/PathFinder.h"

#include "tileweld/geometry/CoordinateLimit.h"

#include <algorithm>
#include <queue>

namespace tileweld {
namespace {

using BendQueue = std::priority_queue<std::pair<double, std::uint32_t>,
                                      std::vector<std::pair<double, std::uint32_t>>, std::greater<>>;

} // namespace

PathFinder::PathFinder(std::shared_ptr<const NavMesh> mesh)
    : m_mesh(std::move(mesh)), m_sight(*m_mesh), m_hopRanges(m_sight.bendCount()),
      m_visits(m_sight.bendCount())
{
}

Sight::Place PathFinder::placeAt(Vec2 point) const
{
    if (!isWithinCoordinateLimit(Bounds::at(point))) {
        return {};
    }
    return {toLattice(point), m_mesh->polygonsAt(toLattice(point))};
}

std::span<const PathFinder::Hop> PathFinder::hopsFrom(std::uint32_t bend)
{
    auto& range = m_hopRanges[bend];
    if (!range) {
        m_seen.clear();
        m_sight.lookFrom(bend, m_seen);
        std::erase(m_seen, bend);
        std::ranges::sort(m_seen);
        m_seen.erase(std::unique(m_seen.begin(), m_seen.end()), m_seen.end());
        range = {m_hops.size(), m_seen.size()};
        for (const std::uint32_t other : m_seen) {
            m_hops.push_back(
                {other, distanceBetween(toPixels(m_sight.pointOf(bend)), toPixels(m_sight.pointOf(other)))});
        }
    }
    return std::span(m_hops).subspan(range->first, range->second);
}

std::vector<double> PathFinder::distancesFrom(std::uint32_t source, Progress* progress)
{
    std::vector<double> distances(m_sight.bendCount(), HUGE_VAL);
    BendQueue queue;
    queue.emplace(distances[source] = 0, source);
    while (!queue.empty()) {
        Progress::report(progress, 0);
        const auto [distance, bend] = queue.top();
        queue.pop();
        for (const Hop& hop : distance == distances[bend] ? hopsFrom(bend) : std::span<const Hop>()) {
            if (distance + hop.length < distances[hop.bend]) {
                queue.emplace(distances[hop.bend] = distance + hop.length, hop.bend);
            }
        }
    }
    return distances;
}

/// They lie on the largest island, each as far as it can from those before.
void PathFinder::measureFromLandmarks(Progress* progress)
{
    const std::uint32_t island = m_mesh->largestIsland();
    std::uint32_t first = 0;
    while (first + 1 < m_sight.bendCount() && m_sight.islandOf(first) != island) {
        ++first;
    }
    std::vector<Distances> measured(m_sight.bendCount());
    std::vector<double> nearest = distancesFrom(first, progress);
    for (std::size_t landmark = 0; landmark < landmarkCount; ++landmark) {
        const auto farthest =
            std::ranges::max_element(nearest, {}, [](double far) { return std::isinf(far) ? -1 : far; });
        const std::vector<double> distances =
            distancesFrom(static_cast<std::uint32_t>(farthest - nearest.begin()), progress);
        for (std::size_t bend = 0; bend < distances.size(); ++bend) {
            measured[bend][landmark] = distances[bend];
            nearest[bend] = landmark == 0 ? distances[bend] : std::min(nearest[bend], distances[bend]);
        }
    }
    m_fromLandmarks = std::move(measured);
}

void PathFinder::aimAt(const Sight::Place& end)
{
    ++m_search;
    m_end = toPixels(end.point);
    m_seen.clear();
    m_sight.lookFrom(end, nullptr, m_seen);
    m_endBeyond.fill(HUGE_VAL);
    m_endWithin.fill(-HUGE_VAL);
    for (const std::uint32_t bend : m_seen) {
        const double rest = distanceBetween(toPixels(m_sight.pointOf(bend)), m_end);
        m_visits[bend] = {m_search, HUGE_VAL, rest, true};
        for (std::size_t mark = 0; !m_fromLandmarks.empty() && mark < landmarkCount; ++mark) {
            m_endBeyond[mark] = std::min(m_endBeyond[mark], m_fromLandmarks[bend][mark] + rest);
            m_endWithin[mark] = std::max(m_endWithin[mark], m_fromLandmarks[bend][mark] - rest);
        }
    }
}

PathFinder::Visit& PathFinder::visitOf(std::uint32_t bend)
{
    Visit& visit = m_visits[bend];
    if (visit.search != m_search) {
        visit = {m_search, HUGE_VAL, distanceBetween(toPixels(m_sight.pointOf(bend)), m_end)};
        if (!m_fromLandmarks.empty() && !std::isinf(m_fromLandmarks[bend].front())) {
            for (std::size_t mark = 0; mark < landmarkCount; ++mark) {
                const double own = m_fromLandmarks[bend][mark];
                visit.estimate = std::max({visit.estimate, m_endBeyond[mark] - own, own - m_endWithin[mark]});
            }
        }
    }
    return visit;
}

std::uint32_t PathFinder::search(Vec2 start, const std::vector<std::uint32_t>& firstBends, Progress* progress)
{
    BendQueue queue;
    const auto offer = [&](std::uint32_t bend, std::uint32_t from, double distance) {
        if (Visit& visit = visitOf(bend); distance < visit.distance) {
            visit.distance = distance;
            visit.from = from;
            queue.emplace(distance + visit.estimate, bend);
        }
    };
    for (const std::uint32_t bend : firstBends) {
        offer(bend, NavMesh::none, distanceBetween(start, toPixels(m_sight.pointOf(bend))));
    }
    while (!queue.empty()) {
        const auto [total, bend] = queue.top();
        queue.pop();
        const Visit& visit = m_visits[bend];
        if (visit.seesEnd) {
            return bend;
        }
        if (total == visit.distance + visit.estimate) {
            Progress::report(progress, 0);
            ++m_bendsSearched;
            for (const Hop& hop : hopsFrom(bend)) {
                offer(hop.bend, bend, visit.distance + hop.length);
            }
        }
    }
    return NavMesh::none;
}

NavPath PathFinder::find(Vec2 from, Vec2 to, Progress* progress)
{
    const Sight::Place start = placeAt(from);
    const Sight::Place end = placeAt(to);
    if (start.polygons.empty() || end.polygons.empty()) {
        return {start.polygons.empty() ? NavPath::Outcome::StartIsBlocked : NavPath::Outcome::EndIsBlocked};
    }
    const auto islandOf = [this](std::uint32_t polygon) { return m_mesh->islandOf(polygon); };
    if (std::ranges::find_first_of(start.polygons, end.polygons, {}, islandOf, islandOf) ==
        start.polygons.end()) {
        return {NavPath::Outcome::CutOff};
    }
    NavPath path{.points = {to}};
    if (std::vector<std::uint32_t> firstBends; !m_sight.lookFrom(start, &end, firstBends)) {
        if (m_fromLandmarks.empty() && m_bendsSearched > 4 * std::size_t{m_sight.bendCount()}) {
            measureFromLandmarks(progress);
        }
        aimAt(end);
        std::uint32_t bend = search(toPixels(start.point), firstBends, progress);
        if (bend == NavMesh::none) {
            return {NavPath::Outcome::CutOff};
        }
        for (; bend != NavMesh::none; bend = m_visits[bend].from) {
            if (const Point point = m_sight.pointOf(bend); point != start.point && point != end.point) {
                path.points.push_back(toPixels(point));
            }
        }
    }
    path.points.push_back(from);
    std::ranges::reverse(path.points);
    for (std::size_t index = 1; index < path.points.size(); ++index) {
        path.length += distanceBetween(path.points[index - 1], path.points[index]);
    }
    return path;
}

} // namespace tileweld
