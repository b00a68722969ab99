#include "editor/features/ldtk/EntityTool.h"

#include "editor/features/Editor.h"
#include "editor/features/ldtk/LayerPalette.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/objects/MapObjects.h"

namespace tileweld {

EntityTool::EntityTool(Editor& editor, LayerPalette& palette) : PlacingTool(editor), m_palette(palette) {}

MapObject EntityTool::entityAt(const PropertyType& type, const PointerEvent& event) const
{
    const Cell pixel{static_cast<int>(event.layerPixel.x), static_cast<int>(event.layerPixel.y)};
    return event.modifiers.testFlag(Qt::ControlModifier)
               ? newEntity(type, pixel, 1)
               : newEntity(type, event.cell, editor().document()->grid().tileWidth);
}

void EntityTool::placeAt(const PointerEvent& event)
{
    Document& document = *editor().document();
    const PropertyType* type = m_palette.chosenEntity();
    if (type == nullptr) {
        editor().showStatus(tr("Define an entity in Classes and Enums first."));
        return;
    }
    std::vector<int> ids;
    document.edit(tr("Add %1").arg(toQt(type->name)), [&](Map& map) {
        ids = addNewObjects(map, document.selection().layerId, {entityAt(*type, event)});
    });
    host().select({ids.begin(), ids.end()});
}

void EntityTool::paintAt(QPainter& painter, const CanvasView& view, const PointerEvent& event)
{
    if (const PropertyType* type = m_palette.chosenEntity()) {
        paintDraft(painter, view, editor().document()->map(), entityAt(*type, event));
    }
}

} // namespace tileweld
