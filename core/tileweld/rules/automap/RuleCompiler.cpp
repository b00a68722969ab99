#include "tileweld/rules/automap/RuleCompiler.h"

#include "tileweld/base/Limits.h"
#include "tileweld/rules/automap/Areas.h"

#include <array>

namespace tileweld::automap {
namespace {

std::vector<Cell> cellsIn(const CellRegion& region)
{
    std::vector<Cell> cells;
    for (const CellRun& run : region.runs()) {
        for (int x = run.left; x < run.right; ++x) {
            cells.push_back({x, run.y});
        }
    }
    return cells;
}

Gid gidOn(const RuleLayer& layer, Cell cell)
{
    return layer.layer->as<TileLayer>()->cells.at(cell);
}

template <typename Item>
void sortAndDropRepeats(std::vector<Item>& items)
{
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

} // namespace

MatchType matchTypeOf(const Map& map, Gid gid)
{
    const TileRef ref = map.tileOf(gid);
    const Tile* tile = ref.tileset != nullptr ? ref.tileset->findTile(ref.id) : nullptr;
    if (tile == nullptr) {
        return withoutFlags(gid) == 0 ? MatchType::None : MatchType::Tile;
    }
    const PropertyType* type = findClass(map.types(), tile->className, "tile");
    for (const Properties* properties :
         {&tile->properties, type != nullptr ? &type->members : &tile->properties}) {
        if (const auto found = std::ranges::find(*properties, "MatchType", &Property::name);
            found != properties->end()) {
            constexpr std::array<std::string_view, 5> names{"Negate", "Ignore", "NonEmpty", "Empty", "Other"};
            return static_cast<MatchType>(std::ranges::find(names, meaningOf(*found, map.types())) -
                                          names.begin());
        }
    }
    return MatchType::Tile;
}

RuleCompiler::RuleCompiler(RuleMap& ruleMap) : m_ruleMap(ruleMap)
{
    for (const RuleLayer& layer : ruleMap.layers.inputs) {
        m_inputs[layer.index][layer.target].push_back(&layer);
    }
    for (std::size_t position = 0; position < ruleMap.layers.outputs.size(); ++position) {
        const RuleLayer& layer = ruleMap.layers.outputs[position];
        const auto known = std::ranges::find(m_outputs, layer.index, &OutputIndex::name);
        OutputIndex& index =
            known != m_outputs.end() ? *known : m_outputs.emplace_back(OutputIndex{layer.index});
        index.weight = layer.output.weight.value_or(index.weight);
        index.layers.push_back(position);
        if (const auto* objects = layer.layer->as<ObjectLayer>()) {
            std::vector<CellRect>& cells = m_objectCells[layer.layer];
            for (const Shared<MapObject>& object : *objects->objects) {
                cells.push_back(cellsOfObject(*ruleMap.map, object));
            }
        }
    }
}

void RuleCompiler::spend(std::int64_t tiles)
{
    m_spent += tiles;
    if (m_spent > limits::ruleMapTiles) {
        throw Error({.cause = "the rules compare and place too many tiles; the limit is " +
                              std::to_string(limits::ruleMapTiles)});
    }
}

MatchType RuleCompiler::typeOf(Gid gid, const Layer& layer, const CellRect& cells)
{
    if (withoutFlags(gid) == 0) {
        return MatchType::None;
    }
    const auto [entry, isNew] = m_types.try_emplace(withoutFlags(gid));
    if (!isNew) {
        return entry->second;
    }
    Mistakes& mistakes = m_ruleMap.mistakes;
    const TileRef tile = m_ruleMap.map->tileOf(gid);
    if (tile.tileset == nullptr) {
        mistakes.fail("the tile " + std::to_string(entry->first) + " is of no tileset", &layer, cells);
    } else if (tile.tileset->missing && m_reportedTilesets.insert(tile.tileset).second) {
        mistakes.fail("the tileset " + inQuotes(toUtf8(tile.tileset->path)) + " is missing", &layer, cells);
    } else if (!tile.tileset->missing && !tile.tileset->hasTile(tile.id)) {
        mistakes.warn("the tileset " + inQuotes(tile.tileset->name) + " has no tile " +
                          std::to_string(tile.id) + ", so that is neither found nor placed",
                      &layer, cells);
    }
    return entry->second = matchTypeOf(*m_ruleMap.map, gid);
}

std::uint32_t RuleCompiler::patternOf(const RuleLayer& layer, Gid gid)
{
    const Gid compared = ~(gid == 0 ? gidFlags : layer.input.ignoredFlips);
    const auto [entry, isNew] = m_patterns.try_emplace({layer.target, gid & compared, compared},
                                                       static_cast<std::uint32_t>(m_patterns.size()));
    if (isNew) {
        m_ruleMap.patterns.push_back(entry->first);
    }
    return entry->second;
}

RuleCompiler::PatternList RuleCompiler::tilesUsed(const LayerList& layers, const std::vector<Cell>& cells)
{
    PatternList used;
    for (const RuleLayer* layer : layers) {
        spend(std::ssize(cells));
        for (const Cell cell : cells) {
            const Gid gid = gidOn(*layer, cell);
            const MatchType type = typeOf(gid, *layer->layer, CellRect::of(cell));
            if (!layer->forbids && (type == MatchType::Tile || type == MatchType::Empty)) {
                used.push_back(patternOf(*layer, type == MatchType::Tile ? gid : 0));
            }
        }
    }
    sortAndDropRepeats(used);
    return used;
}

bool RuleCompiler::addConditions(const LayerList& layers, const Rule& rule,
                                 std::vector<Condition>& conditions)
{
    const std::vector<Cell> cells = cellsIn(rule.inputCells);
    const PatternList used = tilesUsed(layers, cells);
    const std::uint32_t emptyCell = patternOf(*layers.front(), 0);
    const auto addUsed = [&](PatternList& list) {
        spend(std::ssize(used));
        list.insert(list.end(), used.begin(), used.end());
    };
    const bool gapsMeanOther =
        m_ruleMap.layers.isLegacy() && std::ranges::none_of(layers, &RuleLayer::forbids);

    bool hasIgnore = false;
    for (const Cell cell : cells) {
        Condition condition{layers.front()->target, cell - rule.origin()};
        bool isNegated = false;
        for (const RuleLayer* layer : layers) {
            PatternList& same = layer->forbids ? condition.forbidden : condition.allowed;
            PatternList& opposite = layer->forbids ? condition.allowed : condition.forbidden;
            const Gid gid = gidOn(*layer, cell);
            const MatchType type = typeOf(gid, *layer->layer, CellRect::of(cell));
            if (type == MatchType::Tile) {
                same.push_back(patternOf(*layer, gid));
            } else if (type == MatchType::Empty || (type == MatchType::None && layer->input.fillsWithEmpty)) {
                same.push_back(emptyCell);
            } else if (type == MatchType::NonEmpty) {
                opposite.push_back(emptyCell);
            } else if (type == MatchType::Other) {
                addUsed(opposite);
            }
            hasIgnore = hasIgnore || type == MatchType::Ignore;
            isNegated = isNegated || type == MatchType::Negate;
        }
        if (gapsMeanOther && condition.allowed.empty()) {
            addUsed(condition.forbidden);
            condition.forbidden.push_back(emptyCell);
        }
        if (isNegated) {
            std::swap(condition.allowed, condition.forbidden);
        }
        sortAndDropRepeats(condition.allowed);
        sortAndDropRepeats(condition.forbidden);
        if (!condition.allowed.empty() || !condition.forbidden.empty()) {
            conditions.push_back(std::move(condition));
        }
    }
    return hasIgnore;
}

Output RuleCompiler::outputOf(const OutputIndex& index, const Rule& rule)
{
    const std::vector<Cell> cells = cellsIn(rule.outputCells);
    const CellRect bounds = rule.outputCells.bounds();
    Output output;
    for (const std::size_t position : index.layers) {
        spend(std::ssize(cells));
        const RuleLayer& layer = m_ruleMap.layers.outputs[position];
        LayerOutput part{position};
        const auto cover = [&, origin = rule.origin()](const CellRect& area) {
            part.covered.push_back(
                {area.left - origin.x, area.top - origin.y, area.right - origin.x, area.bottom - origin.y});
        };
        if (const auto* objects = layer.layer->as<ObjectLayer>()) {
            auto object = objects->objects->begin();
            for (const CellRect& area : m_objectCells.at(layer.layer)) {
                if (!area.intersected(bounds).isEmpty() && overlaps(rule.outputCells, area)) {
                    spend(areaOf(area));
                    typeOf((*object)->gid, *layer.layer, area);
                    part.objects.push_back(*object);
                    cover(area);
                }
                ++object;
            }
        } else {
            for (const Cell cell : cells) {
                const Gid gid = gidOn(layer, cell);
                const MatchType type = typeOf(gid, *layer.layer, CellRect::of(cell));
                if (type == MatchType::Tile || type == MatchType::Empty) {
                    part.tiles.emplace_back(cell - rule.origin(), type == MatchType::Tile ? gid : 0);
                }
                if (type != MatchType::None) {
                    cover(CellRect::of(cell));
                }
            }
        }
        if (!part.covered.empty()) {
            output.push_back(std::move(part));
        }
    }
    return output;
}

void RuleCompiler::findSelfDependence(Rule& rule)
{
    // By id alone, which errs on the safe side: two tilesets of the rule map may stand for the same one.
    const auto idOf = [this](Gid gid) { return gid == 0 ? -1 : m_ruleMap.map->tileOf(gid).id; };
    std::map<std::size_t, std::set<int>> placed; // By target.
    const auto note = [&](const Output& output) {
        for (const LayerOutput& part : output) {
            for (const auto& [offset, gid] : part.tiles) {
                placed[m_ruleMap.layers.outputs[part.layer].target].insert(idOf(gid));
            }
        }
    };
    note(rule.always);
    std::ranges::for_each(rule.choices, note);

    for (std::vector<Condition>& conditions : rule.inputs) {
        for (Condition& condition : conditions) {
            const std::size_t target = condition.target;
            rule.readTargets.push_back(target);
            if (m_ruleMap.options.matchesInOrder && placed.contains(target)) {
                rule.readsOwnOutput = true;
                condition.mayBecomeTrue =
                    condition.allowed.empty() ||
                    std::ranges::any_of(condition.allowed, [&](std::uint32_t pattern) {
                        return placed[target].contains(idOf(m_ruleMap.patterns[pattern].gid));
                    });
            }
        }
    }
    sortAndDropRepeats(rule.readTargets);
}

void RuleCompiler::compile(Rule& rule)
{
    for (const auto& [index, targets] : m_inputs) {
        std::vector<Condition> conditions;
        bool hasIgnore = false;
        for (const auto& [target, layers] : targets) {
            hasIgnore = addConditions(layers, rule, conditions) || hasIgnore;
        }
        // Those that name tiles rule the most positions out.
        std::ranges::stable_partition(conditions,
                                      [](const Condition& each) { return !each.allowed.empty(); });
        if (hasIgnore || !conditions.empty()) {
            rule.inputs.push_back(std::move(conditions));
        }
    }
    if (rule.inputs.empty()) {
        m_ruleMap.mistakes.warn("this rule has no condition, so it never matches", nullptr, rule.inputBox);
    }

    const bool isLegacy = m_ruleMap.layers.isLegacy();
    for (const OutputIndex& index : m_outputs) {
        Output output = outputOf(index, rule);
        if (index.name.empty() && !isLegacy) {
            rule.always = std::move(output);
        } else if (index.weight > 0 && (isLegacy || !output.empty())) {
            rule.choice.add(rule.choices.size(), index.weight);
            rule.choices.push_back(std::move(output));
        }
    }
    findSelfDependence(rule);
}

} // namespace tileweld::automap
