#include "editor/features/templates/TemplateTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/editing/BoxCreator.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/features/templates/TemplatePalette.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/Templates.h"

#include <QPainter>

namespace tileweld {

TemplateTool::TemplateTool(Editor& editor, TemplatePalette& palette) : ObjectTool(editor), m_palette(palette)
{
    useEditor<BoxCreator>(ObjectShape::Point); // It outlines the selection.
}

void TemplateTool::activate()
{
    editor().showDock("templates");
}

void TemplateTool::pointerMoved(const PointerEvent& event)
{
    m_pointer = event;
}

MapObject TemplateTool::instanceAt(Map& map, const TemplateRef& source, const PointerEvent& event)
{
    MapObject object = newInstance(editor().project().current(), map, source);
    const PlacedObject placed = PlacedObject::onMap(map, object, editor().canvas().currentLayerOffset());
    const Vec2 origin = event.pixel - (placed.frame(centreOf(placed.box)) - placed.origin());
    object.position = withoutNoise(
        host().snapped(placed.projection.inverted()(origin), event.modifiers.testFlag(Qt::ControlModifier)));
    return object;
}

void TemplateTool::pointerPressed(const PointerEvent& event)
{
    if (event.button != Qt::LeftButton || !PaintTarget(editor()).acceptsObjects()) {
        return;
    }
    const TemplateRef source = m_palette.takeChosen();
    if (!source) {
        editor().showStatus(tr("Pick a template in Templates first."));
        return;
    }
    Document& document = *editor().document();
    std::vector<int> ids;
    try {
        document.edit(tr("Add Object"), [&](Map& map) {
            ids = addNewObjects(map, document.selection().layerId, {instanceAt(map, source, event)});
        });
        host().select({ids.begin(), ids.end()});
    } catch (const Error& error) {
        editor().showStatus(toQt(error.message().cause));
    }
}

void TemplateTool::paint(QPainter& painter, const CanvasView& view)
{
    const Project& project = editor().project().current();
    const Document& document = *editor().document();
    if (const auto source = project.templates.find(m_palette.chosenFile());
        m_pointer && source != project.templates.end() && isCurrentLayerEditable(document)) {
        // The map's own cells would only slow down finding room for the tileset.
        Map map{.grid = document.map().grid, .projectFiles = document.map().projectFiles};
        const MapObject draft = instanceAt(map, source->second, *m_pointer);
        painter.save();
        painter.translate(toQt(view.layerOffset));
        painter.setOpacity(0.75);
        MapRenderer(map, editor().images()).drawObject(painter, draft, {});
        painter.restore();
    }
    ObjectTool::paint(painter, view);
}

} // namespace tileweld
