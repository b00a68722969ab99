#include "tileweld/edit/cells/Brush.h"

#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/layers/LayerTree.h"
#include "tileweld/edit/tilesets/TilesetImport.h"

namespace tileweld {

namespace {

/// Where each of a stamp's layers is among `names`, which gains those that it lacks. Names may repeat.
std::vector<std::size_t> placesAmong(std::vector<std::string>& names, const std::vector<StampLayer>& layers)
{
    std::vector<std::size_t> places;
    places.reserve(layers.size());
    for (const StampLayer& layer : layers) {
        std::size_t place = 0;
        while (place < names.size() &&
               (names[place] != layer.name || std::ranges::count(places, place) > 0)) {
            ++place;
        }
        if (place == names.size()) {
            names.push_back(layer.name);
        }
        places.push_back(place);
    }
    return places;
}

} // namespace

Brush::Brush(Stamp stamp, const Grid& grid, std::optional<std::uint32_t> randomSeed,
             std::uint32_t variationSeed)
    : m_stamp(std::move(stamp)), m_grid(grid), m_stampGrid(gridOfStamp(m_stamp, grid)),
      m_erases(!hasAnyTile(m_stamp.cells)), m_seed(randomSeed.value_or(variationSeed))
{
    takeVariations();
    if (randomSeed ||
        (m_stamp.width == 1 && m_stamp.height == 1 && m_layerNames.empty() && m_variations.size() == 1)) {
        collectChoices();
        m_stamp.width = m_stamp.height = 1;
        m_layerNames.clear();
    }
}

void Brush::takeVariations()
{
    std::vector<Stamp> all = std::exchange(m_stamp.variations, {});
    all.insert(all.begin(), m_stamp);
    // A variation that starts on the other kind of line needs room to move on by one.
    const int slack = all.size() > 1 && isStaggered(m_grid) ? 1 : 0;
    const Cell span{std::ranges::max(all, {}, &Stamp::width).width,
                    std::ranges::max(all, {}, &Stamp::height).height};
    Map numbering;
    for (const Stamp& variation : all) {
        Cell corner{span.x / 2 - variation.width / 2, span.y / 2 - variation.height / 2};
        if (slack > 0 && isShifted(m_stampGrid, corner) != variation.startsShifted) {
            corner = corner + Cell{1, 1};
        }
        TilesetImport import(variation.tilesets, numbering);
        const auto placed = [&](const TileGrid& cells) {
            if (all.size() == 1) {
                return cells;
            }
            TileGrid moved;
            cells.forEachTile([&](Cell cell, Gid gid) { moved.set(cell + corner, import(gid)); });
            return moved;
        };
        const std::vector<std::size_t> places = placesAmong(m_layerNames, variation.layers);
        Sheets sheets(std::max<std::size_t>(m_layerNames.size(), 1));
        if (places.empty()) {
            sheets.front() = placed(variation.cells);
        }
        for (std::size_t index = 0; index < places.size(); ++index) {
            sheets[places[index]] = placed(variation.layers[index].cells);
        }
        m_variationChoice.add(m_variations.size(), variation.probability);
        m_variations.push_back(std::move(sheets));
    }
    if (m_variationChoice.isEmpty()) {
        m_variationChoice.add(0, 1);
    }
    if (all.size() > 1) {
        m_stamp.width = span.x + slack;
        m_stamp.height = span.y + slack;
        m_stamp.tilesets = numbering.tilesets;
    }
}

void Brush::collectChoices()
{
    Map numbering;
    numbering.tilesets = m_stamp.tilesets;
    std::map<Gid, int> counts;
    for (const Sheets& sheets : m_variations) {
        for (const TileGrid& cells : sheets) {
            cells.forEachTile([&](Cell, Gid gid) { ++counts[gid]; });
        }
    }
    // Tiles that are all marked "never" were still picked on purpose.
    for (const bool weighs : {true, false}) {
        for (const auto& [gid, count] : counts) {
            const TileRef ref = numbering.tileOf(gid);
            const Tile* tile = ref.tileset != nullptr && weighs ? ref.tileset->findTile(ref.id) : nullptr;
            m_choices.add(gid, count * (tile != nullptr ? tile->probability : 1));
        }
        if (!m_choices.isEmpty()) {
            return;
        }
    }
}

Dab Brush::dabAround(Cell centre, int size) const
{
    const Cell span{std::max(size, m_stamp.width), std::max(size, m_stamp.height)};
    const Cell origin = centre - Cell{span.x / 2, span.y / 2};
    if (!m_erases && m_choices.isEmpty() && span == Cell{m_stamp.width, m_stamp.height}) {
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

Gid Brush::gidAt(Cell cell, const Dab& dab, std::size_t layer) const
{
    if (dab.repeats && !m_choices.isEmpty()) {
        return m_choices.at(cell, m_seed);
    }
    const Cell own =
        cellAtDoubledPoint(m_stampGrid, doubledPointOf(m_grid, cell) - doubledPointOf(m_grid, dab.origin));
    const Cell repeat = dab.repeats ? Cell{m_stamp.width * floorDiv(own.x, m_stamp.width),
                                           m_stamp.height * floorDiv(own.y, m_stamp.height)}
                                    : Cell{};
    const Sheets& sheets = m_variations[m_variationChoice.at(dab.origin + repeat, m_seed)];
    return layer < sheets.size() ? sheets[layer].at(own - repeat) : 0;
}

void Brush::write(TileGrid& cells, const Dab& dab, std::size_t layer,
                  const std::function<Gid(Gid)>& translate) const
{
    std::vector<Gid> row;
    Gid last = 0;
    Gid translated = 0;
    for (const CellRun& run : dab.cells.runs()) {
        row.resize(run.right - run.left);
        cells.readRow({run.left, run.y}, row);
        for (int x = run.left; x < run.right; ++x) {
            if (const Gid gid = gidAt({x, run.y}, dab, layer); gid != last) {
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

std::vector<int> Brush::layersOn(const Map& map, int current, const std::vector<int>& selected) const
{
    if (m_layerNames.empty()) {
        return {current};
    }
    // Of layers that share a name, the selected ones come first.
    std::vector<PlacedLayer> candidates = map.allLayers();
    std::ranges::stable_partition(candidates, [&](const PlacedLayer& placed) {
        return std::ranges::count(selected, placed.layer->id) > 0;
    });
    std::vector<int> ids;
    ids.reserve(m_layerNames.size());
    for (const std::string& name : m_layerNames) {
        const auto found = std::ranges::find_if(candidates, [&](const PlacedLayer& placed) {
            return placed.layer->name == name && placed.layer->as<TileLayer>() != nullptr &&
                   std::ranges::count(ids, placed.layer->id) == 0;
        });
        ids.push_back(found != candidates.end() ? found->layer->id : 0);
    }
    return selected.size() == ids.size() && selected.size() > 1 && !std::ranges::is_permutation(ids, selected)
               ? selected
               : ids;
}

void Brush::paint(Map& map, const std::vector<int>& layerIds, const std::vector<Dab>& dabs) const
{
    TilesetImport import(m_stamp.tilesets, map);
    int below = 0;
    for (std::size_t layer = 0; layer < layerIds.size(); ++layer) {
        const int id = layerIds[layer];
        TileGrid cells = id != 0 ? map.findLayer(id)->as<TileLayer>()->cells : TileGrid();
        below = id != 0 ? id : below;
        if (id != 0 && isLayerLocked(map, id)) {
            continue;
        }
        for (const Dab& dab : dabs) {
            if (m_erases) {
                dab.cells.fill(cells, 0);
            } else {
                write(cells, dab, layer, std::ref(import));
            }
        }
        if (id != 0) {
            map.findLayer(id)->as<TileLayer>()->cells = std::move(cells);
        } else if (hasAnyTile(cells)) {
            const auto above = std::ranges::find_if(layerIds, [](int other) { return other != 0; });
            below = insertNewLayer(map, {.name = m_layerNames[layer], .content = TileLayer{std::move(cells)}},
                                   below == 0 && above != layerIds.end() ? placeOfLayer(map, *above)
                                                                         : placeAboveLayer(map, below));
        }
    }
}

std::vector<TileGrid> Brush::preview(const std::vector<Dab>& dabs) const
{
    std::vector<TileGrid> layers(std::max<std::size_t>(m_layerNames.size(), 1));
    for (std::size_t layer = 0; layer < layers.size() && !m_erases; ++layer) {
        for (const Dab& dab : dabs) {
            write(layers[layer], dab, layer, std::identity());
        }
    }
    return layers;
}

} // namespace tileweld
