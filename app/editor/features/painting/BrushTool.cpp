#include "editor/features/painting/BrushTool.h"

#include "editor/features/Editor.h"
#include "editor/features/painting/BrushOptions.h"
#include "editor/features/painting/RegionPainter.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/StampShapes.h"

#include <QPainter>

namespace tileweld {

namespace {

std::int64_t cellCountOf(const std::vector<Dab>& dabs)
{
    std::int64_t count = 0;
    for (const Dab& dab : dabs) {
        count += dab.cells.cellCount();
    }
    return count;
}

CellRegion regionOf(const std::vector<Dab>& dabs)
{
    std::vector<CellRun> runs;
    for (const Dab& dab : dabs) {
        runs.insert(runs.end(), dab.cells.runs().begin(), dab.cells.runs().end());
    }
    return CellRegion(std::move(runs));
}

} // namespace

BrushTool::BrushTool(Editor& editor, BrushOptions& options) : CellTool(editor), m_options(options)
{
    const auto renew = [this] {
        m_brush.reset();
        refreshPreview();
    };
    connect(&editor, &Editor::stampChanged, this, renew);
    connect(&options, &BrushOptions::changed, this, renew);
}

const Brush* BrushTool::brush() const
{
    if (paintsTerrain() ? !m_options.terrain() : editor().stamp().isEmpty()) {
        return nullptr;
    }
    if (!m_brush || m_brushGrid != grid()) {
        m_brushGrid = grid();
        m_brush = paintsTerrain()
                      ? Brush()
                      : Brush(editor().stamp(), m_brushGrid, m_options.randomSeed(), m_options.seed());
    }
    return &*m_brush;
}

bool BrushTool::paintsTerrain() const
{
    return paintsStamp() && m_options.isInTerrainMode();
}

void BrushTool::reseed()
{
    if (m_options.randomSeed() || paintsTerrain() || !editor().stamp().variations.empty()) {
        m_options.reseed();
        m_brush.reset();
    }
}

bool BrushTool::dragStarted(const Drag& drag)
{
    if (drag.button != Qt::LeftButton) {
        return drag.button == Qt::RightButton;
    }
    if (!target().acceptsTiles()) {
        return false;
    }
    if (brush() == nullptr) {
        editor().showStatus(
            paintsTerrain() ? tr("Terrain mode is on. Choose a terrain that has labelled tiles, in Terrains.")
                            : tr("Pick tiles first: in Tilesets, or from the map with the right button."));
        return false;
    }
    const TileGrid& selected = document().selection().cells;
    if (selected.at(cell()) == 0 && hasAnyTile(selected)) {
        editor().showStatus(tr("Only selected cells can be changed. Esc clears the selection."));
    }
    return leftPressed();
}

void BrushTool::dragEnded(const Drag& drag)
{
    if (drag.button == Qt::LeftButton) {
        leftReleased(drag);
    } else if (const CellRect area = areaOfDrag(drag); !area.isEmpty() && target().acceptsArea(area)) {
        rightReleased(drag);
    }
}

void BrushTool::rightReleased(const Drag& drag)
{
    const Map& map = document().map();
    if (holds(Qt::ControlModifier)) {
        int topmost = document().selection().layerId;
        const Vec2 pixel = centreOfCell(grid(), cell()) + document().currentPlacedLayer()->offset;
        for (const PlacedLayer& placed : map.allLayers()) {
            const auto* tiles = placed.layer->as<TileLayer>();
            if (tiles != nullptr && placed.visible &&
                tiles->cells.at(map.gridOf(*placed.layer).cellAt(pixel - placed.offset)) != 0) {
                topmost = placed.layer->id;
            }
        }
        document().select([&](Selection& selection) {
            selection.layerId = topmost;
            selection.layerIds.clear();
        });
        return;
    }

    const CellRegion region = CellRegion::rectangle(areaOfDrag(drag));
    Stamp stamp = captureStamp(map, selectedTileLayers(document()), region);
    if (const TileRef tile = map.tileOf(stamp.cells.at({}));
        tile.tileset != nullptr && region.cellCount() == 1) {
        document().select([&](Selection& selection) {
            selection.tilesetIndex = tile.tilesetIndex;
            selection.tileIds = {tile.id};
            selection.shapeIndices.clear();
        });
    }
    if (!hasAnyTile(stamp.cells)) {
        editor().showStatus(tr("There are no tiles there on this layer, so the stamp now erases."));
    } else if (holds(Qt::ShiftModifier) && target().acceptsTiles()) {
        applyWith(Brush(), selectedTileLayers(document()), tr("Cut Tiles"), {{region}});
    }
    editor().setStamp(std::move(stamp));
}

std::vector<int> BrushTool::paintedLayerIds() const
{
    return layersPaintedBy(*brush(), document());
}

const TileGrid* BrushTool::selectionMask() const
{
    const TileGrid& selected = document().selection().cells;
    return hasAnyTile(selected) ? &selected : nullptr;
}

void BrushTool::clip(std::vector<Dab>& dabs, const CellRect& area) const
{
    const TileGrid* mask = selectionMask();
    for (Dab& dab : dabs) {
        dab.cells = dab.cells.clipped(area.intersected(paintableArea(grid())));
        if (mask != nullptr) {
            dab.cells = dab.cells.masked(*mask);
        }
    }
}

void BrushTool::apply(const QString& text, std::vector<Dab> dabs)
{
    const Brush* current = brush();
    if (current != nullptr && paintsTerrain()) {
        clip(dabs, paintableArea(grid()));
        applyTerrain(text, dabs);
    } else if (current != nullptr) {
        applyWith(Brush(*current), paintedLayerIds(), text, std::move(dabs));
    }
}

void BrushTool::applyWith(const Brush& with, const std::vector<int>& layerIds, const QString& text,
                          std::vector<Dab> dabs)
{
    clip(dabs, paintableArea(grid()));
    target().noteLockedAmong(layerIds);
    target().paint(text, cellCountOf(dabs) * std::ssize(layerIds),
                   [&](Map& map) { with.paint(map, layerIds, dabs); });
}

void BrushTool::applyTerrain(const QString& text, const std::vector<Dab>& dabs)
{
    // Working out a transition takes as long as laying this many plain tiles.
    constexpr std::int64_t costOfBorderCell = 1000;
    const CellRegion region = regionOf(dabs);
    const TerrainInk ink = *m_options.terrain();
    const TileGrid* mask = selectionMask();
    const int layerId = document().selection().layerId;
    bool lacksTile = false;
    target().paint(
        text, region.cellCount() + 4 * std::ssize(region.runs()) * costOfBorderCell, [&](Map& map) {
            lacksTile =
                coverWithTerrain(map.findLayer(layerId)->as<TileLayer>()->cells, map.grid, region, ink, mask);
        });
    if (lacksTile) {
        editor().showStatus(
            tr("The terrain set has no tile for a transition there, so the nearest one was used."));
    }
}

double BrushTool::overhang() const
{
    double most = 0;
    for (const MapTileset& entry : brush()->tilesets()) {
        const Tileset& tileset = *entry.tileset;
        most = std::max(most, std::max(tileset.tileWidth, tileset.tileHeight) +
                                  std::max(std::abs(tileset.tileOffset.x), std::abs(tileset.tileOffset.y)));
    }
    return most;
}

void BrushTool::paint(QPainter& painter, const CanvasView& view)
{
    if (!hasPointer()) {
        return;
    }
    RegionPainter regions(painter, view, grid());
    const bool isCapturing = isDraggingWith(Qt::RightButton);
    if (isCapturing || brush() == nullptr || !isCurrentLayerEditable(document())) {
        const CellRect area = areaOfDrag(isCapturing ? *drag() : Drag{Qt::NoButton, cell(), {}});
        regions.paint(
            area, [&](Cell at) { return area.contains(at); }, withAlpha(Qt::white, isCapturing ? 70 : 0));
        return;
    }
    if (paintsTerrain()) {
        paintTerrain(painter, view);
        return;
    }
    std::vector<Dab> dabs = pendingDabs();
    clip(dabs,
         grid().cellsTouching(grown(regions.exposed(), overhang() + grid().tileWidth + grid().tileHeight)));
    constexpr std::int64_t mostPreviewedTiles = 12000;
    if (brush()->erases()) {
        regions.paint(regionOf(dabs), withAlpha(erasedCellsColor, 80));
    } else if (cellCountOf(dabs) > mostPreviewedTiles) {
        regions.paint(regionOf(dabs), withAlpha(Qt::white, 80));
    } else {
        const std::vector<TileGrid> layers = brush()->preview(dabs);
        paintTiles(painter, view, brush()->tilesets(), layers);
        TileGrid covered;
        for (const TileGrid& tiles : layers) {
            CellRegion::usedIn(tiles).fill(covered, 1);
        }
        regions.paint(CellRegion::usedIn(covered), withAlpha(Qt::white, 0));
    }
}

void BrushTool::paintTerrain(QPainter& painter, const CanvasView& view)
{
    // Beyond this, working out the transitions would take more than a frame.
    constexpr std::int64_t mostPreviewedTerrainCells = 400;
    std::vector<Dab> dabs = pendingDabs();
    clip(dabs, paintableArea(grid()));
    const CellRegion region = regionOf(dabs);
    const TerrainInk ink = *m_options.terrain();
    const bool showsTiles = ink.color != 0 && region.cellCount() <= mostPreviewedTerrainCells;
    if (showsTiles) {
        const TileGrid& before = *currentCells(document());
        TileGrid after = before;
        coverWithTerrain(after, grid(), region, ink, selectionMask());
        TileGrid changed;
        for (const CellRect& area : after.differences(before)) {
            CellRegion::rectangle(area).copy(after, changed);
        }
        paintTiles(painter, view, document().map().tilesets, {changed});
    }
    RegionPainter(painter, view, grid())
        .paint(region, withAlpha(ink.color == 0 ? erasedCellsColor : QColor(Qt::white), showsTiles ? 0 : 80));
}

void BrushTool::paintTiles(QPainter& painter, const CanvasView& view, const std::vector<MapTileset>& tilesets,
                           const std::vector<TileGrid>& layers)
{
    Map numbering;
    numbering.grid = grid();
    numbering.renderOrder = document().map().renderOrder;
    numbering.tilesets = tilesets;

    MapRenderer renderer(numbering, editor().images());
    painter.save();
    painter.translate(toQt(view.layerOffset));
    painter.setOpacity(0.75);
    for (const TileGrid& tiles : layers) {
        renderer.drawPreview(painter, tiles, RegionPainter(painter, view, grid()).exposed());
    }
    painter.restore();
}

std::optional<Bounds> BrushTool::paintedBounds() const
{
    if (!hasPointer() || brush() == nullptr || isDraggingWith(Qt::RightButton)) {
        return pixelBoundsOf(drag() ? areaOfDrag(*drag()) : CellRect{});
    }
    if (paintsTerrain()) {
        return std::nullopt; // Repairs spread.
    }
    CellRect area = CellRect::of(cell());
    for (const Dab& dab : pendingDabs()) {
        area = area.united(dab.cells.bounds());
    }
    return grown(pixelBoundsOf(area), overhang());
}

QCursor BrushTool::cursor() const
{
    return isCurrentLayerEditable(document()) ? Qt::ArrowCursor : Qt::ForbiddenCursor;
}

void BrushTool::addOptions(QToolBar& toolBar)
{
    m_options.addStampControls(toolBar);
}

} // namespace tileweld
