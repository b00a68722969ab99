#include "editor/features/painting/SelectTool.h"

#include "editor/features/Editor.h"
#include "editor/features/painting/RegionPainter.h"
#include "editor/workbench/ActionRegistry.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/FloodFill.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/layers/LayerTree.h"

#include <QActionGroup>
#include <QToolBar>

namespace tileweld {

QActionGroup& SelectTool::addModeActions(Editor& editor)
{
    auto* modes = new QActionGroup(&editor);
    const auto add = [&](const QString& name, const QString& text, Mode mode) {
        QAction* action = editor.actions().addSwitch(
            {.id = "selection." + name, .text = text, .icon = "selection-" + name, .needs = Needs::TileLayer},
            mode == Mode::Replace, [](bool) {});
        action->setData(static_cast<int>(mode));
        modes->addAction(action);
    };
    add("replace", tr("Replace Selection"), Mode::Replace);
    add("add", tr("Add to Selection"), Mode::Add);
    add("subtract", tr("Subtract from Selection"), Mode::Subtract);
    add("intersect", tr("Intersect with Selection"), Mode::Intersect);
    return *modes;
}

void SelectTool::addOptions(QToolBar& toolBar)
{
    toolBar.addActions(m_modes.actions());
}

void SelectTool::cancel()
{
    CellTool::cancel();
    m_load.reset();
}

SelectTool::Mode SelectTool::modeFor(Qt::KeyboardModifiers modifiers) const
{
    if (modifiers.testFlag(Qt::ControlModifier)) {
        return modifiers.testFlag(Qt::ShiftModifier) ? Mode::Intersect : Mode::Subtract;
    }
    return modifiers.testFlag(Qt::ShiftModifier) ? Mode::Add
                                                 : static_cast<Mode>(m_modes.checkedAction()->data().toInt());
}

bool SelectTool::wouldMove(const Drag& drag) const
{
    return modeFor(drag.modifiers) == Mode::Replace && document().selection().cells.at(drag.start) != 0;
}

bool SelectTool::dragStarted(const Drag& drag)
{
    m_hasLeftStart = false;
    if (drag.button == Qt::RightButton) {
        combine({}, Mode::Replace);
    }
    return drag.button == Qt::LeftButton;
}

void SelectTool::pointerStepped(Cell /*previous*/)
{
    if (!drag()) {
        return;
    }
    if (!m_hasLeftStart && cell() != drag()->start) {
        m_hasLeftStart = true;
        if (wouldMove(*drag())) {
            if (!target().acceptsTiles()) {
                cancel();
                return;
            }
            const TileGrid& mask = document().selection().cells;
            m_load = Load{CellRegion::usedIn(mask), {}, mask};
            const Map& map = document().map();
            const std::vector<int> layerIds = selectedTileLayers(document());
            target().noteLockedAmong(layerIds);
            for (const int id : layerIds) {
                if (!isLayerLocked(map, id)) {
                    m_load->region.copy(map.findLayer(id)->as<TileLayer>()->cells, m_load->tiles[id]);
                }
            }
            document().beginGesture();
        }
    }
    if (m_load) {
        moveLoad();
    }
}

void SelectTool::moveLoad()
{
    const Cell from = drag()->start;
    const CellRect allowed = paintableArea(grid());
    const CellRegion region =
        CellRegion::usedIn(shiftedCells(m_load->mask, grid(), from, cell())).clipped(allowed);
    const bool copies = holds(Qt::AltModifier);
    document().reviseGesture(copies ? tr("Copy Tiles") : tr("Move Tiles"), [&](Map& map) {
        const Map before = map;
        for (const auto& [layerId, carried] : m_load->tiles) {
            const TileGrid tiles = shiftedCells(carried, grid(), from, cell());
            TileGrid& cells = map.findLayer(layerId)->as<TileLayer>()->cells;
            if (!copies) {
                m_load->region.fill(cells, 0);
            }
            region.masked(tiles).copy(tiles, cells);
        }
        editor().afterPainting(before, map);
    });
    combine(region, Mode::Replace);
}

void SelectTool::dragEnded(const Drag& drag)
{
    if (std::exchange(m_load, std::nullopt)) {
        document().endGesture();
    } else if (const std::optional<CellRegion> region = pickedRegion(drag)) {
        combine(*region, modeFor(drag.modifiers));
    }
}

std::optional<CellRegion> SelectTool::pickedRegion(const Drag& drag) const
{
    if (m_kind == Kind::Rectangle) {
        // A plain click clears a selection, and picks one cell if there is none.
        if (!m_hasLeftStart && modeFor(drag.modifiers) == Mode::Replace &&
            hasAnyTile(document().selection().cells)) {
            return CellRegion();
        }
        const CellRect area = areaOfDrag(drag);
        return target().acceptsArea(area) ? std::optional(CellRegion::rectangle(area)) : std::nullopt;
    }
    const TileGrid& cells = *currentCells(document());
    CellRegion region;
    const bool isFound = target().flood(cell(), [&](const CellRect& limit) {
        region = m_kind == Kind::Wand ? floodFrom(cell(), grid(), cells, limit)
                                      : CellRegion::holding(cells, cells.at(cell()), limit);
    });
    return isFound ? std::optional(region) : std::nullopt;
}

void SelectTool::combine(const CellRegion& region, Mode mode)
{
    document().select([&](Selection& selection) {
        if (mode == Mode::Add || mode == Mode::Subtract) {
            region.fill(selection.cells, mode == Mode::Add ? 1 : 0);
        } else {
            selection.cells = (mode == Mode::Intersect ? region.masked(selection.cells) : region).toMask();
        }
    });
}

CellRect SelectTool::shownArea() const
{
    if (!hasPointer() || m_load) {
        return {};
    }
    return areaOfDrag(drag() && m_kind == Kind::Rectangle ? *drag() : Drag{Qt::NoButton, cell(), {}});
}

void SelectTool::paint(QPainter& painter, const CanvasView& view)
{
    const CellRect area = shownArea();
    RegionPainter(painter, view, grid())
        .paint(area, [&](Cell at) { return area.contains(at); }, withAlpha(Qt::white, 50));
}

std::optional<Bounds> SelectTool::paintedBounds() const
{
    return pixelBoundsOf(shownArea());
}

QCursor SelectTool::cursor() const
{
    const bool isPlain = !drag() && !holds(Qt::ShiftModifier) && !holds(Qt::ControlModifier);
    return m_load || (isPlain && wouldMove({Qt::NoButton, cell(), {}})) ? Qt::SizeAllCursor : Qt::CrossCursor;
}

} // namespace tileweld
