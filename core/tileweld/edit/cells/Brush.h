#pragma once

#include "tileweld/edit/cells/CellRegion.h"
#include "tileweld/edit/cells/Stamp.h"

namespace tileweld {

/// One touch of a brush.
struct Dab {
    CellRegion cells;
    Cell origin;         ///< Where the stamp's top-left cell lies.
    bool repeats = true; ///< Whether the stamp tiles all of `cells`, or is put down once.
};

/// A stamp made ready for painting on maps with one grid. A stamp without any tile erases.
class Brush {
public:
    /// An eraser.
    Brush() = default;
    /// With a seed, each cell gets one of the stamp's tiles at random, by their probabilities. A seed
    /// always gives a cell the same tile, so that a preview tells the truth.
    Brush(Stamp stamp, const Grid& grid, std::optional<std::uint32_t> randomSeed = {});

    bool erases() const { return m_erases; }
    const std::vector<MapTileset>& tilesets() const { return m_stamp.tilesets; }

    /// The stamp once, or over a square of `size` cells if that is larger, around a cell.
    Dab dabAround(Cell centre, int size) const;
    /// The stamp once.
    Dab dabFrom(Cell origin) const;

    /// Adds the tilesets that the map lacks. The dabs lie where painting is allowed.
    void paint(Map& map, int layerId, const std::vector<Dab>& dabs) const;
    /// Into a grid numbered by tilesets().
    void preview(TileGrid& cells, const Dab& dab) const;

private:
    struct Choice {
        double weightSoFar;
        Gid gid;
    };

    void collectChoices();
    /// 0 where the cell is left alone.
    Gid gidAt(Cell cell, const Dab& dab) const;
    void write(TileGrid& cells, const Dab& dab, const std::function<Gid(Gid)>& translate) const;

    Stamp m_stamp{1, 1};
    Grid m_grid;
    Grid m_stampGrid;
    bool m_erases = true;
    std::uint32_t m_seed = 0;
    std::vector<Choice> m_choices; ///< Empty unless the brush is random, or has but one cell.
};

} // namespace tileweld
