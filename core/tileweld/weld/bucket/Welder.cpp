#include "tileweld/weld/bucket/Welder.h"

#include "tileweld/geometry/PolygonSet.h"

#include <utility>

namespace tileweld {
namespace {

/// Whether a downward segment is between the window's sides at any height from `top` to `bottom`.
bool isBetweenSides(const Segment& line, const Window& window, Coord top, Coord bottom)
{
    if (window.contains(line.from)) {
        return true; // Its first slab is the first to ask.
    }
    const auto side = [&](Coord x, Coord y) { return orientation(line.from, line.to, Point{x, y}); };
    return (side(window.min.x, top) > 0 || side(window.min.x, bottom) > 0) &&
           (side(window.max.x, top) < 0 || side(window.max.x, bottom) < 0);
}

bool isConvex(std::span<const Point> ring)
{
    const int winding = orientation(ring[ring.size() - 2], ring.back(), ring.front());
    int turningPoints = 0;
    Point before = ring[ring.size() - 2];
    Point at = ring.back();
    for (const Point after : ring) {
        if (orientation(before, at, after) != winding) {
            return false;
        }
        turningPoints += (before < at) != (at < after) ? 1 : 0;
        before = at;
        at = after;
    }
    return turningPoints == 2 && winding != 0;
}

/// Whether no corner of a convex ring comes near the line of an edge. The nearest are those beside the edge.
bool isPlump(std::span<const Segment> ring)
{
    const Segment* before = &ring.back();
    return std::ranges::all_of(ring, [&](const Segment& edge) {
        const Segment last = *std::exchange(before, &edge);
        const auto reachOf = [](const Segment& one) {
            return std::abs(std::int64_t{one.to.x} - one.from.x) +
                   std::abs(std::int64_t{one.to.y} - one.from.y);
        };
        const Wide turn = cross(last.from, edge.from, edge.to);
        const std::int64_t reach = std::max(reachOf(last), reachOf(edge));
        return turn > reach || turn < -reach;
    });
}

/// Whether snap rounding would leave the ring as it is, touching itself nowhere.
bool isSimple(std::span<const Segment> ring, const Window& around)
{
    if (constexpr std::size_t fewEdges = 16; ring.size() >= 3 && ring.size() <= fewEdges) {
        for (const Segment& edge : ring) {
            for (const Segment& other : ring.first(&edge - ring.data())) {
                if (edge.from == other.from || bendsAt(edge, other.from) || bendsAt(other, edge.from) ||
                    crossEachOther(edge, other)) {
                    return false;
                }
            }
        }
        return true;
    }
    std::vector<Point> points;
    std::ranges::transform(ring, std::back_inserter(points), &Segment::from);
    std::ranges::sort(points);
    if (points.size() < 3 || std::ranges::adjacent_find(points) != points.end()) {
        return false;
    }
    HotPixels hotPixels;
    hotPixels.find(around, ring);
    points.clear();
    return !hotPixels.hasCrossings() && std::ranges::all_of(ring, [&](const Segment& edge) {
        hotPixels.addMetBy(edge, points);
        return points.empty();
    });
}

} // namespace

bool isWestOf(const Segment& first, const Segment& second)
{
    const auto sideOf = [](const Segment& line, const Segment& later) {
        const int side = orientation(line.from, line.to, later.from);
        return side != 0 ? side : orientation(line.from, line.to, later.to);
    };
    return first.from.y >= second.from.y ? sideOf(second, first) > 0 : sideOf(first, second) < 0;
}

Parcel Welder::weld(const Window& window, int cornerWinding, std::span<const Segment> edges,
                    std::span<const Segment> fragments, FillRule rule)
{
    m_window = window;
    m_cornerWinding = cornerWinding;
    m_strands.clear();
    m_points.clear();
    for (const Segment& fragment : fragments) {
        m_points.push_back(fragment.from);
        m_points.push_back(fragment.to);
        addStrand(fragment);
    }
    if (!edges.empty()) {
        m_hotPixels.find(window, edges, m_points);
    }
    for (const Segment& edge : edges) {
        m_points.clear();
        m_hotPixels.addMetBy(edge, m_points);
        if (m_points.empty()) {
            addStrand(edge);
            continue;
        }
        makePath(edge, m_points);
        m_cornerWinding -= windingShare(edge, window.min, window.max.x);
        for (std::size_t index = 1; index < m_points.size(); ++index) {
            const Segment fragment{m_points[index - 1], m_points[index]};
            m_cornerWinding += windingShare(fragment, window.min, window.max.x);
            addStrand(fragment);
        }
    }
    combineStrands();
    labelStrands();

    const auto isSolid = [rule](int winding) {
        return (rule == FillRule::EvenOdd ? winding % 2 : winding) != 0;
    };
    std::erase_if(m_strands, [&](const Strand& strand) {
        return isSolid(strand.leftWinding) == isSolid(strand.leftWinding + strand.weight);
    });
    m_outline.clear();
    for (const Strand& strand : m_strands) {
        m_outline.push_back(isSolid(strand.leftWinding) ? Segment{strand.line.to, strand.line.from}
                                                        : strand.line);
    }
    return Parcel::of(window, m_outline, isSolid(m_cornerWinding));
}

void Welder::addStrand(const Segment& fragment)
{
    if (!meetsInterior(fragment, m_window)) {
        return;
    }
    const auto [from, to] =
        isSlanted(fragment) ? fragment : Segment{m_window.clamp(fragment.from), m_window.clamp(fragment.to)};
    m_strands.push_back(from < to ? Strand{{from, to}, 1} : Strand{{to, from}, -1});
}

void Welder::combineStrands()
{
    std::ranges::sort(m_strands,
                      [](const Strand& first, const Strand& second) { return first.line < second.line; });
    for (std::size_t index = 1; index < m_strands.size(); ++index) {
        if (m_strands[index].line == m_strands[index - 1].line) {
            m_strands[index].weight += std::exchange(m_strands[index - 1].weight, 0);
        }
    }
    std::erase_if(m_strands, [](const Strand& strand) { return strand.weight == 0; });
}

// Sweeps down through the slabs between the strands' ends, summing windingShare() from east to west.
void Welder::labelStrands()
{
    int farWinding = m_cornerWinding;
    m_slabTops.assign({{m_window.min.y, 0}, {m_window.max.y, 0}});
    for (const Strand& strand : m_strands) {
        farWinding -= strand.weight * windingShare(strand.line, m_window.min, m_window.max.x);
        for (const auto& [end, step] :
             {std::pair{strand.line.from, -strand.weight}, {strand.line.to, strand.weight}}) {
            m_slabTops.emplace_back(m_window.clamp(end).y, end.x >= m_window.max.x ? step : 0);
        }
    }
    std::ranges::sort(m_slabTops, {}, [](const auto& top) { return top.first; });

    m_active.clear();
    auto next = m_strands.begin();
    for (std::size_t index = 0; m_slabTops[index].first < m_window.max.y; ++index) {
        const Coord top = m_slabTops[index].first;
        const Coord bottom = m_slabTops[index + 1].first;
        farWinding += m_slabTops[index].second;
        if (top == bottom) {
            continue;
        }
        std::erase_if(m_active, [top](const Strand* strand) { return strand->line.to.y <= top; });
        const auto firstNew = next;
        for (; next != m_strands.end() && next->line.from.y <= top; ++next) {
            if (next->line.to.y > top) {
                const auto isEast = [&](const Strand* other) { return isWestOf(next->line, other->line); };
                m_active.insert(std::ranges::partition_point(m_active, isEast), &*next);
            }
        }
        labelSlab(top, bottom, farWinding);

        for (Strand& level : std::span(firstNew, next)) {
            if (level.line.to.y == top) {
                const auto west = std::ranges::partition_point(m_active, [&](const Strand* other) {
                    return orientation(other->line.from, other->line.to, level.line.from) > 0;
                });
                level.leftWinding = m_windingEastOf[west - m_active.begin()] - level.weight;
            }
        }
    }
}

void Welder::labelSlab(Coord top, Coord bottom, int farWinding)
{
    m_windingEastOf.resize(m_active.size() + 1);
    m_windingEastOf[0] = farWinding;
    for (std::size_t index = 0; index < m_active.size(); ++index) {
        Strand& strand = *m_active[index];
        // The sums hold only inside the window, which a long strand may enter later.
        if (!strand.isLabelled && isBetweenSides(strand.line, m_window, top, bottom)) {
            strand.leftWinding = m_windingEastOf[index];
            strand.isLabelled = true;
        }
        m_windingEastOf[index + 1] = m_windingEastOf[index] + strand.weight;
    }
}

std::vector<Segment> solidEdges(std::span<const Point> ring, bool* isClean)
{
    std::vector<Segment> edges;
    if (ring.size() < 3) {
        return edges;
    }

    Window around{ring.front(), ring.front()};
    Point previous = ring.back();
    edges.reserve(ring.size());
    for (const Point point : ring) {
        around = around.united({point, point});
        if (point != previous) {
            edges.push_back({previous, point});
        }
        previous = point;
    }
    const bool isConvexRing = isConvex(ring);
    if (!isConvexRing && !isSimple(edges, around.grown())) {
        Welder welder;
        const Parcel filled = welder.weld(around.grown(), 0, edges, {}, FillRule::EvenOdd);
        return {filled.edges.begin(), filled.edges.end()};
    }
    if (isClean != nullptr) {
        *isClean = !isConvexRing || isPlump(edges);
    }
    if (doubledArea(ring) < 0) {
        std::ranges::reverse(edges);
        for (Segment& edge : edges) {
            std::swap(edge.from, edge.to);
        }
    }
    return edges;
}

} // namespace tileweld
