#include "editor/features/world/OpenWorld.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/world/WorldPainter.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/Background.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/WorldReading.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QGuiApplication>
#include <QMainWindow>
#include <QPointer>
#include <set>

namespace tileweld {
namespace {

/// Those that touch the current level, or the one that is probed.
std::vector<std::size_t> neighboursIn(const WorldScene& scene, const Grid& grid,
                                      std::optional<std::size_t> probed)
{
    std::set<std::size_t> levels;
    for (const std::size_t middle : {scene.current(), probed.value_or(scene.current())}) {
        std::ranges::copy(
            scene.othersIn(grown(scene.areaOf(middle), std::max(grid.tileWidth, grid.tileHeight))),
            std::inserter(levels, levels.end()));
    }
    return {levels.begin(), levels.end()};
}

WorldLayout layoutAround(const Map& map)
{
    for (LevelPlane& plane :
         map.ldtkFile() != nullptr ? planesOf(*map.ldtkFile()) : std::vector<LevelPlane>()) {
        if (std::ranges::count(plane.levels, map.levelIid, &WorldLevel::iid) > 0) {
            return std::move(plane.levels);
        }
    }
    return map.worldFile() != nullptr ? map.worldFile()->levels : WorldLayout();
}

} // namespace

OpenWorld::OpenWorld(Editor& editor)
    : QObject(&editor), m_editor(editor),
      m_neighbours(
          [this](std::vector<Shared<Map>> neighbours) {
              m_editor.document()->collision().setSurroundings(
                  {std::move(neighbours),
                   [scene = m_scene](const Bounds& area) { return scene->mapsOf(scene->othersIn(area)); }});
          },
          [this](const QString& cause) { m_editor.showStatus(cause); })
{
    // A world whose listed sizes are all stale is then drawn again only now and then.
    constexpr int surprisePauseMs = 100;
    m_refresh.setSingleShot(true);
    connect(&m_refresh, &QTimer::timeout, this, &OpenWorld::refresh);
    const auto refreshSoon = [self = QPointer(this)] {
        if (self && !self->m_refresh.isActive()) {
            self->m_refresh.start(surprisePauseMs);
        }
    };
    m_store = std::make_shared<LevelStore>(
        [refreshSoon] { QMetaObject::invokeMethod(qApp, refreshSoon, Qt::QueuedConnection); });

    connect(&editor, &Editor::documentAdded, this, [this](const Document* document) {
        joinWorldOnDisk(*document);
        m_store->forgetChanged();
    });
    connect(&editor, &Editor::documentAboutToSwitch, this, [this] { m_neighbours.cancel(); });
    connect(&editor, &Editor::documentSwitched, this, &OpenWorld::refresh);
    connect(&editor, &Editor::documentSaved, this, [this] {
        m_store->forgetChanged();
        m_refresh.start(0);
    });
    connect(&editor, &Editor::documentRemoved, this, [this] { m_refresh.start(0); });
    connect(&editor.canvas(), &Canvas::pointerChanged, this, &OpenWorld::followProbe);
    connect(&editor.tools(), &ToolSet::activeChanged, this, [this] {
        if (std::exchange(m_probed, std::nullopt)) {
            m_refresh.start(0);
        }
    });
    connect(&editor, &Editor::imagesChanged, this, &OpenWorld::draw);
    connect(&editor.canvas().content(), &CanvasScene::switchesChanged, this, &OpenWorld::draw);
    connect(&editor.project(), &OpenProject::changed, this, [this](const ProjectDiff& changes) {
        const auto isNoStroke = [this](const auto& entry) {
            const auto& [id, diff] = entry;
            return m_document == nullptr || m_document != m_editor.document() || id != m_document->id() ||
                   diff.before()->grid != diff.after()->grid || diff.changesTilesets() ||
                   diff.before()->projectFiles != diff.after()->projectFiles;
        };
        if (std::ranges::any_of(changes.maps, isNoStroke)) {
            m_refresh.start(0);
        }
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && m_store->forgetChanged()) {
            refresh();
        }
    });
}

std::shared_ptr<const WorldScene> OpenWorld::freshScene()
{
    m_store->forgetChanged();
    refresh();
    return m_scene;
}

void OpenWorld::followProbe()
{
    const ToolSpec* tool = m_editor.tools().activeSpec();
    const std::optional<PointerEvent> pointer = m_editor.canvas().pointer();
    if (m_scene && pointer && tool != nullptr && tool->needs == Needs::Document && tool->id != "world") {
        if (const auto level = m_scene->levelAt(pointer->pixel);
            level && level != m_scene->current() && level != m_probed) {
            m_probed = level;
            m_refresh.start(0);
        }
    }
}

void OpenWorld::setDimmed(bool isDimmed)
{
    if (std::exchange(m_isDimmed, isDimmed) != isDimmed) {
        refresh();
    }
}

void OpenWorld::joinWorldOnDisk(const Document& document)
{
    try {
        if (const auto world = document.map().worldFile() != nullptr ||
                                       document.map().ldtkFile() != nullptr || document.filePath().empty()
                                   ? std::nullopt
                                   : findWorldOf(document.filePath(), m_editor.project().readOptions());
            world && !m_editor.project().current().projectFiles.contains(world->path)) {
            join(document, *world);
        }
    } catch (const Error& error) {
        m_editor.showStatus(toQt(error));
    }
}

void OpenWorld::join(const Document& document, const Shared<ProjectFile>& world)
{
    Project next = m_editor.project().current();
    Map map = document.map();
    std::erase_if(map.projectFiles, [](const Shared<ProjectFile>& file) { return file->isWorld(); });
    map.projectFiles.push_back(world);
    addMap(next, document.id(), std::move(map));
    setProjectFile(next, Shared(next.projectFiles.at(world->path)));
    m_editor.project().show(std::move(next));
}

bool OpenWorld::open(const std::filesystem::path& worldFile)
{
    const QString failure = tr("%1 could not be opened.").arg(toQt(worldFile.filename()));
    const auto& loaded = m_editor.project().current().projectFiles;
    Shared<ProjectFile> world = loaded.contains(worldFile) ? loaded.at(worldFile) : Shared<ProjectFile>();
    const ReadOptions options = m_editor.project().readOptions();
    LoadedMap notes;
    std::optional<WorldLevel> first;
    try {
        const bool isRead = runWithProgress(
            m_editor.window(), tr("Opening %1…").arg(toQt(worldFile.filename())), [&](Progress& progress) {
                world = world->path.empty() ? readProjectFile(worldFile, diskFiles(), &notes) : world;
                m_store->forgetChanged();
                for (auto level = world->levels.begin(); level != world->levels.end() && !first; ++level) {
                    Progress::report(&progress, 0);
                    first = m_store->read(*level, options)->map ? std::optional(*level) : std::nullopt;
                }
            });
        if (!isRead) {
            return false;
        }
    } catch (const Error& error) {
        m_editor.showError(failure, toQt(error));
        return false;
    }
    if (!first) {
        m_editor.showError(failure, world->levels.empty()
                                        ? tr("The world has no levels.")
                                        : tr("None of its levels can be read. %1")
                                              .arg(toQt(m_store->find(world->levels.front())->error)));
        return false;
    }
    if (const std::filesystem::path& opened = m_editor.project().opened();
        opened.empty() || !isInFolder(worldFile, isProjectFile(opened) ? opened.parent_path() : opened)) {
        m_editor.project().setOpened(worldFile.parent_path());
    }
    // The map then finds its world loaded, and need not look for it.
    if (!loaded.contains(worldFile)) {
        Project onDisk = m_editor.project().onDisk();
        setProjectFile(onDisk, world);
        m_editor.project().setOnDisk(std::move(onDisk), {});
    }
    Project next = m_editor.project().current();
    setProjectFile(next, world);
    m_editor.project().show(std::move(next));
    const Document* document = m_editor.document();
    if (document == nullptr ||
        std::ranges::count(world->levels, document->filePath(), &WorldLevel::file) == 0) {
        document = openFile(m_editor, first->file);
    }
    if (document != nullptr) {
        join(*document, world);
        refresh();
    }
    if (!notes.warnings.empty()) {
        m_editor.showStatus(toQt(notes.warnings.front().text()));
    }
    return document != nullptr;
}

bool OpenWorld::moveOver(std::size_t level)
{
    const WorldLevel entry = m_scene->layout().at(level);
    const Vec2 center = m_editor.canvas().center() - m_scene->zero() - entry.origin;
    const double zoom = m_editor.canvas().zoom();
    const ProjectFile* world = m_editor.document()->map().worldFile();
    const std::optional<Shared<ProjectFile>> shared =
        world != nullptr ? std::optional(m_editor.project().current().projectFiles.at(world->path))
                         : std::nullopt;
    const Document* document = openLevel(m_editor, entry.file, entry.level);
    if (document == nullptr) {
        return false;
    }
    if (shared) {
        join(*document, *shared);
    }
    m_editor.canvas().setZoom(zoom);
    m_editor.canvas().setCenter(center);
    refresh();
    return true;
}

void OpenWorld::refresh()
{
    m_refresh.stop();
    m_neighbours.cancel();
    Document* document = m_editor.document();
    WorldLayout layout = document != nullptr ? layoutAround(document->map()) : WorldLayout();
    const auto own = std::ranges::find_if(layout, [&](const WorldLevel& level) {
        return level.file == document->fileState().source && level.level == document->fileState().level;
    });
    const auto index = static_cast<std::size_t>(own - layout.begin());
    const std::shared_ptr<const WorldScene> previous = std::exchange(m_scene, nullptr);
    if (document != m_document || m_probed >= layout.size()) {
        m_probed.reset();
    }
    if (own != layout.end()) {
        m_scene = std::make_shared<const WorldScene>(std::move(layout), index,
                                                     ProjectLevels(m_editor.project(), m_store));
        m_neighbours.runNext([scene = m_scene, grid = document->map().grid, probed = m_probed](Progress&) {
            return scene->mapsOf(neighboursIn(*scene, grid, probed));
        });
    } else if (document != nullptr) {
        document->collision().setSurroundings({});
    }
    // Where the level itself has moved, the rest of the world stays put on the screen.
    if (previous && m_scene && m_document == document && previous->zero() != m_scene->zero()) {
        m_editor.canvas().setCenter(m_editor.canvas().center() + m_scene->zero() - previous->zero());
    }
    m_document = document;
    if (previous || m_scene) {
        draw();
        emit changed();
    }
}

void OpenWorld::draw()
{
    CanvasScene& content = m_editor.canvas().content();
    m_editor.canvas().setSurroundingBounds(m_scene ? m_scene->bounds() : Bounds());
    if (!m_scene || m_document != m_editor.document()) {
        content.setSurroundings({}, {});
        return;
    }
    WorldStyle style{m_isDimmed, content.switches().showsCollision
                                     ? std::optional<CollisionStyle>(content.switches())
                                     : std::nullopt};
    const std::vector<std::size_t> live = neighboursIn(*m_scene, m_document->map().grid, m_probed);
    for (std::size_t level = 0; level < m_scene->layout().size(); ++level) {
        if (level != m_scene->current() && !std::ranges::binary_search(live, level)) {
            style.collisionAreas.push_back(m_scene->areaOf(level));
        }
    }
    content.setSurroundings(worldPainter(m_scene, m_editor.images(), style), style.collisionAreas);
}

} // namespace tileweld
