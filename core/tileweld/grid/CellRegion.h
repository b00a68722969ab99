#pragma once

#include "tileweld/grid/TileGrid.h"

namespace tileweld {

/// Cells side by side in a row. `right` lies just outside.
struct CellRun {
    int y = 0;
    int left = 0;
    int right = 0;

    auto operator<=>(const CellRun&) const = default;
};

/// A set of cells whose cost follows its outline, not its area.
class CellRegion {
public:
    CellRegion() = default;
    /// In any order; they may overlap or be empty.
    explicit CellRegion(std::vector<CellRun> runs);

    static CellRegion rectangle(const CellRect& area);
    static CellRegion ellipse(const CellRect& area);
    /// The cells that hold a tile, or in a selection mask those that are selected.
    static CellRegion usedIn(const TileGrid& cells);
    /// The cells of `area` that hold just that gid, which may be 0.
    static CellRegion holding(const TileGrid& cells, Gid gid, const CellRect& area);

    /// Sorted; no two touch.
    const std::vector<CellRun>& runs() const { return m_runs; }
    bool isEmpty() const { return m_runs.empty(); }
    bool contains(Cell cell) const;
    CellRect bounds() const;
    std::int64_t cellCount() const;

    CellRegion clipped(const CellRect& area) const;
    /// The part where `mask` is not 0.
    CellRegion masked(const TileGrid& mask) const;
    /// The cells that have a side on the outside.
    std::vector<Cell> rim() const;

    void fill(TileGrid& cells, Gid gid) const;
    /// These cells of `source`, to `offset` further on in `target`.
    void copy(const TileGrid& source, TileGrid& target, Cell offset = {}) const;
    /// As a selection.
    TileGrid toMask() const;

private:
    std::vector<CellRun> m_runs;
};

/// The rectangle with those two cells in opposite corners.
CellRect cellsBetween(Cell first, Cell second);
std::int64_t areaOf(const CellRect& area);
bool hasAnyTile(const TileGrid& cells);

} // namespace tileweld
