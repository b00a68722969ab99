#include "editor/features/layers/LayerCommands.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

namespace tileweld {

namespace {

/// The Layer menu.
class LayerActions {
    Q_DECLARE_TR_FUNCTIONS(LayerActions)

public:
    explicit LayerActions(Workbench& workbench) : m_workbench(workbench) {}

    void addNewLayers() const
    {
        const auto addKind = [this](const QString& kind, const QString& text, const QString& baseName,
                                    const Layer& model) {
            m_workbench.actions().add(
                {.id = "layer.new-" + kind,
                 .text = text,
                 .menu = Menu::Layer,
                 .section = 10,
                 .submenu = tr("&New"),
                 .icon = kind + "-layer",
                 .enabledIf = [workbench = &m_workbench,
                               model] { return canHoldLayer(workbench->document()->map(), model); }},
                [workbench = &m_workbench, baseName, model] {
                    commandsOf(*workbench).add(model, baseName);
                    askForName(*workbench);
                });
        };
        addKind("tile", tr("New &Tile Layer"), tr("Tile Layer"), {.content = TileLayer{}});
        addKind("object", tr("New &Object Layer"), tr("Object Layer"), {.content = ObjectLayer{}});
        addKind("value", tr("New I&ntGrid Layer"), tr("IntGrid"),
                {.ldtk = LdtkLayer{LayerDefinition{.kind = LayerDefinition::Kind::IntGrid}}});
        addKind("auto", tr("New &Auto Layer"), tr("Auto"),
                {.ldtk = LdtkLayer{LayerDefinition{.kind = LayerDefinition::Kind::Auto}}});
        addKind("image", tr("New &Image Layer"), tr("Image Layer"), {.content = ImageLayer{}});
        addKind("group", tr("New &Group"), tr("Group"), {.content = GroupLayer{}});

        for (const bool cuts : {false, true}) {
            add(
                {.id = cuts ? "layer.via-cut" : "layer.via-copy",
                 .text = cuts ? tr("Layer via C&ut") : tr("Layer via &Copy"),
                 .section = 10,
                 .submenu = tr("&New"),
                 .keys = {cuts ? Qt::CTRL | Qt::SHIFT | Qt::Key_J : Qt::CTRL | Qt::Key_J},
                 .needs = Needs::TileLayer},
                [workbench = &m_workbench, cuts](const LayerCommands& layer) {
                    layer.addFromSelection(cuts);
                    askForName(*workbench);
                },
                [cuts](const Document& document, int) {
                    return hasAnyTile(document.selection().cells) &&
                           (!cuts || isCurrentLayerEditable(document));
                });
        }
    }

    void addStructure() const
    {
        add({.id = "layer.duplicate",
             .text = tr("&Duplicate Layer"),
             .section = 20,
             .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
             .icon = "duplicate"},
            &LayerCommands::duplicate);
        add({.id = "layer.merge-down", .text = tr("&Merge Layer Down"), .section = 20},
            &LayerCommands::mergeDown, [](const Document& document, int id) {
                return document.map().ldtkFile() == nullptr && mergeTargetOf(document.map(), id) != nullptr;
            });
        add({.id = "layer.remove", .text = tr("Remo&ve Layer"), .section = 20, .icon = "delete"},
            &LayerCommands::remove);
        add(
            {.id = "layer.group", .text = tr("&Group Layer"), .section = 30, .icon = "group-layer"},
            [workbench = &m_workbench](const LayerCommands& layer) {
                layer.group();
                askForName(*workbench);
            },
            [](const Document& document, int id) {
                return document.map().ldtkFile() == nullptr && canGroupLayer(document.map(), id);
            });
        add({.id = "layer.ungroup", .text = tr("&Ungroup Layer"), .section = 30}, &LayerCommands::ungroup,
            [](const Document& document, int id) {
                return document.currentLayer()->as<GroupLayer>() != nullptr ||
                       placeOfLayer(document.map(), id).groupId != 0;
            });
        for (const bool up : {true, false}) {
            add(
                {.id = up ? "layer.raise" : "layer.lower",
                 .text = up ? tr("R&aise Layer") : tr("Lo&wer Layer"),
                 .section = 30,
                 .keys = {Qt::CTRL | Qt::SHIFT | (up ? Qt::Key_Up : Qt::Key_Down)},
                 .icon = up ? "up" : "down"},
                [up](const LayerCommands& layer) { layer.step(up); },
                [workbench = &m_workbench, up](const Document&, int) {
                    return commandsOf(*workbench).canStep(up);
                });
            add({.id = up ? "layer.select-above" : "layer.select-below",
                 .text = up ? tr("Select Layer Above") : tr("Select Layer Below"),
                 .section = 40,
                 .keys = {Qt::CTRL | (up ? Qt::Key_PageUp : Qt::Key_PageDown)}},
                [up](const LayerCommands& layer) { layer.selectNeighbour(up); });
        }
    }

    void addSwitches() const
    {
        add({.id = "layer.toggle-visible",
             .text = tr("Show or &Hide Layer"),
             .keys = {Qt::CTRL | Qt::Key_H},
             .icon = "visible"},
            &LayerCommands::toggleVisible);
        add({.id = "layer.toggle-locked",
             .text = tr("&Lock or Unlock Layer"),
             .keys = {Qt::CTRL | Qt::Key_L},
             .icon = "locked"},
            &LayerCommands::toggleLocked);
        add({.id = "layer.toggle-others-visible",
             .text = tr("Show or Hide Other Layers"),
             .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_H}},
            &LayerCommands::toggleOthersVisible);
        add({.id = "layer.toggle-others-locked",
             .text = tr("Lock or Unlock Other Layers"),
             .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_L}},
            &LayerCommands::toggleOthersLocked);
        add({.id = "layer.cycle-collision",
             .text = tr("Switch Layer &Collision"),
             .icon = "collision-shapes"},
            &LayerCommands::cycleCollision, [](const Document& document, int) {
                return document.currentLayer()->as<ImageLayer>() == nullptr;
            });
    }

private:
    static bool canHoldLayer(const Map& map, const Layer& layer)
    {
        return map.ldtkFile() != nullptr
                   ? layer.as<TileLayer>() != nullptr || layer.as<ObjectLayer>() != nullptr
                   : !layer.ldtk;
    }

    static LayerCommands commandsOf(const Workbench& workbench)
    {
        return LayerCommands(*workbench.document());
    }

    static void askForName(const Workbench& workbench)
    {
        workbench.actions().find("layer.rename")->trigger();
    }

    /// An action on the selected layers.
    void add(ActionSpec spec, const std::function<void(const LayerCommands&)>& run,
             const std::function<bool(const Document&, int id)>& isPossible = {}) const
    {
        spec.menu = Menu::Layer;
        spec.enabledIf = [workbench = &m_workbench, isPossible] {
            const int id = workbench->document()->selection().layerId;
            return id != 0 && (!isPossible || isPossible(*workbench->document(), id));
        };
        m_workbench.actions().add(std::move(spec),
                                  [workbench = &m_workbench, run] { run(commandsOf(*workbench)); });
    }

    Workbench& m_workbench;
};

} // namespace

void installLayerActions(Workbench& workbench)
{
    const LayerActions actions(workbench);
    actions.addNewLayers();
    actions.addStructure();
    actions.addSwitches();
}

} // namespace tileweld
