#include "tileweld/edit/cells/FloodFill.h"

#include "tileweld/edit/cells/CellSteps.h"

#include <bitset>

namespace tileweld {

namespace {

/// The cells that the flood may still enter. A chunk is read when the flood first reaches it.
class FloodableCells {
public:
    FloodableCells(const TileGrid& cells, Gid gid, const CellRect& limit, const TileGrid* mask,
                   Progress* progress)
        : m_cells(cells), m_gid(gid), m_limit(limit), m_mask(mask), m_progress(progress)
    {
    }

    /// Whether the cell was still open. It is not afterwards.
    bool take(Cell cell)
    {
        if (!m_limit.contains(cell)) {
            return false;
        }
        if (const Cell position = chunkOf(cell); m_current == nullptr || position != m_position) {
            enter(position);
        }
        constexpr int within = chunkSize - 1;
        auto bit = (*m_current)[(cell.y & within) * chunkSize + (cell.x & within)];
        const bool wasOpen = bit;
        bit = false;
        return wasOpen;
    }

private:
    using Bits = std::bitset<std::tuple_size_v<TileGrid::Gids>>;

    void enter(Cell position)
    {
        const auto [entry, isNew] = m_open.try_emplace(position);
        m_position = position;
        m_current = &entry->second;
        const TileGrid::Gids* allowed = m_mask != nullptr ? m_mask->chunk(position) : nullptr;
        if (!isNew || (m_mask != nullptr && allowed == nullptr)) {
            return;
        }
        Progress::report(m_progress, 0);
        const TileGrid::Gids* chunk = m_cells.chunk(position);
        for (std::size_t index = 0; index < m_current->size(); ++index) {
            (*m_current)[index] = (chunk != nullptr ? (*chunk)[index] : 0) == m_gid &&
                                  (allowed == nullptr || (*allowed)[index] != 0);
        }
    }

    const TileGrid& m_cells;
    Gid m_gid;
    CellRect m_limit;
    const TileGrid* m_mask;
    Progress* m_progress;
    std::map<Cell, Bits> m_open;
    Cell m_position;
    Bits* m_current = nullptr;
};

/// Takes whole runs at a time. `runs` is both the result and the queue.
void floodByRows(FloodableCells& open, std::vector<CellRun>& runs, Cell start)
{
    const auto takeRunAt = [&](Cell cell) {
        if (!open.take(cell)) {
            return cell.x + 1;
        }
        CellRun run{cell.y, cell.x, cell.x + 1};
        while (open.take({run.left - 1, run.y})) {
            --run.left;
        }
        while (open.take({run.right, run.y})) {
            ++run.right;
        }
        runs.push_back(run);
        return run.right;
    };
    takeRunAt(start);
    for (std::size_t next = 0; next < runs.size();) {
        const CellRun run = runs[next++];
        for (const int y : {run.y - 1, run.y + 1}) {
            for (int x = run.left; x < run.right;) {
                x = takeRunAt({x, y});
            }
        }
    }
}

/// For grids whose rows are not simply stacked.
void floodByCells(FloodableCells& open, std::vector<CellRun>& runs, Cell start, const Grid& grid)
{
    const auto take = [&](Cell cell) {
        if (open.take(cell)) {
            runs.push_back({cell.y, cell.x, cell.x + 1});
        }
    };
    const std::vector<Cell> steps = sideSteps(grid);
    take(start);
    for (std::size_t next = 0; next < runs.size();) {
        const CellRun run = runs[next++];
        const Cell point = doubledPointOf(grid, {run.left, run.y});
        for (const Cell step : steps) {
            take(cellAtDoubledPoint(grid, point + step));
        }
    }
}

} // namespace

CellRegion floodFrom(Cell start, const Grid& grid, const TileGrid& cells, const CellRect& limit,
                     const TileGrid* mask, Progress* progress)
{
    FloodableCells open(cells, cells.at(start), limit, mask, progress);
    std::vector<CellRun> runs;
    if (isStaggered(grid)) {
        floodByCells(open, runs, start, grid);
    } else {
        floodByRows(open, runs, start);
    }
    return CellRegion(std::move(runs));
}

} // namespace tileweld
