#include "editor/features/painting/BucketTool.h"

#include "editor/features/Editor.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/FloodFill.h"

namespace tileweld {

BucketTool::BucketTool(Editor& editor, BrushOptions& options)
    : BrushTool(editor, options), m_flooding(
                                      [this](CellRegion region) {
                                          m_previewed = std::move(region);
                                          refreshPreview();
                                      },
                                      [&editor](const QString& error) { editor.showStatus(error); })
{
    const auto renew = [this] {
        forget();
        refreshPreview();
    };
    connect(&editor, &Editor::documentSwitched, this, renew);
    connect(&editor, &Editor::mapChanged, this, renew);
    connect(&editor, &Editor::selectionChanged, this, renew);
}

void BucketTool::forget()
{
    m_flooding.cancel();
    m_previewed = {};
    m_selected.reset();
}

CellRegion BucketTool::floodWithin(const CellRect& limit) const
{
    const TileGrid& selected = document().selection().cells;
    return floodFrom(cell(), grid(), *currentCells(document()), limit,
                     hasAnyTile(selected) ? &selected : nullptr);
}

void BucketTool::startPreview() const
{
    constexpr Cell reach{160, 160};
    const CellRect limit = floodLimitAt(document(), cell());
    const CellRect nearby = limit.intersected(cellsBetween(cell() - reach, cell() + reach));
    m_previewed = floodWithin(nearby);
    m_flooding.cancel();

    const TileGrid& cells = *currentCells(document());
    const CellRect found = m_previewed.bounds();
    const CellRect around{found.left - 1, found.top - 1, found.right + 1, found.bottom + 1};
    const bool isWhole = found.isEmpty() || around.intersected(limit) == around.intersected(nearby);
    const bool isRefused = grid().infinite && cells.at(cell()) == 0 && areaOf(limit) > PaintTarget::mostCells;
    if (!isWhole && !isRefused) {
        m_flooding.runNext([start = cell(), mapGrid = grid(), cells, limit,
                            mask = document().selection().cells](Progress& progress) {
            return floodFrom(start, mapGrid, cells, limit, hasAnyTile(mask) ? &mask : nullptr, &progress);
        });
    }
}

std::vector<Dab> BucketTool::pendingDabs() const
{
    if (holds(Qt::ShiftModifier)) {
        if (!m_selected) {
            m_selected = CellRegion::usedIn(document().selection().cells);
        }
        return patternOver(*m_selected);
    }
    if (!m_previewed.contains(cell()) && currentCells(document()) != nullptr) {
        startPreview();
    }
    return patternOver(m_previewed);
}

bool BucketTool::leftPressed()
{
    CellRegion region;
    if (holds(Qt::ShiftModifier)) {
        region = CellRegion::usedIn(document().selection().cells);
        if (region.isEmpty()) {
            editor().showStatus(tr("Shift fills the selection, but no cells are selected."));
        }
    } else if (!target().flood(cell(), [&](const CellRect& limit) { region = floodWithin(limit); })) {
        return false;
    }
    apply(tr("Fill"), patternOver(std::move(region)));
    reseed();
    return false;
}

} // namespace tileweld
