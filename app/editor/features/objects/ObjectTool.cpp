#include "editor/features/objects/ObjectTool.h"

#include "editor/features/Editor.h"
#include "editor/features/objects/editing/ObjectPainter.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolBar>

namespace tileweld {

void ObjectTool::pointerMoved(const PointerEvent& event)
{
    // A dialog that opens during a drag takes the button's release.
    if (!event.buttons && m_editor.document()->isInGesture()) {
        cancel();
    }
    objectEditor().move(pointerOf(event));
}

bool ObjectTool::wantsKey(const QKeyEvent& event) const
{
    // With Ctrl, the arrows belong to the layers.
    return (!event.modifiers().testFlag(Qt::ControlModifier) || event.key() == Qt::Key_Escape) &&
           objectEditor().wantsKey(event.key());
}

void ObjectTool::keyPressed(const QKeyEvent& event)
{
    objectEditor().keyPress(event.key(), event.modifiers());
}

void ObjectTool::paint(QPainter& painter, const CanvasView& /*view*/)
{
    ObjectPainter marks(painter);
    objectEditor().paint(marks);
}

void ObjectTool::paintDraft(QPainter& painter, const CanvasView& view, const Map& map,
                            const MapObject& draft) const
{
    painter.save();
    painter.translate(toQt(view.layerOffset));
    painter.setOpacity(0.75);
    MapRenderer(map, m_editor.images()).drawObject(painter, draft, {});
    painter.restore();
}

void ObjectTool::addOptions(QToolBar& toolBar)
{
    for (const char* id : {"view.snap", "object.flip-horizontal", "object.flip-vertical",
                           "object.rotate-left", "object.rotate-right"}) {
        toolBar.addAction(m_editor.actions().find(id));
    }
}

} // namespace tileweld
