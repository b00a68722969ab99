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
    if (editor().stamp().isEmpty()) {
        return nullptr;
    }
    if (!m_brush || m_brushGrid != grid()) {
        m_brushGrid = grid();
        m_brush.emplace(editor().stamp(), m_brushGrid, m_options.randomSeed());
    }
    return &*m_brush;
}

void BrushTool::reseed()
{
    if (m_options.randomSeed()) {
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
        editor().showStatus(tr("Pick tiles first: in Tilesets, or from the map with the right button."));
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
                tiles->cells.at(grid().cellAt(pixel - placed.offset)) != 0) {
                topmost = placed.layer->id;
            }
        }
        document().select([&](Selection& selection) { selection.layerId = topmost; });
        return;
    }

    const CellRegion region = CellRegion::rectangle(areaOfDrag(drag));
    Stamp stamp = captureStamp(map, *currentCells(document()), region);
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
        applyWith(Brush(), tr("Cut Tiles"), {{region}});
    }
    editor().setStamp(std::move(stamp));
}

std::vector<int> BrushTool::paintedLayerIds() const
{
    return {document().selection().layerId};
}

void BrushTool::clip(std::vector<Dab>& dabs, const CellRect& area) const
{
    const TileGrid& selected = document().selection().cells;
    const bool hasSelection = hasAnyTile(selected);
    for (Dab& dab : dabs) {
        dab.cells = dab.cells.clipped(area.intersected(paintableArea(grid())));
        if (hasSelection) {
            dab.cells = dab.cells.masked(selected);
        }
    }
}

void BrushTool::apply(const QString& text, std::vector<Dab> dabs)
{
    if (const Brush* current = brush()) {
        applyWith(Brush(*current), text, std::move(dabs));
    }
}

void BrushTool::applyWith(const Brush& with, const QString& text, std::vector<Dab> dabs)
{
    clip(dabs, paintableArea(grid()));
    const std::vector<int> layerIds = paintedLayerIds();
    const auto paintLayers = [&](Map& map) {
        for (const int id : layerIds) {
            with.paint(map, id, dabs);
        }
    };
    if (document().isInGesture()) {
        document().edit(text, paintLayers);
    } else {
        target().edit(text, cellCountOf(dabs), paintLayers);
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
    std::vector<Dab> dabs = pendingDabs();
    clip(dabs,
         grid().cellsTouching(grown(regions.exposed(), overhang() + grid().tileWidth + grid().tileHeight)));
    constexpr std::int64_t mostPreviewedTiles = 12000;
    if (brush()->erases()) {
        regions.paint(regionOf(dabs), withAlpha(erasedCellsColor, 80));
    } else if (cellCountOf(dabs) > mostPreviewedTiles) {
        regions.paint(regionOf(dabs), withAlpha(Qt::white, 80));
    } else {
        paintTiles(painter, view, dabs);
    }
}

void BrushTool::paintTiles(QPainter& painter, const CanvasView& view, const std::vector<Dab>& dabs)
{
    TileGrid tiles;
    for (const Dab& dab : dabs) {
        brush()->preview(tiles, dab);
    }
    Map numbering;
    numbering.grid = grid();
    numbering.renderOrder = document().map().renderOrder;
    numbering.tilesets = brush()->tilesets();

    RegionPainter regions(painter, view, grid());
    painter.save();
    painter.translate(toQt(view.layerOffset));
    painter.setOpacity(0.75);
    MapRenderer(numbering, editor().images()).drawPreview(painter, tiles, regions.exposed());
    painter.restore();
    regions.paint(CellRegion::usedIn(tiles), withAlpha(Qt::white, 0));
}

std::optional<Bounds> BrushTool::paintedBounds() const
{
    if (!hasPointer() || brush() == nullptr || isDraggingWith(Qt::RightButton)) {
        return pixelBoundsOf(drag() ? areaOfDrag(*drag()) : CellRect{});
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
