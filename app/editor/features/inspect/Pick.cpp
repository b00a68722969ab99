#include "editor/features/inspect/Pick.h"

#include "render/QtTypes.h"
#include "tileweld/collision/query/Touching.h"

#include <map>

namespace tileweld {

std::vector<Pick> picksAt(const OutlineIndex& outlines, Vec2 point, double reach)
{
    struct Candidate {
        double distance;
        Pick pick;
    };
    std::map<std::uint32_t, Candidate> nearest; // By group.
    const auto offer = [&](const Pick& pick, const Segment& edge) {
        // Of two unmerged shapes that share an edge, the one that the pointer is in.
        const bool isBehind = sideOfLine(toPixels(edge.from), toPixels(edge.to), point) > 0;
        const double distance = distanceToEdge(point, edge) + (isBehind ? 0 : toPixels(1));
        if (distance <= reach) {
            const Candidate offered{distance, {pick.group, pick.polygon, edge, pick.surface}};
            Candidate& best = nearest.try_emplace(pick.group, offered).first->second;
            best = distance < best.distance ? offered : best;
        }
    };
    const Bounds area = grown(Bounds::at(point), reach);
    outlines.forEachRunIn(area, [&](const OutlineIndex::Run& run) {
        for (std::uint32_t index = 0; index < run.count; ++index) {
            offer({run.polygon.group, run.polygon, {}, Surface::Outline}, run.edge(index));
        }
    });
    outlines.forEachLineIn(area, [&](const OutlineIndex::LineEntry& entry) {
        for (std::size_t index = 1; index < entry.line->size(); ++index) {
            offer({entry.group, {}, {}, entry.isOneWay ? Surface::OneWayLine : Surface::OpenLine},
                  {(*entry.line)[index - 1], (*entry.line)[index]});
        }
    });

    std::vector<Pick> picks;
    picks.reserve(nearest.size());
    for (const auto& [group, candidate] : nearest) {
        picks.push_back(candidate.pick);
    }
    std::ranges::stable_sort(picks, {}, [&](const Pick& pick) { return nearest.at(pick.group).distance; });
    for (const PolygonId polygon : outlines.polygonsAt(point)) {
        picks.push_back({polygon.group, polygon});
    }
    return picks;
}

} // namespace tileweld
