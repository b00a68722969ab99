#include "editor/features/templates/TemplateTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/templates/TemplatePalette.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/Templates.h"

namespace tileweld {

TemplateTool::TemplateTool(Editor& editor, TemplatePalette& palette) : PlacingTool(editor), m_palette(palette)
{
}

void TemplateTool::activate()
{
    editor().showDock("templates");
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

void TemplateTool::placeAt(const PointerEvent& event)
{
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

void TemplateTool::paintAt(QPainter& painter, const CanvasView& view, const PointerEvent& event)
{
    const auto& templates = editor().project().current().templates;
    if (const auto source = templates.find(m_palette.chosenFile()); source != templates.end()) {
        // The map's own cells would only slow down finding room for the tileset.
        const Map& own = editor().document()->map();
        Map map{.grid = own.grid, .projectFiles = own.projectFiles};
        const MapObject draft = instanceAt(map, source->second, event);
        paintDraft(painter, view, map, draft);
    }
}

} // namespace tileweld
