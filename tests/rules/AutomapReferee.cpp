#include "tests/rules/AutomapReferee.h"

#include "tileweld/rules/automap/RuleCompiler.h"

#include <algorithm>

namespace tileweld::test {
namespace {

using automap::Border;
using automap::MatchType;
using automap::RuleLayer;
using CellSet = std::set<Cell>;

CellSet cellSetOf(const CellRegion& region)
{
    CellSet cells;
    region.toMask().forEachTile([&](Cell cell, Gid) { cells.insert(cell); });
    return cells;
}

CellSet spread(const CellSet& cells, const CellRect& offsets)
{
    CellSet result;
    for (const Cell offset : cellSetOf(CellRegion::rectangle(offsets))) {
        for (const Cell cell : cells) {
            result.insert(cell + offset);
        }
    }
    return result;
}

/// Rows that hold the same columns make a band, which is taken one stretch of columns after another.
std::vector<Cell> inRectangleOrder(const CellSet& cells)
{
    std::map<int, std::set<int>> rows;
    for (const Cell cell : cells) {
        rows[cell.y].insert(cell.x);
    }
    std::map<std::tuple<int, int, Cell>, Cell> ordered;
    int band = 0;
    for (const auto& [y, columns] : rows) {
        band += rows.contains(y - 1) && rows.at(y - 1) == columns ? 0 : 1;
        int stretch = 0;
        for (const int x : columns) {
            stretch += columns.contains(x - 1) ? 0 : 1;
            ordered[{band, stretch, {x, y}}] = {x, y};
        }
    }
    std::vector<Cell> list(ordered.size());
    std::ranges::transform(ordered, list.begin(), [](const auto& entry) { return entry.second; });
    return list;
}

/// One rule map's turn.
class PlainTurn {
public:
    PlainTurn(Map& map, const automap::RuleMap& ruleMap, std::size_t number, std::uint32_t seed)
        : m_map(map), m_ruleMap(ruleMap), m_number(number), m_seed(seed),
          m_border(map.grid.infinite ? Border::Empty : ruleMap.options.border)
    {
    }

    /// Returns the output regions of the matches.
    CellSet run(const CellSet& given)
    {
        const int radius = m_ruleMap.options.radius;
        const CellSet area = spread(given, {-radius, -radius, radius + 1, radius + 1});
        if (m_ruleMap.options.deletesTiles) {
            deleteTiles(area);
        }
        const Map start = m_map;
        for (std::size_t index = 0; index < m_ruleMap.rules.size(); ++index) {
            const automap::Rule& rule = m_ruleMap.rules[index];
            m_inputCells = cellSetOf(rule.inputCells);
            m_covered.clear();
            for (const Cell position : rangeOf(rule, area)) {
                const automap::RuleOptions& options = rule.options;
                if (!options.isDisabled && (position.x - options.offset.x) % options.modulus.x == 0 &&
                    (position.y - options.offset.y) % options.modulus.y == 0 &&
                    cellNoise(position, automap::seedOfDraw(m_seed, m_number, index, automap::Draw::Chance)) <
                        options.probability &&
                    matches(m_ruleMap.options.matchesInOrder ? m_map : start, position - rule.origin())) {
                    place(index, position);
                }
            }
        }
        return m_applied;
    }

private:
    /// A gid, and the flips that are not compared.
    using Tiles = std::vector<std::pair<Gid, Gid>>;

    auto& layerOf(auto& map, const RuleLayer& layer) const
    {
        return *std::ranges::find(map.layers, m_ruleMap.layers.targets[layer.target].name, &Layer::name);
    }
    static Gid gidOf(const Layer& layer, Cell cell) { return layer.as<TileLayer>()->cells.at(cell); }
    MatchType typeAt(const RuleLayer& layer, Cell cell) const
    {
        return automap::matchTypeOf(*m_ruleMap.map, gidOf(*layer.layer, cell));
    }

    Cell wrap(Cell cell) const
    {
        const auto within = [](int value, int size) { return (value % size + size) % size; };
        return m_border == Border::Wrapped
                   ? Cell{within(cell.x, m_map.grid.width), within(cell.y, m_map.grid.height)}
                   : cell;
    }

    Gid read(const Map& map, const RuleLayer& layer, Cell cell) const
    {
        if (m_border == Border::Nearest) {
            cell = {std::clamp(cell.x, 0, map.grid.width - 1), std::clamp(cell.y, 0, map.grid.height - 1)};
        }
        return map.grid.contains(wrap(cell)) ? gidOf(layerOf(map, layer), wrap(cell)) : 0;
    }

    void deleteTiles(const CellSet& area)
    {
        for (const Cell cell : area) {
            if (std::ranges::any_of(m_ruleMap.layers.inputs, [&](const RuleLayer& input) {
                    return gidOf(layerOf(m_map, input), cell) != 0;
                })) {
                for (const RuleLayer& output : m_ruleMap.layers.outputs) {
                    layerOf(m_map, output).as<TileLayer>()->cells.set(cell, 0);
                }
            }
        }
    }

    std::vector<Cell> rangeOf(const automap::Rule& rule, const CellSet& area) const
    {
        const Cell last{rule.inputBox.width() - 1, rule.inputBox.height() - 1};
        CellSet range = spread(area, {-last.x, -last.y, 1, 1});
        std::erase_if(range, [&](Cell cell) {
            return m_border == Border::Unreachable &&
                   !(m_map.grid.contains(cell) && m_map.grid.contains(cell + last));
        });
        return inRectangleOrder(range);
    }

    Tiles usedBy(const std::vector<const RuleLayer*>& layers) const
    {
        Tiles used;
        for (const RuleLayer* layer : layers) {
            for (const Cell cell : m_inputCells) {
                if (!layer->forbids && typeAt(*layer, cell) == MatchType::Tile) {
                    used.emplace_back(gidOf(*layer->layer, cell), layer->input.ignoredFlips);
                } else if (!layer->forbids && typeAt(*layer, cell) == MatchType::Empty) {
                    used.emplace_back(0, 0);
                }
            }
        }
        return used;
    }

    /// The allowed tiles, and the forbidden ones.
    std::array<Tiles, 2> listsAt(const std::vector<const RuleLayer*>& layers, Cell cell,
                                 bool& hasIgnore) const
    {
        std::array<Tiles, 2> lists;
        bool negates = false;
        for (const RuleLayer* layer : layers) {
            Tiles& own = lists[layer->forbids ? 1 : 0];
            Tiles& other = lists[layer->forbids ? 0 : 1];
            switch (typeAt(*layer, cell)) {
            case MatchType::None:
                own.resize(own.size() + (layer->input.fillsWithEmpty ? 1 : 0));
                break;
            case MatchType::Tile:
                own.emplace_back(gidOf(*layer->layer, cell), layer->input.ignoredFlips);
                break;
            case MatchType::Empty:
                own.emplace_back(0, 0);
                break;
            case MatchType::NonEmpty:
                other.emplace_back(0, 0);
                break;
            case MatchType::Other:
                std::ranges::copy(usedBy(layers), std::back_inserter(other));
                break;
            case MatchType::Ignore:
                hasIgnore = true;
                break;
            case MatchType::Negate:
                negates = true;
                break;
            }
        }
        if (m_ruleMap.layers.isLegacy() && lists[0].empty() &&
            std::ranges::none_of(layers, &RuleLayer::forbids)) {
            std::ranges::copy(usedBy(layers), std::back_inserter(lists[1]));
            lists[1].emplace_back(0, 0);
        }
        return negates ? std::array{lists[1], lists[0]} : lists;
    }

    bool matchesIndex(const Map& map, const std::string& index, Cell shift) const
    {
        std::map<std::size_t, std::vector<const RuleLayer*>> byTarget;
        for (const RuleLayer& layer : m_ruleMap.layers.inputs) {
            if (layer.index == index) {
                byTarget[layer.target].push_back(&layer);
            }
        }
        bool counts = false;
        for (const auto& [target, layers] : byTarget) {
            for (const Cell cell : m_inputCells) {
                const auto [allowed, forbidden] = listsAt(layers, cell, counts);
                const auto isIt = [found =
                                       read(map, *layers.front(), cell + shift)](std::pair<Gid, Gid> tile) {
                    return (found | tile.second) == (tile.first | tile.second);
                };
                if (std::ranges::any_of(forbidden, isIt) ||
                    (!allowed.empty() && std::ranges::none_of(allowed, isIt))) {
                    return false;
                }
                counts = counts || !allowed.empty() || !forbidden.empty();
            }
        }
        return counts;
    }

    bool matches(const Map& map, Cell shift) const
    {
        return std::ranges::any_of(m_ruleMap.layers.inputs, [&](const RuleLayer& layer) {
            return matchesIndex(map, layer.index, shift);
        });
    }

    std::vector<std::string> indicesToPlace(std::size_t index, Cell position, const CellSet& cells) const
    {
        const bool isLegacy = m_ruleMap.layers.isLegacy();
        std::vector<std::string> names;
        std::map<std::string, double> weights;
        std::set<std::string> filled;
        for (const RuleLayer& layer : m_ruleMap.layers.outputs) {
            if (weights.try_emplace(layer.index, 1).second) {
                names.push_back(layer.index);
            }
            weights[layer.index] = layer.output.weight.value_or(weights[layer.index]);
            if (std::ranges::any_of(cells, [&](Cell cell) { return gidOf(*layer.layer, cell) != 0; })) {
                filled.insert(layer.index);
            }
        }
        WeightedChoice<std::string> choice;
        for (const std::string& name : names) {
            choice.add(name, isLegacy || (!name.empty() && filled.contains(name)) ? weights[name] : 0);
        }
        std::vector<std::string> placed(isLegacy ? 0 : 1);
        if (!choice.isEmpty()) {
            placed.push_back(
                choice.at(position, automap::seedOfDraw(m_seed, m_number, index, automap::Draw::Choice)));
        }
        return placed;
    }

    void place(std::size_t index, Cell position)
    {
        const automap::Rule& rule = m_ruleMap.rules[index];
        const CellSet cells = cellSetOf(rule.outputCells);
        const Cell shift = position - rule.origin();
        std::vector<std::pair<const RuleLayer*, Cell>> writes;
        for (const std::string& name : indicesToPlace(index, position, cells)) {
            for (const RuleLayer& layer : m_ruleMap.layers.outputs) {
                for (const Cell cell : cells) {
                    if (layer.index == name && gidOf(*layer.layer, cell) != 0) {
                        writes.emplace_back(&layer, cell);
                    }
                }
            }
        }
        if (rule.options.avoidsOverlap && std::ranges::any_of(writes, [&](const auto& write) {
                return m_covered.contains({write.first->target, wrap(write.second + shift)});
            })) {
            return;
        }
        for (const auto& [layer, cell] : writes) {
            const Cell to = wrap(cell + shift);
            m_covered.emplace(layer->target, to);
            Layer& target = layerOf(m_map, *layer);
            const MatchType type = typeAt(*layer, cell);
            if ((type == MatchType::Tile || type == MatchType::Empty) && m_map.grid.contains(to) &&
                (!target.locked || rule.options.ignoresLock)) {
                target.as<TileLayer>()->cells.set(to,
                                                  type == MatchType::Tile ? gidOf(*layer->layer, cell) : 0);
            }
        }
        for (const Cell cell : cells) {
            if (m_map.grid.contains(cell + shift)) {
                m_applied.insert(cell + shift);
            }
        }
    }

    Map& m_map;
    const automap::RuleMap& m_ruleMap;
    std::size_t m_number;
    std::uint32_t m_seed;
    Border m_border;
    CellSet m_applied;
    // Of the present rule.
    CellSet m_inputCells;
    std::set<std::pair<std::size_t, Cell>> m_covered;
};

} // namespace

Map automappedPlainly(Map map, const std::vector<automap::RuleMap>& ruleMaps, const automap::Run& run)
{
    CellSet area = cellSetOf(run.area.value_or(CellRegion::rectangle(map.cellBounds())));
    for (std::size_t number = 0; number < ruleMaps.size(); ++number) {
        area.merge(PlainTurn(map, ruleMaps[number], number, run.seed).run(area));
    }
    return map;
}

} // namespace tileweld::test
