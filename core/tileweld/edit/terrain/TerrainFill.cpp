#include "tileweld/edit/terrain/TerrainFill.h"

#include <deque>
#include <random>

namespace tileweld {
namespace {

/// Cells. An incomplete set could otherwise send repairs over the whole map.
constexpr int repairReach = 12;
constexpr int repairsPerCell = 4;

// What it costs a pattern to disagree. Each outweighs eight of the next.
constexpr int costOfPaintedSpot = 1'000'000;
constexpr int costOfSettledSpot = 100'000;
constexpr int costOfNoTransition = 2'000;
constexpr int costOfTransition = 10;

class TerrainFiller {
public:
    TerrainFiller(const TerrainRules& rules, const Grid& grid, const TileGrid& cells, const TerrainDab& dab)
        : m_rules(rules), m_grid(grid), m_spots(grid), m_cells(cells), m_dab(dab)
    {
    }

    TerrainResult run()
    {
        for (const Spot spot : m_dab.spots) {
            for (const Spot centre : TerrainSpots::centresAround(spot)) {
                enqueue(centre, 0);
            }
        }
        while (!m_queue.empty()) {
            const auto [centre, reach] = m_queue.front();
            m_queue.pop_front();
            m_waiting.erase(centre);
            settle(centre, reach);
        }
        TerrainResult result;
        for (const auto& [centre, labels] : m_laid) {
            const Cell cell = m_spots.cellAt(centre);
            if (labels != m_rules.labelsOf(m_cells.at(cell))) {
                result.changes[cell] = pickTile(cell, labels);
            }
            result.lacksTile = result.lacksTile || cost(labels, wishesOf(centre)) >= costOfSettledSpot;
        }
        return result;
    }

private:
    struct Wish {
        int color = 0;
        int firmCost = 0; ///< 0 where the colour may give way to a nearby one.
    };
    using Wishes = std::array<Wish, 8>;

    void enqueue(Spot centre, int reach)
    {
        if (reach <= repairReach && m_grid.contains(m_spots.cellAt(centre)) && !m_waiting.contains(centre) &&
            m_visits[centre]++ < repairsPerCell) {
            m_waiting.insert(centre);
            m_queue.emplace_back(centre, reach);
        }
    }

    WangId labelsAt(Spot centre) const
    {
        const auto laid = m_laid.find(centre);
        return laid != m_laid.end() ? laid->second : m_rules.labelsOf(m_cells.at(m_spots.cellAt(centre)));
    }

    int colorAt(Spot centre, Spot spot) const { return labelsAt(centre)[placeOf(spot - centre)]; }

    Wishes wishesOf(Spot centre) const
    {
        const WangId own = labelsAt(centre);
        Wishes wishes;
        for (std::size_t i = 0; i < wishes.size(); ++i) {
            const Spot spot = centre + wangSpots[i];
            wishes[i].color = own[i];
            if (m_dab.spots.contains(spot)) {
                wishes[i] = {m_dab.color, costOfPaintedSpot};
            } else if (const auto settled = m_settled.find(spot); settled != m_settled.end()) {
                wishes[i] = {settled->second, costOfSettledSpot};
            } else if (own == WangId{} && m_rules.usesPlace(i)) {
                for (const Spot neighbour : TerrainSpots::centresAround(spot)) {
                    wishes[i].color = std::max(wishes[i].color, colorAt(neighbour, spot));
                }
            }
        }
        return wishes;
    }

    int cost(const WangId& labels, const Wishes& wishes) const
    {
        int total = 0;
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (!m_rules.usesPlace(i) || labels[i] == wishes[i].color) {
                continue;
            }
            if (const auto steps = m_rules.distance(wishes[i].color, labels[i])) {
                total += wishes[i].firmCost + *steps * costOfTransition;
            } else if (wishes[i].color == 0 && wishes[i].firmCost == 0) {
                total += labels[i] == m_dab.color ? 1 : 2;
            } else {
                total += wishes[i].firmCost + costOfNoTransition;
            }
        }
        return total;
    }

    void settle(Spot centre, int reach)
    {
        const Wishes wishes = wishesOf(centre);
        WangId best = labelsAt(centre);
        int leastCost = cost(best, wishes);
        for (const auto& [labels, choices] : m_rules.patterns()) {
            if (const int candidate = cost(labels, wishes); candidate < leastCost) {
                best = labels;
                leastCost = candidate;
            }
        }
        m_laid[centre] = best;
        for (std::size_t i = 0; i < best.size(); ++i) {
            if (m_rules.usesPlace(i)) {
                spread(centre + wangSpots[i], best[i], best[i] != wishes[i].color, reach);
            }
        }
    }

    /// Asks the cells around a spot to follow its colour, if they can.
    void spread(Spot spot, int color, bool changed, int reach)
    {
        m_settled[spot] = color;
        if (!changed) {
            return;
        }
        for (const Spot centre : TerrainSpots::centresAround(spot)) {
            const int theirs = colorAt(centre, spot);
            const bool foreign = !m_laid.contains(centre) && labelsAt(centre) == WangId{} &&
                                 m_cells.at(m_spots.cellAt(centre)) != 0;
            if (theirs != color && !foreign && m_rules.distance(theirs, color)) {
                enqueue(centre, reach + 1);
            }
        }
    }

    Gid pickTile(Cell cell, const WangId& labels) const
    {
        const auto found = m_rules.patterns().find(labels);
        const std::vector<TerrainRules::Choice>& choices = found->second;
        if (choices.size() == 1) {
            return choices.front().gid;
        }
        std::seed_seq seeds{m_dab.seed, static_cast<std::uint32_t>(cell.x),
                            static_cast<std::uint32_t>(cell.y)};
        std::minstd_rand random(seeds);
        const auto weightOf = [&](double index) { return choices[static_cast<std::size_t>(index)].weight; };
        std::discrete_distribution<std::size_t> pick(choices.size(), 0, static_cast<double>(choices.size()),
                                                     weightOf);
        return choices[pick(random)].gid;
    }

    const TerrainRules& m_rules;
    const Grid& m_grid;
    TerrainSpots m_spots;
    const TileGrid& m_cells;
    const TerrainDab& m_dab;
    std::deque<std::pair<Spot, int>> m_queue; ///< Centres, with their distance from the dab.
    std::set<Spot> m_waiting;
    std::map<Spot, int> m_visits;
    std::map<Spot, WangId> m_laid;
    std::map<Spot, int> m_settled;
};

} // namespace

TerrainResult fillTerrain(const TerrainRules& rules, const Grid& grid, const TileGrid& cells,
                          const TerrainDab& dab)
{
    return TerrainFiller(rules, grid, cells, dab).run();
}

} // namespace tileweld
