#pragma once

#include "tileweld/edit/cells/Stamp.h"
#include "tileweld/edit/cells/WeightedChoice.h"
#include "tileweld/grid/CellRegion.h"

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
    /// With `randomSeed`, each cell gets one of the stamp's tiles at random, by their probabilities.
    /// Otherwise `variationSeed` decides which variation goes where.
    Brush(Stamp stamp, const Grid& grid, std::optional<std::uint32_t> randomSeed = {},
          std::uint32_t variationSeed = 0);

    bool erases() const { return m_erases; }
    const std::vector<MapTileset>& tilesets() const { return m_stamp.tilesets; }

    /// The stamp once, or over a square of `size` cells if that is larger, around a cell.
    Dab dabAround(Cell centre, int size) const;
    /// The stamp once.
    Dab dabFrom(Cell origin) const;

    /// The tile layers that it paints: `current`, or for a stamp of layers one for each. Those are the
    /// `selected` ones if they are as many, or else the map's layers of the same names. 0 stands for one that
    /// the map lacks.
    std::vector<int> layersOn(const Map& map, int current, const std::vector<int>& selected) const;
    /// Adds the tilesets and layers that the map lacks, and leaves locked layers alone. `layerIds` are those
    /// of layersOn(), or any for an eraser. The dabs lie where painting is allowed.
    void paint(Map& map, const std::vector<int>& layerIds, const std::vector<Dab>& dabs) const;
    /// A grid for each layer, bottom first, numbered by tilesets().
    std::vector<TileGrid> preview(const std::vector<Dab>& dabs) const;

private:
    /// The layers of one variation.
    using Sheets = std::vector<TileGrid>;

    void takeVariations();
    void collectChoices();
    /// 0 where the cell is left alone.
    Gid gidAt(Cell cell, const Dab& dab, std::size_t layer) const;
    void write(TileGrid& cells, const Dab& dab, std::size_t layer,
               const std::function<Gid(Gid)>& translate) const;

    Stamp m_stamp{1, 1}; ///< Its size and tilesets serve all the variations.
    Grid m_grid;
    Grid m_stampGrid;
    bool m_erases = true;
    std::uint32_t m_seed = 0;
    std::vector<std::string> m_layerNames; ///< Empty if it paints the current layer.
    std::vector<Sheets> m_variations;
    WeightedChoice<std::size_t> m_variationChoice;
    WeightedChoice<Gid> m_choices; ///< Empty unless the brush is random, or has but one tile.
};

} // namespace tileweld
