#include "editor/features/Editor.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/workbench/ActionRegistry.h"

namespace tileweld {

namespace {

/// Select all, none and the rest, for the cells or the objects of the current layer.
class SelectionActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(SelectionActions)

public:
    explicit SelectionActions(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        ActionRegistry& actions = editor.actions();
        const auto ifSelectable = [&actions] {
            return actions.isMet(Needs::TileLayer) || actions.isMet(Needs::ObjectLayer);
        };
        actions.add({.id = "select.all",
                     .text = tr("Select &All"),
                     .menu = Menu::Edit,
                     .section = 30,
                     .keys = {QKeySequence::SelectAll},
                     .enabledIf = ifSelectable},
                    [this] { selectAll(false); });
        actions.add({.id = "select.invert",
                     .text = tr("&Invert Selection"),
                     .menu = Menu::Edit,
                     .section = 30,
                     .keys = {Qt::CTRL | Qt::Key_I},
                     .enabledIf = ifSelectable},
                    [this] { selectAll(true); });
        actions.add({.id = "select.none",
                     .text = tr("Select &None"),
                     .menu = Menu::Edit,
                     .section = 30,
                     .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_A, Qt::Key_Escape},
                     .enabledIf =
                         [&editor] {
                             const Selection& selection = editor.document()->selection();
                             return !selection.objectIds.empty() || hasAnyTile(selection.cells);
                         }},
                    [&editor] {
                        editor.document()->select([](Selection& selection) {
                            selection.cells = {};
                            selection.objectIds.clear();
                        });
                    });
    }

private:
    void selectAll(bool exceptSelected) const
    {
        Document& document = *m_editor.document();
        const PaintTarget target(m_editor);
        if (const auto* layer = document.currentLayer()->as<ObjectLayer>()) {
            MapObjectHost host(m_editor);
            const ObjectKeys excluded = exceptSelected ? host.selection() : ObjectKeys{};
            ObjectKeys keys;
            for (const Shared<MapObject>& object : *layer->objects) {
                if (object->visible && !excluded.contains(object->id)) {
                    keys.insert(object->id);
                }
            }
            if (target.acceptsObjects()) {
                host.select(keys);
            }
        } else if (const CellRect area =
                       document.grid().infinite ? document.map().cellBounds() : document.grid().cells();
                   target.acceptsArea(area)) {
            const TileGrid excluded = exceptSelected ? document.selection().cells : TileGrid{};
            document.select([&](Selection& selection) {
                selection.cells = CellRegion::holding(excluded, 0, area).toMask();
            });
        }
    }

    Editor& m_editor;
};

} // namespace

void installSelectionActions(Editor& editor)
{
    new SelectionActions(editor);
}

} // namespace tileweld
