#include "editor/features/ldtk/EntityTool.h"

#include "editor/features/Editor.h"
#include "editor/features/ldtk/LayerPalette.h"
#include "editor/features/objects/editing/BoxCreator.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/session/Document.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/objects/MapObjects.h"

#include <QPainter>

namespace tileweld {

EntityTool::EntityTool(Editor& editor, LayerPalette& palette) : ObjectTool(editor), m_palette(palette)
{
    useEditor<BoxCreator>(ObjectShape::Point); // It outlines the selection.
}

MapObject EntityTool::entityAt(const PropertyType& type, const PointerEvent& event) const
{
    const Cell pixel{static_cast<int>(event.layerPixel.x), static_cast<int>(event.layerPixel.y)};
    return event.modifiers.testFlag(Qt::ControlModifier)
               ? newEntity(type, pixel, 1)
               : newEntity(type, event.cell, editor().document()->grid().tileWidth);
}

void EntityTool::pointerPressed(const PointerEvent& event)
{
    if (event.button != Qt::LeftButton || !PaintTarget(editor()).acceptsObjects()) {
        return;
    }
    Document& document = *editor().document();
    const PropertyType* type = m_palette.chosenEntity();
    if (type == nullptr) {
        editor().showStatus(document.map().ldtkFile() != nullptr
                                ? tr("Define an entity in Classes and Enums first.")
                                : tr("Entities are placed in LDtk levels. In this map, use templates."));
        return;
    }
    std::vector<int> ids;
    document.edit(tr("Add %1").arg(toQt(type->name)), [&](Map& map) {
        ids = addNewObjects(map, document.selection().layerId, {entityAt(*type, event)});
    });
    host().select({ids.begin(), ids.end()});
}

void EntityTool::paint(QPainter& painter, const CanvasView& view)
{
    if (const PropertyType* type = m_palette.chosenEntity();
        type != nullptr && m_pointer && isCurrentLayerEditable(*editor().document())) {
        painter.save();
        painter.translate(toQt(view.layerOffset));
        painter.setOpacity(0.75);
        MapRenderer(editor().document()->map(), editor().images())
            .drawObject(painter, entityAt(*type, *m_pointer), {});
        painter.restore();
    }
    ObjectTool::paint(painter, view);
}

} // namespace tileweld
