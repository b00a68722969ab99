#include "tileweld/geometry/pieces/Triangulation.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Cutters.h"

#include <bit>
#include <utility>

namespace tileweld {
namespace {

constexpr std::size_t frameCorners = 4;

/// Positive if `d` lies inside the circle through the clockwise triangle. With all four in a square of
/// side L, each term is at most 2L⁴, so the sum fits for L a little over 2^31.
Wide inCircle(Point a, Point b, Point c, Point d)
{
    const auto lifted = [d](Point point) {
        const std::int64_t x = std::int64_t{point.x} - d.x;
        const std::int64_t y = std::int64_t{point.y} - d.y;
        return Wide{x * x} + y * y;
    };
    return lifted(a) * cross(d, b, c) + lifted(b) * cross(d, c, a) + lifted(c) * cross(d, a, b);
}

std::uint32_t hilbertIndex(std::uint32_t x, std::uint32_t y, int bits)
{
    std::uint32_t index = 0;
    for (int bit = bits - 1; bit >= 0; --bit) {
        const std::uint32_t right = x >> bit & 1;
        const std::uint32_t below = y >> bit & 1;
        index = index << 2 | ((3 * right) ^ below);
        if (below == 0) {
            const std::uint32_t mirror = 0 - right;
            x = std::exchange(y, x ^ mirror) ^ mirror;
        }
    }
    return index;
}

/// Ever larger scattered samples, each along a space-filling curve. The scatter keeps the flips few,
/// and the curve keeps the walk from one point to the next short.
std::vector<std::uint64_t> insertionKeys(std::span<const Point> points, Point low, Point high)
{
    constexpr int curveBits = 14;
    constexpr int lastRound = 15;
    const auto offset = [](Coord value, Coord start) {
        return static_cast<std::uint32_t>(std::int64_t{value} - start);
    };
    const auto extentBits = static_cast<int>(std::bit_width(offset(high.x, low.x) | offset(high.y, low.y)));
    const int shift = std::max(0, extentBits - curveBits);

    std::vector<std::uint64_t> keys(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        std::uint64_t scatter = (index + 1) * 0x9e3779b97f4a7c15;
        scatter = (scatter ^ scatter >> 31) * 0xbf58476d1ce4e5b9;
        const std::uint64_t round = lastRound - std::min(lastRound, std::countl_zero(scatter) / 2);
        const std::uint64_t place = hilbertIndex(offset(points[index].x, low.x) >> shift,
                                                 offset(points[index].y, low.y) >> shift, curveBits);
        keys[index] = (round << 2 * curveBits | place) << 32 | index;
    }
    std::ranges::sort(keys);
    return keys;
}

} // namespace

Triangulation::Triangulation(const Polygon& polygon, std::span<const Segment> walls, const Progress* progress)
{
    for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
        m_points.insert(m_points.end(), polygon.ring(index).begin(), polygon.ring(index).end());
    }
    for (const Segment& wall : walls) {
        m_points.insert(m_points.end(), {wall.from, wall.to});
    }
    std::ranges::stable_sort(m_points, {}, &Point::key);
    m_points.erase(std::unique(m_points.begin(), m_points.end()), m_points.end());
    insertPoints(progress);

    for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
        Point last = polygon.ring(index).back();
        for (const Point point : polygon.ring(index)) {
            stopIfCancelled(progress);
            forceSegment({std::exchange(last, point), point}, EdgeRole::Boundary);
        }
    }
    for (const Segment& wall : walls) {
        stopIfCancelled(progress);
        forceSegment(wall, EdgeRole::Wall);
    }
    markInside();
}

void Triangulation::insertPoints(const Progress* progress)
{
    const auto [leftmost, rightmost] = std::ranges::minmax(m_points, {}, &Point::x);
    const Point low{leftmost.x - 1, m_points.front().y - 1};
    const Point high{rightmost.x + 1, m_points.back().y + 1};
    const std::vector<std::uint64_t> keys = insertionKeys(m_points, low, high);

    const auto corner = static_cast<Vertex>(m_points.size());
    m_points.insert(m_points.end(), {low, {high.x, low.y}, high, {low.x, high.y}});
    m_outgoing.resize(m_points.size());
    m_origins.reserve(7 * m_points.size());
    m_twins.reserve(m_origins.capacity());
    m_roles.reserve(m_origins.capacity());
    const HalfEdge upper = addTriangle(corner, corner + 1, corner + 2);
    link(upper + 2, addTriangle(corner, corner + 2, corner + 3));

    Vertex last = corner;
    for (const std::uint64_t key : keys) {
        stopIfCancelled(progress);
        const auto vertex = static_cast<Vertex>(key);
        splitTriangle(locate(m_points[vertex], m_outgoing[last]), vertex);
        last = vertex;
    }
}

/// An edge of a triangle that holds the point. In a Delaunay triangulation this walk cannot circle.
HalfEdge Triangulation::locate(Point point, HalfEdge start) const
{
    constexpr int longWalk = 256;
    HalfEdge edge = start;
    std::uint32_t coin = start;
    bool goesBack = false;
    for (int passed = 0, steps = 0; passed < 3; ++passed) {
        if (orientation(from(edge), to(edge), point) < 0) {
            edge = m_twins[edge];
            passed = 0;
            // Always trying the same side first would follow a fan of slivers to its end.
            if (++steps > longWalk) {
                coin = coin * 1664525 + 1013904223;
                goesBack = coin >> 31 != 0;
            }
        }
        edge = goesBack ? previous(edge) : next(edge);
    }
    return edge;
}

/// A point on an edge makes a flat triangle, which the first flip across that edge removes.
void Triangulation::splitTriangle(HalfEdge first, Vertex vertex)
{
    const HalfEdge second = next(first);
    const HalfEdge third = previous(first);
    const HalfEdge onSecond = addTriangle(m_origins[second], m_origins[third], vertex);
    const HalfEdge onThird = addTriangle(m_origins[third], m_origins[first], vertex);
    m_origins[third] = vertex;
    link(onSecond, m_twins[second]);
    link(onThird, m_twins[third]);
    link(second, onSecond + 2);
    link(onSecond + 1, onThird + 2);
    link(onThird + 1, third);

    m_suspects.assign({first, onSecond, onThird});
    while (!m_suspects.empty()) {
        const HalfEdge edge = m_suspects.back();
        if (shouldFlip(edge)) {
            m_suspects.push_back(next(m_twins[edge]));
            flip(edge);
        } else {
            m_suspects.pop_back();
        }
    }
}

void Triangulation::forceSegment(Segment segment, EdgeRole role)
{
    const auto start = std::lower_bound(m_points.begin(), m_points.end() - frameCorners, segment.from);
    // One turn for each stretch between the vertices that lie on the segment.
    for (auto vertex = static_cast<Vertex>(start - m_points.begin()); m_points[vertex] != segment.to;) {
        HalfEdge edge = edgeTowards(vertex, segment.to);
        if (orientation(from(edge), to(edge), segment.to) != 0) {
            edge = cutThrough(edge, segment.to);
        }
        m_roles[edge] = role;
        m_roles[m_twins[edge]] = role == EdgeRole::Boundary ? EdgeRole::Backside : role;
        vertex = m_origins[next(edge)];

        while (!m_suspects.empty()) {
            const HalfEdge suspect = m_suspects.back();
            m_suspects.pop_back();
            if (shouldFlip(suspect)) {
                const HalfEdge across = m_twins[suspect];
                m_suspects.insert(m_suspects.end(), {suspect, next(suspect), across, next(across)});
                flip(suspect);
            }
        }
    }
}

/// The edge from `start` that points at the target, or whose triangle lies in the way.
HalfEdge Triangulation::edgeTowards(Vertex start, Point target) const
{
    HalfEdge edge = m_outgoing[start];
    while (orientation(from(edge), to(edge), target) < 0 ||
           orientation(from(edge), from(previous(edge)), target) >= 0) {
        edge = m_twins[previous(edge)];
    }
    return edge;
}

/// Replaces the triangles on the way from the start of `first` to the next vertex in line with `target`.
/// Returns the new edge between those two.
HalfEdge Triangulation::cutThrough(HalfEdge first, Point target)
{
    std::vector<HalfEdge> leftRim{first};
    std::vector<HalfEdge> rightRim{previous(first)};
    std::vector<HalfEdge> crossed{first};
    HalfEdge exit = next(first);
    for (int side = 1; side != 0;) {
        const HalfEdge entry = m_twins[exit];
        crossed.push_back(entry);
        side = orientation(from(first), target, from(previous(entry)));
        if (side <= 0) {
            leftRim.push_back(next(entry));
        }
        if (side >= 0) {
            rightRim.push_back(previous(entry));
        }
        exit = side < 0 ? previous(entry) : next(entry);
    }
    std::ranges::reverse(rightRim);
    const HalfEdge edge = fillCavity(rightRim);
    link(edge, fillCavity(leftRim));

    for (const HalfEdge old : crossed) {
        m_freeTriangles.push_back(old - old % 3);
        std::fill_n(m_roles.begin() + m_freeTriangles.back(), 3, EdgeRole::Diagonal);
    }
    return edge;
}

/// Every point of the rim sees the cut, so each convex corner is an ear. Returns the edge that closes the
/// rim. The old triangles stay until both sides are filled, because the rim may run along both sides of an
/// edge.
HalfEdge Triangulation::fillCavity(const std::vector<HalfEdge>& rim)
{
    struct Side {
        Vertex from;
        HalfEdge edge; ///< The old edge that it replaces, or the new one that it faces.
        bool isOld;
    };
    const auto attach = [this](HalfEdge edge, const Side& side) {
        link(edge, side.isOld ? m_twins[side.edge] : side.edge);
        m_roles[edge] = m_roles[side.edge];
        m_suspects.push_back(edge);
    };
    std::vector<Side> open;
    for (const HalfEdge old : rim) {
        Side side{m_origins[old], old, true};
        while (!open.empty() && orientation(m_points[open.back().from], m_points[side.from], to(old)) > 0) {
            const HalfEdge ear = addTriangle(open.back().from, side.from, m_origins[next(old)]);
            attach(ear, open.back());
            attach(ear + 1, side);
            side = {open.back().from, ear + 2, false};
            open.pop_back();
        }
        open.push_back(side);
    }
    return open.back().edge;
}

void Triangulation::markInside()
{
    m_inside.resize(edgeCount() / 3);
    for (HalfEdge seed = 0; seed < edgeCount(); ++seed) {
        if (m_roles[seed] == EdgeRole::Boundary) {
            m_suspects.push_back(seed);
        }
        while (!m_suspects.empty()) {
            const HalfEdge entry = m_suspects.back();
            m_suspects.pop_back();
            if (isInside(entry)) {
                continue;
            }
            m_inside[entry / 3] = true;
            for (const HalfEdge exit : {next(entry), previous(entry)}) {
                if (m_roles[exit] != EdgeRole::Boundary && m_twins[exit] != noEdge) {
                    m_suspects.push_back(m_twins[exit]);
                }
            }
        }
    }
}

HalfEdge Triangulation::addTriangle(Vertex a, Vertex b, Vertex c)
{
    HalfEdge edge = edgeCount();
    if (m_freeTriangles.empty()) {
        for (int side = 0; side < 3; ++side) {
            m_origins.push_back(0);
            m_twins.push_back(noEdge);
            m_roles.push_back(EdgeRole::Diagonal);
        }
    } else {
        edge = m_freeTriangles.back();
        m_freeTriangles.pop_back();
    }
    for (const Vertex vertex : {a, b, c}) {
        m_origins[edge] = vertex;
        m_outgoing[vertex] = edge++;
    }
    return edge - 3;
}

void Triangulation::link(HalfEdge one, HalfEdge other)
{
    m_twins[one] = other;
    if (other != noEdge) {
        m_twins[other] = one;
    }
}

/// Lattice points often share a circle. The diagonal with the least point then wins, so the result does
/// not depend on the order of the work.
bool Triangulation::shouldFlip(HalfEdge edge) const
{
    if (m_roles[edge] != EdgeRole::Diagonal || m_twins[edge] == noEdge) {
        return false;
    }
    const Point apex = from(previous(edge));
    const Point opposite = from(previous(m_twins[edge]));
    const Wide inside = inCircle(from(edge), to(edge), apex, opposite);
    return inside > 0 || (inside == 0 && std::min(apex, opposite) < std::min(from(edge), to(edge)));
}

/// Afterwards `edge` and the one after its old twin lie opposite the old apex.
void Triangulation::flip(HalfEdge edge)
{
    const HalfEdge across = m_twins[edge];
    for (const auto& [side, other] : {std::pair{edge, across}, std::pair{across, edge}}) {
        const HalfEdge moved = previous(other);
        m_outgoing[m_origins[side]] = next(other);
        m_origins[side] = m_origins[moved];
        m_roles[side] = std::exchange(m_roles[moved], EdgeRole::Diagonal);
        link(side, m_twins[moved]);
    }
    link(previous(edge), previous(across));
}

} // namespace tileweld
