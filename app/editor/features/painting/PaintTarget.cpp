#include "editor/features/painting/PaintTarget.h"

#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/edit/cells/Brush.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/layers/LayerTree.h"

#include <QLocale>
#include <QMainWindow>

namespace tileweld {

bool PaintTarget::acceptsTiles() const
{
    if (const Layer* layer = m_workbench.document()->currentLayer();
        layer != nullptr && layer->ldtk && layer->ldtk->kind() == LayerDefinition::Kind::Auto) {
        return accepts(false, tr("Rules draw this layer. Pick a value in Values, and paint with that."));
    }
    return accepts(currentCells(*m_workbench.document()) != nullptr,
                   tr("Tiles go on a tile layer. Choose one in Layers."));
}

bool PaintTarget::acceptsObjects() const
{
    const Layer* layer = m_workbench.document()->currentLayer();
    return accepts(layer != nullptr && layer->as<ObjectLayer>() != nullptr,
                   tr("Objects go on an object layer. Choose or add one in Layers."));
}

bool PaintTarget::accepts(bool isRightKind, const QString& otherwise) const
{
    if (!isRightKind) {
        m_workbench.showStatus(otherwise);
        return false;
    }
    const PlacedLayer placed = *m_workbench.document()->currentPlacedLayer();
    const QString name = toQt(placed.layer->name);
    if (placed.locked) {
        m_workbench.showStatus(
            placed.layer->locked ? tr("The layer “%1” is locked. Its padlock in Layers unlocks it.").arg(name)
                                 : tr("The layer “%1” is in a locked group.").arg(name));
    } else if (!placed.visible) {
        m_workbench.showStatus(placed.layer->visible
                                   ? tr("The layer “%1” is in a hidden group.").arg(name)
                                   : tr("The layer “%1” is hidden. Its eye in Layers shows it.").arg(name));
    }
    return placed.visible && !placed.locked;
}

void PaintTarget::noteLockedAmong(const std::vector<int>& layerIds) const
{
    const Map& map = m_workbench.document()->map();
    for (const int id : layerIds) {
        if (id != 0 && isLayerLocked(map, id)) {
            m_workbench.showStatus(
                tr("The layer “%1” is locked, and stays as it is.").arg(toQt(map.findLayer(id)->name)));
        }
    }
}

bool PaintTarget::acceptsArea(const CellRect& area) const
{
    if (m_workbench.document()->map().grid.infinite && areaOf(area) > mostCells) {
        m_workbench.showStatus(
            tr("That area is too large: on an infinite map the limit is %1 cells at a time. "
               "Select a smaller one.")
                .arg(QLocale().toString(qint64{mostCells})));
        return false;
    }
    return true;
}

bool PaintTarget::flood(Cell start, const std::function<void(const CellRect&)>& work) const
{
    const Document& document = *m_workbench.document();
    const CellRect limit = floodLimitAt(document, start);
    const TileGrid& cells = *currentCells(document);
    if (!limit.contains(start)) {
        m_workbench.showStatus(
            document.map().grid.infinite
                ? tr("The empty space around an infinite map has no end. Select an area first.")
                : tr("That is outside the map."));
        return false;
    }
    if (cells.at(start) != 0) {
        return run(static_cast<std::int64_t>(cells.chunks().size()) * areaOf(cellsOfChunk({})),
                   [&] { work(limit); });
    }
    return acceptsArea(limit) && run(areaOf(limit), [&] { work(limit); });
}

bool PaintTarget::run(std::int64_t cellCount, const std::function<void()>& work) const
{
    constexpr std::int64_t cellsInABlink = std::int64_t{1} << 21;
    if (cellCount <= cellsInABlink) {
        work();
        return true;
    }
    return runWithProgress(m_workbench.window(), tr("Working on the tiles…"), [&](Progress& progress) {
        work();
        Progress::report(&progress, 1);
    });
}

void PaintTarget::edit(const QString& text, std::int64_t cellCount,
                       const std::function<void(Map&)>& change) const
{
    Document& document = *m_workbench.document();
    Map changed = document.map();
    if (run(cellCount, [&] { change(changed); })) {
        document.edit(text, [&](Map& map) { map = std::move(changed); });
    }
}

void PaintTarget::paint(const QString& text, std::int64_t cellCount,
                        const std::function<void(Map&)>& change) const
{
    Document& document = *m_workbench.document();
    const Shared<Map> before = document.sharedMap();
    Map painted = *before;
    if (run(document.isInGesture() ? 0 : cellCount, [&] { change(painted); })) {
        m_workbench.afterPainting(*before, painted);
        document.edit(text, [&](Map& map) { map = std::move(painted); });
    }
}

const TileGrid* currentCells(const Document& document)
{
    const Layer* layer = document.currentLayer();
    const TileLayer* tiles = layer != nullptr ? layer->as<TileLayer>() : nullptr;
    return tiles != nullptr ? &tiles->cells : nullptr;
}

std::vector<int> layersPaintedBy(const Brush& brush, const Document& document)
{
    const std::vector<int> selected = selectedTileLayers(document);
    return brush.erases() ? selected : brush.layersOn(document.map(), document.selection().layerId, selected);
}

std::vector<int> selectedTileLayers(const Document& document)
{
    return tileLayersAmong(document.map(), document.selection().layerIds);
}

bool isCurrentLayerEditable(const Document& document)
{
    const std::optional<PlacedLayer> placed = document.currentPlacedLayer();
    return placed && placed->visible && !placed->locked;
}

CellRect floodLimitAt(const Document& document, Cell start)
{
    const Map& map = document.map();
    if (!map.grid.infinite || currentCells(document)->at(start) != 0) {
        return paintableArea(document.grid());
    }
    const TileGrid& selected = document.selection().cells;
    const CellRect used = selected.at(start) != 0 ? selected.usedCells() : map.cellBounds();
    return used.isEmpty() ? map.grid.cells() : used;
}

} // namespace tileweld
