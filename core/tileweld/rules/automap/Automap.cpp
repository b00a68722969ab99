#include "tileweld/rules/automap/Automap.h"

#include "tileweld/base/Limits.h"
#include "tileweld/rules/automap/Areas.h"
#include "tileweld/rules/automap/Matcher.h"
#include "tileweld/rules/automap/Placer.h"

#include <limits>

namespace tileweld::automap {
namespace {

/// Calls `visit` for those of the positions that lie in the rectangle, row by row.
void forEachPositionIn(const Positions& positions, const CellRect& area, const auto& visit)
{
    const auto firstFrom = [&](Positions::const_iterator start, int y) {
        return std::ranges::lower_bound(start, positions.end(), Cell{area.left - BitPlane::wordCells + 1, y},
                                        {}, &PositionWord::first);
    };
    for (auto word = firstFrom(positions.begin(), area.top);
         word != positions.end() && word->first.y < area.bottom;) {
        const Cell first = word->first;
        if (first.x >= area.right || first.x + BitPlane::wordCells <= area.left) {
            word = firstFrom(word, first.y + (first.x >= area.right ? 1 : 0));
            continue;
        }
        BitPlane::forEachBit(word->bits & BitPlane::firstCells(area.right - first.x) &
                                 ~BitPlane::firstCells(std::max(area.left - first.x, 0)),
                             [&](int bit) { visit(Cell{first.x + bit, first.y}); });
        ++word;
    }
}

bool isOnLattice(const RuleOptions& options, Cell position)
{
    return options.modulus == Cell{1, 1} ||
           (floorMod(std::int64_t{position.x} - options.offset.x, options.modulus.x) == 0 &&
            floorMod(std::int64_t{position.y} - options.offset.y, options.modulus.y) == 0);
}

/// One run over all the rule maps.
class Runner {
public:
    Runner(const Map& map, std::span<const RuleMap> ruleMaps, const Run& run)
        : m_map(map), m_placer(m_map), m_ruleMaps(ruleMaps), m_run(run),
          m_area(run.area ? *run.area : CellRegion::rectangle(map.cellBounds())),
          m_editedLayers(run.editedLayers)
    {
    }

    std::int64_t runOn(Map& result)
    {
        for (; m_index < m_ruleMaps.size(); ++m_index) {
            if (const RuleMap& ruleMap = m_ruleMaps[m_index]; isWanted(ruleMap)) {
                runRuleMap(ruleMap);
            }
        }
        result = std::move(m_map).finish();
        return m_applied;
    }

private:
    bool isWanted(const RuleMap& ruleMap) const
    {
        return !ruleMap.mistakes.hasError() && !m_area.isEmpty() &&
               (m_map.grid().infinite || !m_map.grid().cells().isEmpty()) &&
               std::ranges::any_of(ruleMap.layers.targets, [this](const Target& target) {
                   return target.isRead && (!m_editedLayers || m_editedLayers->contains(target.name));
               });
    }

    CellRegion areaWithin(int radius) const
    {
        CellRegion area = extended(m_area, {radius, radius}, {radius, radius});
        if (const Grid& grid = m_map.grid(); !grid.infinite) {
            constexpr int reach = limits::ruleInputSide;
            return area.clipped({-reach, -reach, grid.width + reach, grid.height + reach});
        }
        if (area.cellCount() > limits::storedCells) {
            throw Error({.cause = "the area to automap has too many cells; the limit is " +
                                  std::to_string(limits::storedCells)});
        }
        return area;
    }

    /// Where the rule's origin is tried, in order.
    std::vector<CellRect> rangeOf(const Rule& rule, const CellRegion& area) const
    {
        const Cell reach{rule.inputBox.width() - 1, rule.inputBox.height() - 1};
        const CellRegion range = extended(area, reach, {});
        return rectanglesOf(
            m_map.border() != Border::Unreachable
                ? range
                : range.clipped({0, 0, m_map.grid().width - reach.x, m_map.grid().height - reach.y}));
    }

    void runRuleMap(const RuleMap& ruleMap)
    {
        m_map.turnTo(ruleMap);
        const CellRegion area = areaWithin(ruleMap.options.radius);
        const std::vector<CellRect> rectangles = rectanglesOf(area);
        if (ruleMap.options.deletesTiles) {
            m_placer.eraseUnderInput(area);
        }
        const std::vector<CellRect> own = rectanglesOf(m_area);
        m_largestPart = std::ranges::max(own, {}, areaOf);

        // Even where rules go in order, few change what a later one reads. Only those are matched again.
        std::vector<Positions> matches = findMatches(ruleMap.rules, m_map, rectangles, m_run.progress);
        std::vector<std::int64_t> changesSeen(ruleMap.layers.targets.size());
        for (std::size_t target = 0; target < changesSeen.size(); ++target) {
            changesSeen[target] = m_map.target(target).changes;
        }
        const auto hasChanged = [&](std::size_t target) {
            return m_map.target(target).changes != changesSeen[target];
        };

        std::map<Cell, std::vector<CellRect>> ranges; // By the size of the input.
        for (std::size_t index = 0; index < ruleMap.rules.size(); ++index) {
            const Rule& rule = ruleMap.rules[index];
            m_fraction = static_cast<double>(m_index * ruleMap.rules.size() + index) /
                         static_cast<double>(m_ruleMaps.size() * ruleMap.rules.size());
            if (ruleMap.options.matchesInOrder && std::ranges::any_of(rule.readTargets, hasChanged)) {
                matches[index] =
                    std::move(findMatches({&rule, 1}, m_map, rectangles, m_run.progress).front());
            }
            if (!matches[index].empty()) {
                const auto [range, isNew] =
                    ranges.try_emplace({rule.inputBox.width(), rule.inputBox.height()});
                if (isNew) {
                    range->second = rangeOf(rule, area);
                }
                applyRule(index, std::exchange(matches[index], {}), range->second);
            }
        }

        joinOutputToArea();
        if (m_editedLayers) {
            m_editedLayers->merge(m_placer.takeWrittenLayers());
        }
    }

    void applyRule(std::size_t index, const Positions& matches, const std::vector<CellRect>& range)
    {
        const Rule& rule = m_map.ruleMap().rules[index];
        const std::uint32_t chanceSeed = seedOfDraw(m_run.seed, m_index, index, Draw::Chance);
        const std::uint32_t outputSeed = seedOfDraw(m_run.seed, m_index, index, Draw::Choice);
        const CellRect outputBox = rule.outputCells.bounds();
        const auto apply = [&](Cell position) {
            Progress::report(m_run.progress, m_fraction);
            if (!isOnLattice(rule.options, position) ||
                (rule.options.probability < 1 &&
                 cellNoise(position, chanceSeed) >= rule.options.probability) ||
                (rule.readsOwnOutput && !matchesAt(rule, m_map, position))) {
                return;
            }
            const Output* chosen =
                rule.choice.isEmpty() ? nullptr : &rule.choices[rule.choice.at(position, outputSeed)];
            if (m_placer.place(rule, chosen, position)) {
                ++m_applied;
                noteOutput(rule.outputCells, outputBox, position - rule.origin());
            }
        };
        m_placer.startRule();
        for (const CellRect& rectangle : range) {
            forEachPositionIn(matches, rectangle, apply);
        }
    }

    /// The rule maps that follow also run where this one's output went.
    void noteOutput(const CellRegion& cells, const CellRect& bounds, Cell shift)
    {
        CellRect box{bounds.left + shift.x, bounds.top + shift.y, bounds.right + shift.x,
                     bounds.bottom + shift.y};
        box = m_map.grid().infinite ? box : box.intersected(m_map.grid().cells());
        if (box.intersected(m_largestPart) == box) {
            return;
        }
        for (const CellRun& run : cells.runs()) {
            if (const int y = run.y + shift.y; y >= box.top && y < box.bottom) {
                m_output.push_back(
                    {y, std::max(run.left + shift.x, box.left), std::min(run.right + shift.x, box.right)});
            }
        }
        constexpr std::size_t mostPendingRuns = std::size_t{1} << 20;
        if (m_output.size() > mostPendingRuns) {
            joinOutputToArea();
        }
    }

    void joinOutputToArea() { m_area = unionOf(m_area, CellRegion(std::exchange(m_output, {}))); }

    WorkingMap m_map;
    Placer m_placer;
    std::span<const RuleMap> m_ruleMaps;
    const Run& m_run;
    std::size_t m_index = 0;
    double m_fraction = 0;
    CellRegion m_area;
    CellRect m_largestPart; ///< Of the area. Output within it adds nothing.
    std::vector<CellRun> m_output;
    std::optional<std::set<std::string>> m_editedLayers;
    std::int64_t m_applied = 0;
};

} // namespace

std::int64_t runRules(Map& map, std::span<const RuleMap> ruleMaps, const Run& run)
{
    return Runner(map, ruleMaps, run).runOn(map);
}

std::uint32_t seedOf(const Map& map)
{
    const Property* property = findSetting(map.properties, seedProperty);
    const double number = property != nullptr ? parseNumber(property->text()).value_or(0) : 0;
    return static_cast<std::uint32_t>(
        std::clamp<double>(number, 0, std::numeric_limits<std::uint32_t>::max()));
}

Run runAfterPainting(const Map& before, const Map& painted)
{
    Run run{CellRegion(), seedOf(painted), std::set<std::string>()};
    for (const PlacedLayer& placed : painted.allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            const Layer* old = before.findLayer(placed.layer->id);
            const TileLayer* oldTiles = old != nullptr ? old->as<TileLayer>() : nullptr;
            const CellRegion cells =
                cellsThatDiffer(oldTiles != nullptr ? oldTiles->cells : TileGrid(), tiles->cells);
            if (!cells.isEmpty()) {
                run.area = unionOf(*run.area, cells);
                run.editedLayers->insert(placed.layer->name);
            }
        }
    }
    return run;
}

std::uint32_t seedOfDraw(std::uint32_t seed, std::size_t ruleMap, std::size_t rule, Draw draw)
{
    const Cell key{static_cast<int>(ruleMap), static_cast<int>(2 * rule) + static_cast<int>(draw)};
    return static_cast<std::uint32_t>(cellNoise(key, seed) * 0x1p32);
}

} // namespace tileweld::automap
