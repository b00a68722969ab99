#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/world/LevelFrames.h"
#include "editor/features/world/WorldEdits.h"
#include "editor/features/world/WorldExport.h"
#include "editor/features/world/WorldTool.h"
#include "tileweld/formats/LdtkFile.h"

namespace tileweld {

void installWorld(Editor& editor)
{
    auto* world = new OpenWorld(editor);
    addLevelFrames(editor, *world);
    auto tool = std::make_unique<WorldTool>(editor, *world);
    const auto showWorld = [&editor, world] {
        if (world->scene()) {
            editor.tools().activate("world");
            // A lone level leaves room for drawing the next.
            const Bounds all = world->scene()->bounds();
            editor.canvas().zoomToFit(world->scene()->layout().size() > 1 ? all
                                                                          : grown(all, all.width() / 2));
        }
    };
    // An LDtk project opens as its first level.
    const auto awaited = std::make_shared<std::filesystem::path>();
    QObject::connect(world, &OpenWorld::changed, world, [&editor, world, showWorld, awaited] {
        if (world->scene() && std::exchange(*awaited, {}) == editor.document()->fileState().source &&
            world->scene()->layout().size() > 1) {
            editor.showDock("project");
            QTimer::singleShot(0, world, showWorld);
        }
    });
    editor.addFileHandler([world, showWorld, awaited](const std::filesystem::path& file) {
        *awaited = isLdtkName(file) ? file : "";
        if (isWorldFile(file) && world->open(file)) {
            showWorld();
        }
        return isWorldFile(file);
    });

    const auto hasWorld = [world] { return world->scene() != nullptr; };
    const auto hasWorldFile = [&editor, world] {
        return world->scene() && editor.document()->map().worldFile() != nullptr;
    };
    const auto add = [&](const QString& id, const QString& text, const QString& icon,
                         std::function<bool()> enabledIf, const std::function<void()>& run,
                         const QList<QKeySequence>& keys = {}) {
        editor.actions().add({.id = id,
                              .text = text,
                              .menu = Menu::Map,
                              .section = 60,
                              .submenu = OpenWorld::tr("&World"),
                              .keys = keys,
                              .icon = icon,
                              .enabledIf = std::move(enabledIf)},
                             run);
    };
    add("world.show", OpenWorld::tr("&Show Whole World"), "zoom-fit", hasWorld, showWorld,
        {Qt::SHIFT | Qt::Key_N});
    add(
        "world.new", OpenWorld::tr("&New World…"), "new",
        [&editor, world] { return !world->scene() && editor.document()->fileState().level.empty(); },
        [&editor, world, showWorld] {
            createWorld(editor, *world);
            showWorld();
        });
    add("world.add", OpenWorld::tr("&Add Maps to World…"), "add", hasWorldFile,
        [&editor, world] { addMapsToWorld(editor, *world); });
    add("world.newLevel", OpenWorld::tr("New &Level to the Right…"), "", hasWorld, [&editor, world] {
        const Bounds own = world->scene()->areaOf(world->scene()->current());
        createLevelInWorld(editor, *world, moved(own, {world->scene()->bounds().right - own.left, 0}));
    });
    const auto chosen = [&editor, world, chooser = tool.get()] {
        return editor.tools().active() == chooser ? chooser->selected() : world->scene()->current();
    };
    add("world.remove", OpenWorld::tr("&Remove Level from World"), "remove", hasWorld,
        [&editor, world, chosen] {
            removeLevel(editor, *world, chosen());
            editor.tools().activate("world");
        });
    add(
        "world.rename", OpenWorld::tr("Rena&me Level…"), "rename",
        [&editor, world] { return world->scene() && editor.document()->map().ldtkFile() != nullptr; },
        [&editor, world, chosen] { renameLevel(editor, WorldLevel(world->scene()->layout()[chosen()])); });
    add("world.export", OpenWorld::tr("&Export World…"), "export", hasWorld,
        [&editor, world] { exportWorld(editor, WorldLayout(world->freshScene()->layout())); });
    QObject::connect(world, &OpenWorld::changed, &editor.actions(), &ActionRegistry::updateEnabled);
    editor.tools().add({.id = "world",
                        .text = OpenWorld::tr("Arrange Levels"),
                        .key = Qt::Key_N,
                        .icon = "world",
                        .needs = Needs::Document,
                        .order = 90,
                        .hint = OpenWorld::tr("Drag a level, its edge, or a new one in empty space. Ctrl: no "
                                              "snapping. Double-click to edit.")},
                       std::move(tool));
}

} // namespace tileweld
