#include "editor/features/painting/BucketTool.h"

#include "editor/features/Editor.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/FloodFill.h"

namespace tileweld {

BucketTool::BucketTool(Editor& editor, BrushOptions& options) : BrushTool(editor, options)
{
    const auto forget = [this] {
        m_previewed = {};
        refreshPreview();
    };
    connect(&editor, &Editor::documentSwitched, this, forget);
    connect(&editor, &Editor::mapChanged, this, forget);
    connect(&editor, &Editor::selectionChanged, this, forget);
}

CellRegion BucketTool::floodWithin(const CellRect& limit) const
{
    const TileGrid& selected = document().selection().cells;
    return floodFrom(cell(), grid(), *currentCells(document()), limit,
                     hasAnyTile(selected) ? &selected : nullptr);
}

std::vector<Dab> BucketTool::pendingDabs() const
{
    // The preview looks only this far around the pointer, so that hovering stays quick on any map.
    constexpr Cell reach{160, 160};
    const CellRect near = cellsBetween(cell() - reach, cell() + reach);
    if (holds(Qt::ShiftModifier)) {
        return patternOver(CellRegion::rectangle(near).masked(document().selection().cells));
    }
    if (!m_previewed.contains(cell()) && currentCells(document()) != nullptr) {
        m_previewed = floodWithin(floodLimitAt(document(), cell()).intersected(near));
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
