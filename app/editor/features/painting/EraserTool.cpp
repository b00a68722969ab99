#include "editor/features/painting/EraserTool.h"

#include "editor/features/painting/BrushOptions.h"
#include "editor/session/Document.h"

namespace tileweld {

void EraserTool::addOptions(QToolBar& toolBar)
{
    options().addSizeControl(toolBar);
}

std::vector<int> EraserTool::paintedLayerIds() const
{
    if (!holds(Qt::ShiftModifier)) {
        return StampTool::paintedLayerIds();
    }
    std::vector<int> ids;
    for (const PlacedLayer& placed : document().map().allLayers()) {
        if (placed.layer->as<TileLayer>() != nullptr && placed.visible && !placed.locked) {
            ids.push_back(placed.layer->id);
        }
    }
    return ids;
}

void EraserTool::rightReleased(const Drag& drag)
{
    if (target().acceptsTiles()) {
        apply(strokeName(), {{CellRegion::rectangle(areaOfDrag(drag))}});
    }
}

} // namespace tileweld
