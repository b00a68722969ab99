#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/Editor.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"
#include "tileweld/grid/CellRegion.h"

#include <QDialog>

#include <QFormLayout>
#include <QSpinBox>
#include <set>

namespace tileweld {

namespace {

void goToCell(Editor& editor)
{
    Canvas& canvas = editor.canvas();
    const Grid grid = editor.document()->grid();
    const Cell current = grid.cellAt(canvas.center() - canvas.currentLayerOffset());

    QDialog dialog(&canvas);
    dialog.setWindowTitle(Canvas::tr("Go to Cell"));
    auto* form = new QFormLayout(&dialog);
    const auto addField = [&](const QString& label, const QString& name, int value, int count) {
        return addNumberRow(*form, label, name, grid.infinite ? -limits::coordinatePx : 0,
                            grid.infinite ? limits::coordinatePx : count - 1, value);
    };
    const QSpinBox* column = addField(Canvas::tr("&Column:"), "column", current.x, grid.width);
    const QSpinBox* row = addField(Canvas::tr("&Row:"), "row", current.y, grid.height);
    addDialogButtons(dialog);
    if (dialog.exec() == QDialog::Accepted) {
        const Bounds cell = grid.boundsOf(CellRect::of({column->value(), row->value()}));
        canvas.setCenter(toVec2(toQt(cell).center()) + canvas.currentLayerOffset());
    }
}

void addZoomActions(Editor& editor)
{
    Canvas& canvas = editor.canvas();
    const auto add = [&](const char* id, const QString& text, QList<QKeySequence> keys, const char* icon,
                         const std::function<void()>& run) {
        editor.actions().add({.id = id,
                              .text = text,
                              .menu = Menu::View,
                              .section = 40,
                              .keys = std::move(keys),
                              .icon = icon},
                             run);
    };
    add("view.zoomIn", Canvas::tr("Zoom &In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, "zoom-in",
        [&canvas] { canvas.zoomBySteps(1); });
    add("view.zoomOut", Canvas::tr("Zoom &Out"), {Qt::CTRL | Qt::Key_Minus}, "zoom-out",
        [&canvas] { canvas.zoomBySteps(-1); });
    add("view.zoomReset", Canvas::tr("&Normal Size"), {Qt::CTRL | Qt::Key_0}, "zoom-reset",
        [&canvas] { canvas.setZoom(1); });
    add("view.zoomFit", Canvas::tr("&Fit Map in View"), {Qt::CTRL | Qt::Key_Slash}, "zoom-fit",
        [&editor] { editor.canvas().zoomToFit(mapBounds(editor.document()->map())); });
    add("view.goToCell", Canvas::tr("Go to C&ell…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G}, "",
        [&editor] { goToCell(editor); });
    editor.actions().addSetting({.id = "view.wheelZooms",
                                 .text = Canvas::tr("Mouse &Wheel Zooms"),
                                 .menu = Menu::View,
                                 .section = 40,
                                 .needs = Needs::Nothing},
                                false, [&canvas](bool zooms) { canvas.setWheelZooms(zooms); });
}

std::function<void(bool)> sceneSwitchSetter(const Editor& editor, bool CanvasScene::Switches::* which)
{
    return [&scene = editor.canvas().content(), which](bool on) {
        CanvasScene::Switches switches = scene.switches();
        switches.*which = on;
        scene.setSwitches(switches);
    };
}

void addOverlaySwitches(Editor& editor)
{
    using Switches = CanvasScene::Switches;
    const auto add = [&](const QString& name, const QString& text, bool Switches::* which) {
        return editor.actions().addSetting({.id = "overlay." + name,
                                            .text = text,
                                            .menu = Menu::View,
                                            .section = 10,
                                            .submenu = Canvas::tr("Collision O&verlay")},
                                           Switches().*which, sceneSwitchSetter(editor, which));
    };
    const auto addDetail = [&](const QString& name, const QString& text, bool Switches::* which,
                               double smallestCell) {
        QObject::connect(add(name, text, which), &QAction::triggered, &editor,
                         [&editor, smallestCell](bool on) {
                             const Vec2 step = editor.document()->map().grid.anchorStep();
                             if (on && std::max(step.x, step.y) * editor.canvas().zoom() < smallestCell) {
                                 editor.showStatus(Canvas::tr("Zoom in to see them."));
                             }
                         });
    };
    add("fill", Canvas::tr("Show &Fill"), &Switches::fills);
    add("outline", Canvas::tr("Show &Outline"), &Switches::outlines);
    addDetail("vertices", Canvas::tr("Show &Vertices"), &Switches::marksVertices, smallestBucketWithVertices);
    addDetail("normals", Canvas::tr("Show &Normals"), &Switches::marksNormals, smallestDetailedBucket);
    addDetail("unmerged", Canvas::tr("Show &Unmerged Shapes"), &Switches::showsUnmerged,
              smallestDetailedBucket);
    add("holes", Canvas::tr("Show &Holes"), &Switches::showsHoles);
    add("groupColors", Canvas::tr("A &Colour per Group"), &Switches::colorsGroups);
}

/// An empty map would show nothing to paint on. So it has the grid, whatever the setting, until the switch is
/// next used.
class GridOfEmptyMaps : public QObject {
public:
    GridOfEmptyMaps(Editor& editor, QAction& gridSwitch)
        : QObject(&editor), m_isChosen(gridSwitch.isChecked())
    {
        connect(&gridSwitch, &QAction::toggled, this, [this](bool on) {
            m_isChosen = on;
            m_openedEmpty.clear();
        });
        connect(&editor, &Editor::documentAdded, this, [this](const Document* document) {
            if (std::ranges::all_of(document->map().allLayers(), isBlank)) {
                m_openedEmpty.insert(document);
            }
        });
        connect(&editor, &Editor::documentRemoved, this,
                [this](const Document* document) { m_openedEmpty.erase(document); });
        connect(&editor, &Editor::documentSwitched, this, [this, &editor, &gridSwitch] {
            if (const bool on = m_isChosen || m_openedEmpty.contains(editor.document());
                on != gridSwitch.isChecked()) {
                const QSignalBlocker keepsSetting(gridSwitch);
                gridSwitch.setChecked(on);
                sceneSwitchSetter(editor, &CanvasScene::Switches::showsGrid)(on);
            }
        });
    }

private:
    static bool isBlank(const PlacedLayer& placed)
    {
        const auto* tiles = placed.layer->as<TileLayer>();
        const auto* objects = placed.layer->as<ObjectLayer>();
        return (tiles == nullptr || !hasAnyTile(tiles->cells)) &&
               (objects == nullptr || objects->objects->empty());
    }

    bool m_isChosen;
    std::set<const Document*> m_openedEmpty;
};

} // namespace

void installViewActions(Editor& editor)
{
    using Switches = CanvasScene::Switches;
    const auto setter = std::bind_front(sceneSwitchSetter, std::cref(editor));
    const auto spec = [](const char* id, const QString& text, const QKeySequence& key, const char* icon) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::View,
                          .section = 10,
                          .keys = {key},
                          .icon = icon,
                          .onToolBar = true};
    };
    ActionRegistry& actions = editor.actions();
    new GridOfEmptyMaps(
        editor, *actions.addSetting(spec("view.grid", Canvas::tr("Show &Grid"), Qt::CTRL | Qt::Key_G, "grid"),
                                    false, setter(&Switches::showsGrid)));
    actions.addSwitch(
        spec("view.collision", Canvas::tr("Show &Collision"), Qt::CTRL | Qt::Key_K, "collision"), true,
        setter(&Switches::showsCollision));
    actions.addSwitch(
        spec("view.highlightLayer", Canvas::tr("&Highlight Current Layer"), Qt::Key_H, "highlight-layer"),
        false, setter(&Switches::emphasisesLayer));
    addOverlaySwitches(editor);
    addZoomActions(editor);
}

} // namespace tileweld
