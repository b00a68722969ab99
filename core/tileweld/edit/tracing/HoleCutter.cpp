#include "tileweld/edit/tracing/HoleCutter.h"

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/geometry/Predicates.h"

#include <map>
#include <numbers>
#include <set>

namespace tileweld {
namespace {

/// Joins a hole's first or last point to the nearest point beyond it that it can see. With a cut each
/// way from every hole, no piece touches itself.
void addCutFrom(std::set<Segment>& edges, Point from, bool upwards)
{
    std::multimap<double, Point> targets;
    for (const Segment& edge : edges) {
        if (upwards ? edge.from < from : edge.from > from) {
            targets.emplace(std::hypot(edge.from.x - from.x, edge.from.y - from.y), edge.from);
        }
    }
    for (const auto& target : targets) {
        const Segment cut{from, target.second};
        if (std::ranges::none_of(edges, [&](const Segment& edge) { return runsInto(edge, cut); })) {
            edges.insert({cut, {cut.to, cut.from}});
            return;
        }
    }
}

/// Of the edges that leave the end of `edge`, the one that turns most to the right.
Segment nextAroundPiece(const std::set<Segment>& edges, Segment edge)
{
    constexpr Coord least = std::numeric_limits<Coord>::min();
    const Point heading = edge.to - edge.from;
    Segment best = edge;
    double bestTurn = -std::numbers::pi;
    for (auto next = edges.lower_bound({edge.to, {0, least}}); next != edges.end() && next->from == edge.to;
         ++next) {
        const Point step = next->to - next->from;
        const double turn = std::atan2(static_cast<double>(cross(edge.from, edge.to, next->to)),
                                       1.0 * heading.x * step.x + 1.0 * heading.y * step.y);
        if (next->to != edge.from && turn > bestTurn) {
            best = *next;
            bestTurn = turn;
        }
    }
    return best;
}

} // namespace

std::vector<PixelRing> cutOpenHoles(const std::vector<PixelRing>& rings)
{
    std::set<Segment> edges;
    for (const PixelRing& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.insert({ring[i], ring[(i + 1) % ring.size()]});
        }
    }
    for (const PixelRing& ring : rings) {
        if (doubledArea(ring) < 0) {
            addCutFrom(edges, std::ranges::min(ring), true);
            addCutFrom(edges, std::ranges::max(ring), false);
        }
    }

    std::vector<PixelRing> pieces;
    std::set<Segment> unused = edges;
    while (!unused.empty()) {
        PixelRing& piece = pieces.emplace_back();
        for (Segment edge = *unused.begin(); unused.erase(edge) != 0; edge = nextAroundPiece(edges, edge)) {
            piece.push_back(edge.from);
        }
    }
    return pieces;
}

} // namespace tileweld
