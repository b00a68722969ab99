#include "tileweld/grid/CellRegion.h"

#include <cmath>

namespace tileweld {

namespace {

/// Adds the stretches of `row`, which starts at the cell `first`, that pass the test.
template <typename Test>
void appendMatchingRuns(std::vector<CellRun>& runs, Cell first, std::span<const Gid> row, Test test)
{
    for (auto start = std::find_if(row.begin(), row.end(), test); start != row.end();) {
        const auto end = std::find_if_not(start, row.end(), test);
        runs.push_back({first.y, first.x + static_cast<int>(start - row.begin()),
                        first.x + static_cast<int>(end - row.begin())});
        start = std::find_if(end, row.end(), test);
    }
}

template <typename Test>
CellRegion matchingPartOf(const CellRegion& region, const TileGrid& cells, Test test)
{
    std::vector<CellRun> runs;
    std::vector<Gid> row;
    for (const CellRun& run : region.runs()) {
        row.resize(run.right - run.left);
        cells.readRow({run.left, run.y}, row);
        appendMatchingRuns(runs, {run.left, run.y}, row, test);
    }
    return CellRegion(std::move(runs));
}

constexpr auto isUsedCell = [](Gid gid) { return gid != 0; };

} // namespace

CellRegion::CellRegion(std::vector<CellRun> runs)
{
    std::erase_if(runs, [](const CellRun& run) { return run.left >= run.right; });
    if (!std::ranges::is_sorted(runs)) {
        std::ranges::sort(runs);
    }
    for (const CellRun& run : runs) {
        if (!m_runs.empty() && m_runs.back().y == run.y && m_runs.back().right >= run.left) {
            m_runs.back().right = std::max(m_runs.back().right, run.right);
        } else {
            m_runs.push_back(run);
        }
    }
}

CellRegion CellRegion::rectangle(const CellRect& area)
{
    std::vector<CellRun> runs;
    for (int y = area.top; y < area.bottom; ++y) {
        runs.push_back({y, area.left, area.right});
    }
    return CellRegion(std::move(runs));
}

CellRegion CellRegion::ellipse(const CellRect& area)
{
    // Drawn a little small, or one of three cells across would come out square.
    constexpr double shrink = 0.1;
    std::vector<CellRun> runs;
    for (int row = 0; row < area.height(); ++row) {
        const double rise = (row + 0.5 - area.height() / 2.0) / (area.height() / 2.0 - shrink);
        const double halfWidth = (area.width() / 2.0 - shrink) * std::sqrt(1 - rise * rise);
        const int inset = std::min(static_cast<int>(std::ceil(area.width() / 2.0 - halfWidth - 0.5)),
                                   (area.width() - 1) / 2);
        const bool isWidest = std::abs(2 * row + 1 - area.height()) <= 1;
        runs.push_back(
            {area.top + row, area.left + (isWidest ? 0 : inset), area.right - (isWidest ? 0 : inset)});
    }
    return CellRegion(std::move(runs));
}

CellRegion CellRegion::usedIn(const TileGrid& cells)
{
    std::vector<CellRun> runs;
    for (const Cell position : cells.chunks()) {
        const std::span<const Gid> chunk = *cells.chunk(position);
        const CellRect area = cellsOfChunk(position);
        for (int row = 0; row < chunkSize; ++row) {
            appendMatchingRuns(runs, {area.left, area.top + row}, chunk.subspan(row * chunkSize, chunkSize),
                               isUsedCell);
        }
    }
    return CellRegion(std::move(runs));
}

CellRegion CellRegion::holding(const TileGrid& cells, Gid gid, const CellRect& area)
{
    // Tiles are looked for only where there are any, however far apart on an infinite map.
    return matchingPartOf(gid == 0 ? rectangle(area) : usedIn(cells).clipped(area), cells,
                          [gid](Gid other) { return other == gid; });
}

bool CellRegion::contains(Cell cell) const
{
    const auto after = std::ranges::lower_bound(m_runs, CellRun{cell.y, cell.x + 1, cell.x + 1});
    return after != m_runs.begin() && (after - 1)->y == cell.y && (after - 1)->right > cell.x;
}

CellRect CellRegion::bounds() const
{
    CellRect result;
    for (const CellRun& run : m_runs) {
        result = result.united({run.left, run.y, run.right, run.y + 1});
    }
    return result;
}

std::int64_t CellRegion::cellCount() const
{
    std::int64_t count = 0;
    for (const CellRun& run : m_runs) {
        count += run.right - run.left;
    }
    return count;
}

CellRegion CellRegion::clipped(const CellRect& area) const
{
    std::vector<CellRun> runs;
    for (auto run = std::ranges::lower_bound(m_runs, area.top, {}, &CellRun::y);
         run != m_runs.end() && run->y < area.bottom; ++run) {
        runs.push_back({run->y, std::max(run->left, area.left), std::min(run->right, area.right)});
    }
    return CellRegion(std::move(runs));
}

CellRegion CellRegion::masked(const TileGrid& mask) const
{
    return matchingPartOf(*this, mask, isUsedCell);
}

std::vector<Cell> CellRegion::rim() const
{
    std::vector<Cell> cells;
    for (const CellRun& run : m_runs) {
        const auto isOnRim = [&](int x) { return !contains({x, run.y - 1}) || !contains({x, run.y + 1}); };
        for (int x = run.left; x < run.right; ++x) {
            if (x == run.left || x == run.right - 1 || isOnRim(x)) {
                cells.push_back({x, run.y});
            }
        }
    }
    return cells;
}

void CellRegion::fill(TileGrid& cells, Gid gid) const
{
    std::vector<Gid> row;
    for (const CellRun& run : m_runs) {
        row.resize(run.right - run.left, gid);
        cells.setRow({run.left, run.y}, row);
    }
}

void CellRegion::copy(const TileGrid& source, TileGrid& target, Cell offset) const
{
    std::vector<Gid> row;
    for (const CellRun& run : m_runs) {
        row.resize(run.right - run.left);
        source.readRow({run.left, run.y}, row);
        target.setRow(Cell{run.left, run.y} + offset, row);
    }
}

TileGrid CellRegion::toMask() const
{
    TileGrid mask;
    fill(mask, 1);
    return mask;
}

CellRect cellsBetween(Cell first, Cell second)
{
    return CellRect::of(first).united(CellRect::of(second));
}

std::int64_t areaOf(const CellRect& area)
{
    return area.isEmpty() ? 0 : std::int64_t{area.width()} * area.height();
}

bool hasAnyTile(const TileGrid& cells)
{
    return std::ranges::any_of(cells.chunks(), [&](Cell position) {
        return std::ranges::any_of(*cells.chunk(position), isUsedCell);
    });
}

} // namespace tileweld
