#include "tileweld/autolayer/AutoLayer.h"

#include "tileweld/autolayer/StripMatcher.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

/// At most one for each run of chunks along a row, so that no two share a chunk.
std::vector<CellRect> stripsOver(std::span<const CellRect> areas, const CellRect& limit)
{
    constexpr int stripChunks = 8;
    std::map<Cell, CellRect> strips;
    for (const CellRect& whole : areas) {
        const CellRect area = whole.intersected(limit);
        const CellRect chunks = chunksOf(area);
        for (int y = chunks.top; y < chunks.bottom; ++y) {
            for (int x = chunks.left / stripChunks * stripChunks; x < chunks.right; x += stripChunks) {
                CellRect& strip = strips[{x, y}];
                strip = strip.united(
                    area.intersected(cellsOfChunk({x, y}).united(cellsOfChunk({x + stripChunks - 1, y}))));
            }
        }
    }
    std::vector<CellRect> list;
    std::ranges::transform(strips, std::back_inserter(list), [](const auto& entry) { return entry.second; });
    return list;
}

} // namespace

bool runsIn(const RuleGroup& group, const Map& map, const LdtkLayer& layer)
{
    const PropertyType* level =
        group.isActive && !group.biomes.empty() ? findClass(map.types(), levelClassName, "map") : nullptr;
    const auto fields =
        level != nullptr ? std::span(level->entity->fields) : std::span<const FieldDefinition>();
    if (const auto field = std::ranges::find(fields, layer.definition->biomeField, &FieldDefinition::uid);
        field != fields.end()) {
        const std::span<const Property> own = itemsOf(valueOfField(*field, map.properties, *level));
        const auto isOwn = [&](const std::string& biome) {
            return std::ranges::count(own, biome, &Property::text) > 0;
        };
        return group.needsAllBiomes ? std::ranges::all_of(group.biomes, isOwn)
                                    : std::ranges::any_of(group.biomes, isOwn);
    }
    return std::ranges::count(layer.optionalGroups, group.uid) > 0 || (group.isActive && !group.isOptional);
}

std::optional<AutoLayer> AutoLayer::of(const Map& map, const Layer& layer)
{
    if (!layer.ldtk || !layer.ldtk->definition->hasRules()) {
        return std::nullopt;
    }
    const LayerDefinition& definition = *layer.ldtk->definition;
    const Layer* source =
        definition.kind == LayerDefinition::Kind::IntGrid ? &layer : findLdtkLayer(map, definition.source);
    const Layer* killer = findLdtkLayer(map, definition.killer);
    const LdtkTileset* tileset = tilesetOf(map, *layer.ldtk);
    if (source == nullptr || tileset == nullptr || definition.tileset == noUid) {
        return std::nullopt;
    }
    const bool kills = killer != nullptr && killer->ldtk->kind() == LayerDefinition::Kind::Tiles;
    AutoLayer result{&*layer.ldtk, &*source->ldtk, kills ? &*killer->ldtk : nullptr, tileset};
    for (const RuleGroup& group : definition.ruleGroups) {
        for (const AutoRule& rule :
             runsIn(group, map, *layer.ldtk) ? std::span(group.rules) : std::span<const AutoRule>()) {
            if (rule.isActive && !rule.choices.empty()) {
                result.rules.push_back(&rule);
            }
        }
    }
    return result;
}

bool AutoLayer::drawsAlike(const AutoLayer& other) const
{
    const auto frameOf = [](const AutoLayer& of) {
        const LayerDefinition& definition = *of.layer->definition;
        return std::tie(of.layer->size, of.layer->seed, definition.cellSize, definition.tilePivot,
                        definition.source, definition.killer, of.source->size, of.tileset->tiles->columns,
                        of.tileset->opaque);
    };
    const auto groupOf = [](const IntGridValue& value) {
        return std::tuple(value.number, value.group, value.isMissing);
    };
    return frameOf(*this) == frameOf(other) && (killer == nullptr) == (other.killer == nullptr) &&
           std::ranges::equal(source->definition->values, other.source->definition->values, {}, groupOf,
                              groupOf) &&
           std::ranges::equal(rules, other.rules, [](const AutoRule* one, const AutoRule* next) {
               return one == next || *one == *next;
           });
}

int AutoLayer::reach() const
{
    int cells = 0;
    for (const AutoRule* rule : rules) {
        cells =
            std::max(cells, rule->size / 2 + (rule->outsideValue.value_or(0) != 0 ? presenceBlock - 1 : 0));
    }
    return cells;
}

void AutoLayer::drawChanges(const std::optional<AutoLayer>& old, TileStacks& tiles, Progress* progress) const
{
    if (!old || !drawsAlike(*old)) {
        draw(std::array{layer->cells()}, tiles, progress);
        return;
    }
    std::vector<CellRect> areas = source->values.differences(old->source->values);
    const int cells = reach();
    for (CellRect& area : areas) {
        area = {area.left - cells, area.top - cells, area.right + cells, area.bottom + cells};
    }
    if (killer != nullptr) {
        std::ranges::copy(killer->tiles.differences(old->killer->tiles), std::back_inserter(areas));
    }
    if (!areas.empty()) {
        draw(areas, tiles, progress);
    }
}

void AutoLayer::draw(std::span<const CellRect> areas, TileStacks& tiles, Progress* progress) const
{
    const std::vector<CellRect> strips = stripsOver(areas, layer->cells());
    const CompiledRules compiled(*this);
    std::vector<std::vector<TileStacks::Tiles>> drawn(strips.size());
    std::atomic<std::int64_t> count = 0;
    // A stroke touches up to four strips, which are not worth a thread.
    constexpr std::size_t stripsAtATime = 4;
    const auto tally = [&](std::int64_t more) {
        if (count.fetch_add(more) + more > limits::autoTiles) {
            throw Error({{},
                         "layer " + inQuotes(layer->definition->name),
                         "its rules draw too many tiles; the limit is " + std::to_string(limits::autoTiles)});
        }
    };
    parallelFor(
        strips.size(),
        [&](std::size_t index, int) {
            Progress::report(progress, static_cast<double>(index) / static_cast<double>(strips.size()));
            drawn[index] = drawStrip(compiled, strips[index], tally);
        },
        stripsAtATime);
    for (std::size_t index = 0; index < strips.size(); ++index) {
        Cell position = chunkOf({strips[index].left, strips[index].top});
        for (TileStacks::Tiles& chunk : drawn[index]) {
            tiles.replace(cellsOfChunk(position).intersected(strips[index]), std::move(chunk));
            ++position.x;
        }
    }
}

} // namespace tileweld
