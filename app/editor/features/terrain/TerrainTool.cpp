#include "editor/features/terrain/TerrainTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/editing/ObjectPainter.h"
#include "editor/features/painting/BrushOptions.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/features/painting/RegionPainter.h"
#include "editor/features/terrain/TerrainChoice.h"
#include "render/MapRenderer.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/model/Placement.h"

#include <QPainter>

namespace tileweld {

TerrainTool::TerrainTool(Editor& editor, TerrainChoice& choice)
    : m_editor(editor), m_choice(choice), m_options(BrushOptions::of(editor))
{
}

const Grid& TerrainTool::grid() const
{
    return m_editor.document()->map().grid;
}

void TerrainTool::activate()
{
    m_editor.showDock("terrains");
}

void TerrainTool::addOptions(QToolBar& toolBar)
{
    m_options.addSizeControl(toolBar);
}

void TerrainTool::cancel()
{
    m_isPainting = false;
    m_lastPainted.reset();
    pointerLeft();
}

void TerrainTool::pointerLeft()
{
    m_hoveredSpots.clear();
    m_preview.clear();
}

QString TerrainTool::obstacle() const
{
    if (m_choice.set() == nullptr) {
        return tr("The map has no terrain set yet. Add one in Terrains.");
    }
    if (!m_choice.rules().isOnCorners(m_choice.color()) && !m_choice.rules().isOnEdges(m_choice.color())) {
        return tr("No tile shows this terrain yet. Mark some with Label Tiles, in Terrains.");
    }
    return {};
}

void TerrainTool::addBlock(std::set<Spot>& spots, Spot centre, int cells) const
{
    const int before = (cells - 1) / 2;
    for (int y = -before; y < cells - before; ++y) {
        for (int x = -before; x < cells - before; ++x) {
            for (std::size_t place = 0; place < wangSpots.size(); ++place) {
                if (m_choice.rules().usesPlace(place)) {
                    spots.insert(centre + Spot{2 * x, 2 * y} + wangSpots[place]);
                }
            }
        }
    }
}

TerrainDab TerrainTool::dabFrom(Vec2 start, const PointerEvent& event) const
{
    constexpr double mostSteps = 8192;
    const TerrainSpots spotGrid(grid());
    const bool corners = m_choice.rules().isOnCorners(m_choice.color());
    const bool edges = m_choice.rules().isOnEdges(m_choice.color());
    const int blockCells = m_options.size() - (event.modifiers.testFlag(Qt::ControlModifier) ? 0 : 1);
    const Vec2 path = event.layerPixel - start;
    const Vec2 inSpots = spotGrid.toPixels().inverted().direction(path);
    const int steps = static_cast<int>(std::min(std::ceil(2 * std::hypot(inSpots.x, inSpots.y)), mostSteps));

    TerrainDab dab{{}, m_choice.color(), m_seed};
    Spot previous = spotGrid.nearestCentre(start);
    for (int step = 0; step <= steps; ++step) {
        const Vec2 pixel = start + path * (1.0 * step / std::max(steps, 1));
        const Spot centre = spotGrid.nearestCentre(pixel);
        if (blockCells > 0) {
            if (step == 0 || centre != previous) {
                addBlock(dab.spots, centre, blockCells);
            }
        } else if (corners || (steps == 0 && !m_isPainting)) {
            dab.spots.insert(spotGrid.nearestSpot(pixel, corners, edges));
        } else {
            // A road takes the edges that it crosses, and not those that it runs beside.
            dab.spots.insert(
                {{(previous.x + centre.x) / 2, previous.y}, {centre.x, (previous.y + centre.y) / 2}});
        }
        previous = centre;
    }
    std::erase_if(dab.spots, [](Spot spot) { return spot.x % 2 == 0 && spot.y % 2 == 0; });
    if (event.modifiers.testFlag(Qt::AltModifier) && !grid().infinite) {
        const Spot last = spotGrid.nearestCentre(centreOfCell(grid(), {grid().width - 1, grid().height - 1}));
        for (const Spot spot : std::set(dab.spots)) {
            dab.spots.insert(last - spot);
        }
    }
    return dab;
}

void TerrainTool::apply(const TerrainDab& dab)
{
    const Document& document = *m_editor.document();
    const TerrainResult result = fillTerrain(m_choice.rules(), grid(), *currentCells(document), dab);
    const TileGrid selected = document.selection().cells;
    const bool isConfined = !selected.usedCells().isEmpty();
    PaintTarget(m_editor).paint(tr("Paint Terrain"), 0, [&](Map& map) {
        TileGrid& cells = map.findLayer(document.selection().layerId)->as<TileLayer>()->cells;
        for (const auto& [cell, gid] : result.changes) {
            if (paintableArea(map.grid).contains(cell) && (!isConfined || selected.at(cell) != 0)) {
                cells.set(cell, gid);
            }
        }
    });
    if (result.lacksTile) {
        m_editor.showStatus(
            tr("The terrain set has no tile for a transition there, so the nearest one was used."));
    }
}

void TerrainTool::pick(Vec2 pixel)
{
    const Map& map = m_editor.document()->map();
    const TerrainSpots spotGrid(grid());
    const Spot centre = spotGrid.nearestCentre(pixel);
    const Gid gid = currentCells(*m_editor.document())->at(spotGrid.cellAt(centre));
    const TileRef tile = map.tileOf(gid);
    std::vector<TerrainChoice::SetIndex> sets = m_choice.allSets();
    std::ranges::stable_partition(sets,
                                  [&](TerrainChoice::SetIndex index) { return index == m_choice.index(); });
    for (const TerrainChoice::SetIndex index : sets) {
        if (index.tileset == tile.tilesetIndex &&
            tile.tileset->wangSets[static_cast<std::size_t>(index.set)].tiles.contains(tile.id)) {
            m_choice.choose(index, 0);
            const TerrainRules& rules = m_choice.rules();
            const Spot spot =
                spotGrid.nearestSpot(pixel, rules.isOnCorners(0) || !rules.isOnEdges(0), rules.isOnEdges(0));
            m_choice.choose(index, rules.labelsOf(gid)[placeOf(spot - centre)]);
            return;
        }
    }
    m_choice.choose(m_choice.index(), 0);
}

void TerrainTool::pointerPressed(const PointerEvent& event)
{
    if (m_isPainting) {
        return;
    }
    if (event.button == Qt::RightButton) {
        pick(event.layerPixel);
    } else if (const QString reason = obstacle(); !reason.isEmpty()) {
        m_editor.showStatus(reason);
    } else if (PaintTarget(m_editor).acceptsTiles()) {
        const bool drawsLine = m_lastPainted && event.modifiers.testFlag(Qt::ShiftModifier);
        m_editor.document()->beginGesture();
        apply(dabFrom(drawsLine ? *m_lastPainted : event.layerPixel, event));
        m_lastPainted = event.layerPixel;
        m_isPainting = true;
    }
    pointerLeft();
}

void TerrainTool::pointerMoved(const PointerEvent& event)
{
    if (!obstacle().isEmpty()) {
        return;
    }
    if (m_isPainting) {
        apply(dabFrom(*std::exchange(m_lastPainted, event.layerPixel), event));
        return;
    }
    const bool drawsLine = m_lastPainted && event.modifiers.testFlag(Qt::ShiftModifier);
    const TerrainDab dab = dabFrom(drawsLine ? *m_lastPainted : event.layerPixel, event);
    if (dab.spots != m_hoveredSpots) {
        m_hoveredSpots = dab.spots;
        m_preview = fillTerrain(m_choice.rules(), grid(), *currentCells(*m_editor.document()), dab).changes;
    }
}

void TerrainTool::pointerReleased(const PointerEvent& event)
{
    if (m_isPainting && event.button == Qt::LeftButton) {
        m_isPainting = false;
        m_editor.document()->endGesture();
        ++m_seed;
    }
}

void TerrainTool::paint(QPainter& painter, const CanvasView& view)
{
    TileGrid tiles;
    CellRect area;
    for (const auto& [cell, gid] : m_preview) {
        tiles.set(cell, gid);
        area = area.united(CellRect::of(cell));
    }
    RegionPainter region(painter, view, grid());
    painter.save();
    painter.translate(view.layerOffset.x, view.layerOffset.y);
    painter.setOpacity(0.8);
    MapRenderer(m_editor.document()->map(), m_editor.images()).drawPreview(painter, tiles, region.exposed());
    painter.restore();
    region.paint(
        area, [&](Cell cell) { return m_preview.contains(cell) && tiles.at(cell) == 0; },
        withAlpha(erasedCellsColor, 90));

    constexpr std::size_t mostMarks = 200;
    if (m_hoveredSpots.size() <= mostMarks) {
        const TerrainSpots spotGrid(grid());
        ObjectPainter marks(painter);
        for (const Spot spot : m_hoveredSpots) {
            marks.roundHandle(spotGrid.pixelOf(spot) + view.layerOffset, false);
        }
    }
}

std::optional<Bounds> TerrainTool::paintedBounds() const
{
    const Map& map = m_editor.document()->map();
    const Transform toMap = Transform::translation(m_editor.canvas().currentLayerOffset());
    const TerrainSpots spotGrid(grid());
    Bounds bounds;
    for (const Spot spot : m_hoveredSpots) {
        bounds.include(toMap(spotGrid.pixelOf(spot)));
    }
    for (const auto& [cell, gid] : m_preview) {
        bounds.include(toMap(map.grid.boundsOf(CellRect::of(cell))));
        if (const TileRef tile = map.tileOf(gid); tile.tileset != nullptr) {
            const ImageRect image = tile.tileset->imageRectOf(tile.id);
            const Transform placement =
                tileInCell(map.grid, tile, gid).then(Transform::translation(map.grid.anchor(cell)));
            bounds.include(toMap(placement(Bounds{0, 0, 1.0 * image.width, 1.0 * image.height})));
        }
    }
    return bounds;
}

} // namespace tileweld
