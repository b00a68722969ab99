#include "tileweld/model/MapDiff.h"

#include <unordered_map>

namespace tileweld {
namespace {

using ObjectSpan = std::span<const Shared<MapObject>>;

template <typename Kind>
const Kind& contentOrEmpty(const PlacedLayer& placed)
{
    static const Kind empty;
    const Kind* content = placed.layer != nullptr ? placed.layer->as<Kind>() : nullptr;
    return content != nullptr ? *content : empty;
}

/// Puts the objects that `other` shares in `shared`, and the rest in `own`.
void splitByPresence(ObjectSpan objects, ObjectSpan other, std::vector<const MapObject*>& shared,
                     std::vector<const MapObject*>& own)
{
    std::unordered_map<const MapObject*, int> unmatched;
    for (const Shared<MapObject>& object : objects.empty() ? ObjectSpan() : other) {
        ++unmatched[&*object];
    }
    for (const Shared<MapObject>& object : objects) {
        const auto match = unmatched.find(&*object);
        (match != unmatched.end() && match->second-- > 0 ? shared : own).push_back(&*object);
    }
}

void findChangedObjects(ObjectSpan before, ObjectSpan after, LayerDiff& diff)
{
    while (!before.empty() && !after.empty() && before.front().sameAs(after.front())) {
        before = before.subspan(1);
        after = after.subspan(1);
    }
    while (!before.empty() && !after.empty() && before.back().sameAs(after.back())) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    std::vector<const MapObject*> oldOrder;
    std::vector<const MapObject*> newOrder;
    splitByPresence(before, after, oldOrder, diff.removedObjects);
    splitByPresence(after, before, newOrder, diff.addedObjects);
    for (std::size_t index = 0; index < newOrder.size(); ++index) {
        if (oldOrder[index] != newOrder[index]) {
            diff.reorderedObjects.push_back(newOrder[index]);
        }
    }
}

LayerDiff layerDiff(PlacedLayer before, PlacedLayer after)
{
    LayerDiff diff{.before = std::move(before), .after = std::move(after)};
    diff.cells =
        contentOrEmpty<TileLayer>(diff.after).cells.differences(contentOrEmpty<TileLayer>(diff.before).cells);
    const auto& oldObjects = contentOrEmpty<ObjectLayer>(diff.before).objects;
    const auto& newObjects = contentOrEmpty<ObjectLayer>(diff.after).objects;
    if (!oldObjects.sameAs(newObjects)) {
        findChangedObjects(*oldObjects, *newObjects, diff);
    }
    return diff;
}

std::vector<LayerDiff> layerDiffs(const std::vector<PlacedLayer>& before, std::vector<PlacedLayer> after)
{
    const auto keyOf = [](const PlacedLayer& placed) {
        return std::pair(placed.layer->id, placed.layer->content.index());
    };
    std::multimap<std::pair<int, std::size_t>, PlacedLayer> unmatched;
    for (const PlacedLayer& placed : before) {
        unmatched.emplace(keyOf(placed), placed);
    }
    std::vector<LayerDiff> diffs;
    for (PlacedLayer& placed : after) {
        auto match = unmatched.extract(keyOf(placed));
        diffs.push_back(layerDiff(match ? std::move(match.mapped()) : PlacedLayer(), std::move(placed)));
    }
    for (auto& [key, placed] : unmatched) {
        diffs.push_back(layerDiff(std::move(placed), {}));
    }
    return diffs;
}

bool numberSameTiles(const MapTileset& first, const MapTileset& second)
{
    return first.firstGid == second.firstGid && first.tileset == second.tileset;
}

} // namespace

MapDiff::MapDiff(Shared<Map> before, Shared<Map> after)
    : m_before(std::move(before)), m_after(std::move(after)),
      m_layers(layerDiffs(m_before->allLayers(), m_after->allLayers())),
      m_flatLayers(m_before->level.empty() && m_after->level.empty()
                       ? m_layers
                       : layerDiffs(m_before->flatLayers(), m_after->flatLayers())),
      m_changesTilesets(!std::ranges::equal(m_before->tilesets, m_after->tilesets, numberSameTiles))
{
}

MapDiff MapDiff::since(const Shared<Map>& seen) const
{
    return seen.sameAs(m_before) ? *this : MapDiff(seen, m_after);
}

} // namespace tileweld
