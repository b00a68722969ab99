#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/world/WorldEdits.h"
#include "editor/features/world/WorldTool.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/formats/files/Replacing.h"

#include <QApplication>
#include <QFileDialog>
#include <QMainWindow>
#include <QMouseEvent>
#include <QPainter>

namespace tileweld {
namespace {

/// Frames and names the levels, marks those that are broken, and moves over to one that is clicked.
class LevelFrames : public QObject, public Overlay {
public:
    LevelFrames(Editor& editor, OpenWorld& world) : QObject(&editor), m_editor(editor), m_world(world)
    {
        editor.canvas().addOverlay(this);
        // The levels' names stay in view, so they cannot scroll with the map.
        connect(&editor.canvas(), &Canvas::viewChanged, this, [this] {
            if (m_world.scene()) {
                m_editor.canvas().refresh();
            }
        });
        qApp->installEventFilter(this); // Ahead of the canvas, which listens there too.
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        const std::shared_ptr<const WorldScene>& scene = m_world.scene();
        const QTransform toScreen = painter.worldTransform();
        const QRectF window = m_editor.canvas().viewport()->rect();
        painter.setWorldTransform({});
        for (std::size_t level = 0; scene && level < scene->layout().size(); ++level) {
            if (scene->areaOf(level).touches(grown(view.exposed, 2 / view.zoom))) {
                paintFrame(painter, *scene, level, toScreen.mapRect(toQt(scene->areaOf(level))), window);
            }
        }
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (dynamic_cast<QMouseEvent*>(event) == nullptr || watched != m_editor.canvas().viewport()) {
            return false;
        }
        const bool isPress = event->type() == QEvent::MouseButtonPress;
        if (event->type() == QEvent::MouseButtonDblClick || event->type() == QEvent::MouseButtonRelease) {
            return m_tookPress; // Or the rest of the click would paint in the level that it has opened.
        }
        if (!isPress) {
            return false;
        }
        m_tookPress = false;
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const ToolSpec* tool = m_editor.tools().activeSpec();
        const std::shared_ptr<const WorldScene> scene = m_world.scene();
        if (!scene || mouse.buttons() != Qt::LeftButton || m_editor.canvas().isReadyToPan() ||
            (tool != nullptr && tool->needs == Needs::Document)) {
            return false;
        }
        const std::optional<std::size_t> level = scene->levelAt(m_editor.canvas().toMap(mouse.position()));
        m_tookPress = level && level != scene->current();
        if (m_tookPress) {
            QTimer::singleShot(0, this, [this, scene, level] {
                if (m_world.scene() && m_world.scene()->layout() == scene->layout()) {
                    m_world.moveOver(*level);
                }
            });
        }
        return m_tookPress;
    }

private:
    static void paintFrame(QPainter& painter, const WorldScene& scene, std::size_t level, const QRectF& area,
                           const QRectF& window)
    {
        const QRect frame = (area & window.adjusted(-2, -2, 2, 2)).toRect();
        const bool isBroken = !scene.errorOf(level).empty();
        const QColor alarm(235, 87, 87);
        if (isBroken) {
            painter.fillRect(frame, QBrush(alarm, Qt::BDiagPattern));
        }
        // With a thousand levels in view, a pen would take most of the frame.
        const QColor color =
            isBroken ? alarm : QColor(140, 146, 160).darker(level == scene.current() ? 100 : 130);
        for (const QRect& side :
             {QRect(frame.topLeft(), frame.topRight()), QRect(frame.bottomLeft(), frame.bottomRight()),
              QRect(frame.topLeft(), frame.bottomLeft()), QRect(frame.topRight(), frame.bottomRight())}) {
            painter.fillRect(side, color);
        }

        constexpr int narrowestNamed = 56;
        const int height = painter.fontMetrics().height() + 4;
        if (frame.width() >= narrowestNamed && frame.height() >= 2 * height &&
            (level != scene.current() || window.contains(area))) {
            const QString name = toQt(scene.layout()[level].name());
            const QString text = painter.fontMetrics().elidedText(
                isBroken ? OpenWorld::tr("%1 cannot be read").arg(name) : name, Qt::ElideMiddle,
                frame.width() - 14);
            const QRect label(frame.topLeft() + QPoint(3, 3),
                              QSize(painter.fontMetrics().horizontalAdvance(text) + 8, height));
            painter.fillRect(label, isBroken ? alarm.darker(160) : QColor(0, 0, 0, 150));
            painter.setPen(Qt::white);
            painter.drawText(label, Qt::AlignCenter | Qt::TextSingleLine, text);
        }
    }

    Editor& m_editor;
    OpenWorld& m_world;
    bool m_tookPress = false;
};

/// With the levels as they are being edited. Throws Error if one cannot be read, or Cancelled.
Map wholeWorldOf(const WorldScene& scene, Progress& progress)
{
    std::vector<Shared<Map>> levels;
    for (std::size_t index = 0; index < scene.layout().size(); ++index) {
        Progress::report(&progress, static_cast<double>(index) / static_cast<double>(scene.layout().size()));
        Map level = scene.requireLevel(index);
        refuseIncompleteMap(level);
        level.origin = scene.layout()[index].origin;
        levels.emplace_back(std::move(level));
    }
    return worldOf(std::move(levels));
}

void exportWorld(Editor& editor, const WorldScene& scene)
{
    const ProjectFile* worldFile = editor.document()->map().worldFile();
    const std::filesystem::path source = worldFile != nullptr ? worldFile->path : scene.layout().front().file;
    QStringList filters;
    std::vector<const ExportFormat*> formats;
    for (const ExportFormat& format : exportFormats()) {
        if (format.marker != exportedLayerMark) {
            filters << toQt(std::string(format.title)).remove('(').remove(')') + " (*" +
                           toQt(std::string(format.extensions.front())) + ')';
            formats.push_back(&format);
        }
    }
    QFileDialog dialog(&editor.window(), OpenWorld::tr("Export World"),
                       toQt(source.parent_path() / source.stem()) + "_collision");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto chosenFormat = [&] {
        return formats.at(std::max<qsizetype>(filters.indexOf(dialog.selectedNameFilter()), 0));
    };
    const auto setSuffix = [&] {
        dialog.setDefaultSuffix(toQt(std::string(chosenFormat()->extensions.front())));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, setSuffix);
    setSuffix();
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    ExportOptions options{.file = toPath(dialog.selectedFiles().front())};
    options.format = chosenFormat()->hasExtensionOf(options.file) ? chosenFormat()->name : "";
    std::vector<Message> warnings;
    try {
        const bool isDone =
            runWithProgress(editor.window(), OpenWorld::tr("Exporting the world…"), [&](Progress& progress) {
                Map world = wholeWorldOf(scene, progress);
                world.path = source;
                warnings = settleDisagreements(world);
                refuseToOverwriteInput(options.file, world);
                const ExportResult result = exportCollision(
                    world, traceOutlines(merge(world, &progress), &progress), options, &progress);
                writeFileAtomically(options.file, result.bytes);
                warnings.insert(warnings.end(), result.warnings.begin(), result.warnings.end());
            });
        if (isDone) {
            editor.showStatus(OpenWorld::tr("Exported the world to %1").arg(toQt(options.file.filename())));
        }
    } catch (const Error& error) {
        editor.showError(OpenWorld::tr("The world could not be exported."), toQt(error.message().text()));
    }
    QStringList texts;
    std::ranges::transform(warnings, std::back_inserter(texts),
                           [](const Message& warning) { return toQt(warning.text()); });
    if (!texts.isEmpty()) {
        editor.showError(OpenWorld::tr("The export has warnings."), texts.join("\n\n"));
    }
}

} // namespace

void installWorld(Editor& editor)
{
    auto* world = new OpenWorld(editor);
    new LevelFrames(editor, *world);
    auto tool = std::make_unique<WorldTool>(editor, *world);
    const auto showWorld = [&editor, world] {
        if (world->scene()) {
            editor.tools().activate("world");
            editor.canvas().zoomToFit(world->scene()->bounds());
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
        *awaited = file.extension() == ".ldtk" ? file : "";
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
    add("world.remove", OpenWorld::tr("&Remove Level from World"), "remove", hasWorld,
        [&editor, world, chooser = tool.get()] {
            const bool isChoosing = editor.tools().active() == chooser;
            removeLevel(editor, *world, isChoosing ? chooser->selected() : world->scene()->current());
            editor.tools().activate("world");
        });
    add(
        "world.rename", OpenWorld::tr("Rena&me Level…"), "rename",
        [&editor, world] { return world->scene() && editor.document()->map().ldtkFile() != nullptr; },
        [&editor, world, chooser = tool.get()] {
            const bool isChoosing = editor.tools().active() == chooser;
            renameLevel(
                editor,
                WorldLevel(
                    world->scene()->layout()[isChoosing ? chooser->selected() : world->scene()->current()]));
        });
    add("world.export", OpenWorld::tr("&Export World…"), "export", hasWorld, [&editor, world] {
        const std::shared_ptr<const WorldScene> scene = world->freshScene();
        exportWorld(editor, *scene);
    });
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
