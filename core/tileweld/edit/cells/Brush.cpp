#include "tileweld/edit/cells/Brush.h"

#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/tilesets/TilesetImport.h"

namespace tileweld {

namespace {

/// From 0 up to 1, evenly spread: the finaliser of SplitMix64.
double cellNoise(Cell cell, std::uint32_t seed)
{
    std::uint64_t bits =
        (std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y)) +
        (seed + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

int wrappedInto(int value, int period)
{
    return value - period * floorDiv(value, period);
}

} // namespace

Brush::Brush(Stamp stamp, const Grid& grid, std::optional<std::uint32_t> randomSeed)
    : m_stamp(std::move(stamp)), m_grid(grid), m_stampGrid(gridOfStamp(m_stamp, grid)),
      m_erases(!hasAnyTile(m_stamp.cells)), m_seed(randomSeed.value_or(0))
{
    if (randomSeed || (m_stamp.width == 1 && m_stamp.height == 1)) {
        collectChoices();
        m_stamp.width = m_stamp.height = 1;
    }
}

void Brush::collectChoices()
{
    Map numbering;
    numbering.tilesets = m_stamp.tilesets;
    std::map<Gid, int> counts;
    m_stamp.cells.forEachTile([&](Cell, Gid gid) { ++counts[gid]; });
    // Tiles that are all marked "never" were still picked on purpose.
    for (const bool weighs : {true, false}) {
        double total = 0;
        for (const auto& [gid, count] : counts) {
            const TileRef ref = numbering.tileOf(gid);
            const Tile* tile = ref.tileset != nullptr && weighs ? ref.tileset->findTile(ref.id) : nullptr;
            if (const double weight = count * (tile != nullptr ? tile->probability : 1); weight > 0) {
                total += weight;
                m_choices.push_back({total, gid});
            }
        }
        if (!m_choices.empty()) {
            return;
        }
    }
}

Dab Brush::dabAround(Cell centre, int size) const
{
    const Cell span{std::max(size, m_stamp.width), std::max(size, m_stamp.height)};
    const Cell origin = centre - Cell{span.x / 2, span.y / 2};
    if (!m_erases && m_choices.empty() && span == Cell{m_stamp.width, m_stamp.height}) {
        return dabFrom(origin);
    }
    return {CellRegion::rectangle({origin.x, origin.y, origin.x + span.x, origin.y + span.y}), origin};
}

Dab Brush::dabFrom(Cell origin) const
{
    // On the other kind of line, every second line of the stamp lands one cell further on or back.
    const int slack = isStaggered(m_grid) ? 1 : 0;
    return {CellRegion::rectangle({origin.x - slack, origin.y - slack, origin.x + m_stamp.width + slack,
                                   origin.y + m_stamp.height + slack}),
            origin, false};
}

Gid Brush::gidAt(Cell cell, const Dab& dab) const
{
    if (dab.repeats && m_choices.size() == 1) {
        return m_choices.front().gid;
    }
    if (dab.repeats && !m_choices.empty()) {
        const double drawn = cellNoise(cell, m_seed) * m_choices.back().weightSoFar;
        return std::ranges::lower_bound(m_choices, drawn, {}, &Choice::weightSoFar)->gid;
    }
    const Cell own =
        cellAtDoubledPoint(m_stampGrid, doubledPointOf(m_grid, cell) - doubledPointOf(m_grid, dab.origin));
    return m_stamp.cells.at(
        dab.repeats ? Cell{wrappedInto(own.x, m_stamp.width), wrappedInto(own.y, m_stamp.height)} : own);
}

void Brush::write(TileGrid& cells, const Dab& dab, const std::function<Gid(Gid)>& translate) const
{
    std::vector<Gid> row;
    Gid last = 0;
    Gid translated = 0;
    for (const CellRun& run : dab.cells.runs()) {
        row.resize(run.right - run.left);
        cells.readRow({run.left, run.y}, row);
        for (int x = run.left; x < run.right; ++x) {
            if (const Gid gid = gidAt({x, run.y}, dab); gid != last) {
                last = gid;
                translated = translate(gid);
            }
            if (translated != 0) {
                row[x - run.left] = translated;
            }
        }
        cells.setRow({run.left, run.y}, row);
    }
}

void Brush::paint(Map& map, int layerId, const std::vector<Dab>& dabs) const
{
    TileGrid& cells = map.findLayer(layerId)->as<TileLayer>()->cells;
    TilesetImport import(m_stamp.tilesets, map);
    for (const Dab& dab : dabs) {
        if (m_erases) {
            dab.cells.fill(cells, 0);
        } else {
            write(cells, dab, std::ref(import));
        }
    }
}

void Brush::preview(TileGrid& cells, const Dab& dab) const
{
    write(cells, dab, std::identity());
}

} // namespace tileweld
