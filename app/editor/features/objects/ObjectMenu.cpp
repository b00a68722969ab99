#include "editor/features/objects/ObjectMenu.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/MapObjects.h"

#include <QCoreApplication>
#include <QMenu>

namespace tileweld {

namespace {

class ObjectMenu : public QMenu {
    Q_DECLARE_TR_FUNCTIONS(ObjectMenu)

public:
    explicit ObjectMenu(Editor& editor) : QMenu(&editor.canvas()), m_editor(editor)
    {
        setAttribute(Qt::WA_DeleteOnClose);
        addGroup({"edit.cut", "edit.copy", "edit.paste", "object.duplicate", "edit.delete"});
        addGroup({"object.follow", "template.save", "template.edit", "template.update", "template.reset",
                  "template.detach"});
        addGroup({"object.flip-horizontal", "object.flip-vertical", "object.to-polygon"});
        addGroup({"object.raise", "object.lower", "object.to-top", "object.to-bottom"});

        QMenu* layers = addMenu(tr("Move to &Layer"));
        layers->setEnabled(!MapObjectHost(editor).editableSelection().empty());
        for (const PlacedLayer& placed : editor.document()->map().allLayers()) {
            if (placed.layer->as<ObjectLayer>() != nullptr) {
                auto* action = new QAction(plainLabel(toQt(placed.layer->name)), layers);
                action->setEnabled(placed.visible && !placed.locked);
                connect(action, &QAction::triggered, this,
                        [this, id = placed.layer->id, offset = editor.canvas().offsetOf(placed)] {
                            moveTo(id, offset);
                        });
                layers->insertAction(layers->actions().value(0), action);
            }
        }
        // The map may be reloaded while the menu is open.
        connect(&editor, &Editor::mapChanged, this, &QMenu::close);
        connect(&editor, &Editor::documentSwitched, this, &QMenu::close);
    }

private:
    void addGroup(const QStringList& ids)
    {
        for (const QString& id : ids) {
            // Most objects are no instances and no doors.
            if (QAction* action = m_editor.actions().find(id);
                action->isEnabled() || !(id.startsWith("template.") || id == "object.follow")) {
                addAction(action);
            }
        }
        addSeparator();
    }

    /// They stay where they are on screen.
    void moveTo(int layerId, Vec2 layerOffset)
    {
        MapObjectHost host(m_editor);
        const ObjectKeys keys = host.editableSelection();
        const Vec2 origin = m_editor.document()->map().grid.projection().origin + layerOffset;
        std::vector<MapObject> moved;
        for (const PlacedObject& placed : host.selectedObjects()) {
            moved.push_back(placed.moved(placed.projection.origin - origin));
        }
        m_editor.document()->edit(tr("Move Objects to Layer"), [&](Map& map) {
            takeObjects(map, keys);
            appendObjects(map, layerId, moved);
        });
        host.select(keys);
    }

    Editor& m_editor;
};

} // namespace

void showObjectMenu(Editor& editor, QPoint screenPosition)
{
    (new ObjectMenu(editor))->popup(screenPosition);
}

} // namespace tileweld
