#include "tileweld/api/WorldState.h"
#include "tileweld/autolayer/AutoLayer.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/ldtk/Parts.h"

namespace tileweld {
namespace {

std::vector<Vector> publicPoints(std::span<const Point> points)
{
    std::vector<Vector> result;
    result.reserve(points.size());
    for (const Point point : points) {
        result.push_back(toPublic(toPixels(point)));
    }
    return result;
}

/// At a free end, the last edge once more.
Vector ghostVertex(Point inner, Point end, Point beyond)
{
    return toPublic(beyond != end ? toPixels(beyond) : toPixels(end) * 2 - toPixels(inner));
}

Outline publicOutline(const TrackedChain& tracked)
{
    constexpr std::array kinds{OutlineKind::Boundary, OutlineKind::Polyline, OutlineKind::OneWay};
    const Line& points = tracked.chain.points;
    return {tracked.id,
            tracked.group,
            tracked.isSensor,
            kinds[static_cast<std::size_t>(tracked.chain.kind)],
            publicPoints(points),
            ghostVertex(points[1], points.front(), tracked.chain.before),
            ghostVertex(points[points.size() - 2], points.back(), tracked.chain.after)};
}

/// Lets the rules draw round what has changed in an LDtk level since `earlier`.
Map withRulesRun(Map map, const Map& earlier)
{
    for (Layer& layer : map.layers) {
        if (const std::optional<AutoLayer> rules = AutoLayer::of(map, layer)) {
            rules->drawChanges(AutoLayer::of(earlier, *earlier.findLayer(layer.id)), layer.ldtk->tiles);
        }
    }
    updateLdtkLevel(map, &earlier);
    return map;
}

/// False if the index cannot follow.
bool followEdits(SourceIndex& index, const Shared<Map>& before, const Shared<Map>& after)
{
    const auto follow = [&](const Shared<Map>& was, const Shared<Map>& is, std::size_t level) {
        return was.sameAs(is) ||
               (was->layers.size() == is->layers.size() && index.followCells({was, is}, level));
    };
    bool follows = after->isWorld() || follow(before, after, 0);
    for (std::size_t level = 0; follows && level < after->levels.size(); ++level) {
        follows = follow(before->levels[level], after->levels[level], level);
    }
    return follows;
}

} // namespace

void World::State::runRules()
{
    for (Level& level : levels) {
        if (level.map->levelIid.empty() || level.map.sameAs(level.settled)) {
            continue;
        }
        const Map drawn = withRulesRun(*level.map, *level.settled);
        for (const EditableLayer& layer :
             std::ranges::equal_range(layers, &level - levels.data(), {}, &EditableLayer::level)) {
            const auto tilesOf = [&](const Map& map) -> const TileStacks& {
                return map.findLayer(layer.id)->ldtk->tiles;
            };
            for (const CellRect& area :
                 layer.value ? std::vector<CellRect>() : tilesOf(drawn).differences(tilesOf(*level.map))) {
                redrawn.push_back({static_cast<int>(&layer - layers.data()),
                                   {area.left, area.top},
                                   {area.right - 1, area.bottom - 1}});
            }
        }
        level.map = level.settled = drawn;
    }
}

OutlineChanges World::update()
{
    State& state = *m_state;
    return withPublicErrors([&] {
        state.runRules();
        const Shared<Map> next = state.current();
        const CollisionChange change = state.merger.update(MapDiff(state.merged, next));
        const Shared<Map> before = std::exchange(state.merged, next);
        if (state.sourceIndex && !followEdits(*state.sourceIndex, before, next)) {
            state.sourceIndex.reset();
        }
        if (std::exchange(state.mayHaveNewBounds, false) || change.everywhere || !change.areas.empty()) {
            std::ranges::for_each(state.walkways, [](State::Walkways& ways) { ways.finder.reset(); });
        }
        const Collision& collision = state.merger.collision();
        ChainChanges chains =
            state.chains.advanceTo(collision, change, collision.unmergedMap ? &state.sources() : nullptr);
        OutlineChanges changes{std::move(chains.removed), {}, std::exchange(state.redrawn, {})};
        changes.added.reserve(chains.added.size());
        std::ranges::transform(chains.added, std::back_inserter(changes.added), publicOutline);
        return changes;
    });
}

std::vector<Region> World::regions() const
{
    std::vector<Region> result;
    for (const GroupOutline& group :
         withPublicErrors([&] { return traceOutlines(m_state->merger.collision()); })) {
        for (const Polygon polygon : group.polygons) {
            result.push_back({group.name, group.sensor, publicPoints(polygon.outer())});
            for (std::size_t hole = 0; hole < polygon.holeCount(); ++hole) {
                result.back().holes.push_back(publicPoints(polygon.hole(hole)));
            }
        }
    }
    return result;
}

} // namespace tileweld
