#include "editor/features/world/WorldEdits.h"

#include "editor/features/Editor.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/Opening.h"
#include "editor/features/maps/MapResizing.h"
#include "editor/features/maps/NewMap.h"
#include "editor/features/maps/Resizing.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/WorldFile.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/ldtk/Levels.h"
#include "tileweld/rules/autolayer/Follow.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMainWindow>

namespace tileweld {
namespace {

void tryEditingProject(Editor& editor, const QString& text, const std::function<void(Project&)>& change)
{
    try {
        editor.document()->editProject(text, change);
    } catch (const Error& error) {
        editor.showStatus(toQt(error.message().cause));
    }
}

/// A scene shows only one plane of an LDtk project.
WorldLayout::iterator entryIn(WorldLayout& levels, const WorldScene& scene, std::size_t level)
{
    const std::string& iid = scene.layout().at(level).iid;
    return iid.empty() ? levels.begin() + static_cast<std::ptrdiff_t>(level)
                       : std::ranges::find(levels, iid, &WorldLevel::iid);
}

void createLdtkLevel(Editor& editor, const Bounds& area)
{
    const Document& document = *editor.document();
    try {
        auto [map, entry] = newLdtkLevel(document.map(), area);
        if (!runWithProgress(editor.window(), OpenWorld::tr("Running the rules…"),
                             [&level = map](Progress& progress) { redrawAutoLayers(level, &progress); })) {
            return;
        }
        editor.project().add(std::move(map),
                             {.path = entry.file,
                              .source = entry.file,
                              .level = entry.iid,
                              .ldtkSources = document.fileState().ldtkSources},
                             false);
        tryEditingProject(editor, OpenWorld::tr("Add Level to World"), [&, &added = entry](Project& project) {
            editLdtkLayout(project, added.file, [&](WorldLayout& levels) { levels.push_back(added); });
        });
        editor.showStatus(OpenWorld::tr("Added %1. Double-click it to edit it.").arg(toQt(entry.level)));
    } catch (const Error& error) {
        editor.showStatus(toQt(error.message().cause));
    }
}

void editLayout(Editor& editor, const QString& text, const std::function<void(WorldLayout&)>& change)
{
    if (const ProjectFile* ldtk = editor.document()->map().ldtkFile()) {
        tryEditingProject(editor, text,
                          [&](Project& project) { editLdtkLayout(project, ldtk->path, change); });
        return;
    }
    ProjectFile world = *editor.document()->map().worldFile();
    change(world.levels);
    if (!std::ranges::all_of(world.levels,
                             [](const WorldLevel& level) { return isWithinCoordinateLimit(level.area()); })) {
        editor.showStatus(
            OpenWorld::tr("A level would lie too far out; %1.").arg(toQt(coordinateLimitText())));
        return;
    }
    editor.document()->editProject(text, [&](Project& project) { setProjectFile(project, world); });
}

} // namespace

QString obstacleToEditing(const WorldLevel& level)
{
    return level.isByPattern
               ? OpenWorld::tr("A pattern places this level by the name of its file. Rename that to move it.")
               : QString();
}

void moveLevel(Editor& editor, const WorldScene& scene, std::size_t level, Vec2 shift)
{
    const Bounds area = scene.areaOf(level);
    editLayout(editor, OpenWorld::tr("Move Level"), [&](WorldLayout& levels) {
        WorldLevel& entry = *entryIn(levels, scene, level);
        entry.origin = entry.origin + shift;
        entry.size =
            entry.iid.empty() ? Vec2{std::round(area.width()), std::round(area.height())} : entry.size;
    });
}

void resizeLevel(Editor& editor, OpenWorld& world, std::size_t level, const CellRect& cells)
{
    if (level != world.scene()->current() && !world.moveOver(level)) {
        return;
    }
    const Map& map = editor.document()->map();
    Grid grid = map.grid;
    grid.width = cells.width();
    grid.height = cells.height();
    const auto tileLayers = std::ranges::count_if(
        map.allLayers(), [](const PlacedLayer& placed) { return placed.layer->as<TileLayer>() != nullptr; });
    if (const SizeVerdict verdict = judgeSize(grid, static_cast<int>(tileLayers)); !verdict.isAllowed) {
        editor.showStatus(verdict.text);
        return;
    }
    resizeCurrentMap(editor, OpenWorld::tr("Resize Level"), cells, false);
}

void removeLevel(Editor& editor, OpenWorld& world, std::size_t level)
{
    const std::shared_ptr<const WorldScene> scene = world.scene();
    if (const QString obstacle = obstacleToEditing(scene->layout().at(level)); !obstacle.isEmpty()) {
        editor.showStatus(obstacle);
        return;
    }
    if (level == scene->current()) {
        const std::vector<std::size_t> others = scene->othersIn(scene->bounds());
        const auto readable =
            std::ranges::find_if(others, [&](std::size_t other) { return scene->errorOf(other).empty(); });
        if (readable == others.end()) {
            editor.showStatus(OpenWorld::tr("A world keeps at least one level."));
        }
        if (readable == others.end() || !world.moveOver(*readable)) {
            return;
        }
    }
    editLayout(editor, OpenWorld::tr("Remove Level from World"),
               [&](WorldLayout& levels) { levels.erase(entryIn(levels, *scene, level)); });
}

void renameLevel(Editor& editor, const WorldLevel& level)
{
    const QString name = QInputDialog::getText(
        &editor.window(), OpenWorld::tr("Rename Level"), OpenWorld::tr("&Name:"), QLineEdit::Normal,
        toQt(identifierOf(level, *editor.document()->map().ldtkFile()->ldtk)));
    if (!name.isEmpty()) {
        tryEditingProject(editor, OpenWorld::tr("Rename Level"), [&](Project& project) {
            renameLdtkLevel(project, level.file, level.iid, name.toStdString());
        });
    }
}

void addMapsToWorld(Editor& editor, OpenWorld& world)
{
    const std::shared_ptr<const WorldScene> scene = world.freshScene();
    const Bounds all = moved(scene->bounds(), scene->zero() * -1);
    Vec2 place{std::round(all.right), std::round(all.top)};
    WorldLayout added;
    for (const QString& name : QFileDialog::getOpenFileNames(
             &editor.window(), OpenWorld::tr("Add Maps to World"), startFolder(editor),
             OpenWorld::tr("Tiled maps (*.tmx *.tmj *.json)"))) {
        const std::filesystem::path file = toPath(name).lexically_normal();
        if (std::ranges::count(scene->layout(), file, &WorldLevel::file) > 0) {
            editor.showStatus(OpenWorld::tr("%1 is in the world already.").arg(toQt(file.filename())));
        } else if (const std::optional<LoadedMap> loaded = loadMap(editor, file)) {
            added.push_back({.file = file, .origin = place, .size = listedSizeOf(loaded->map)});
            place.x += added.back().size.x;
        }
    }
    editLayout(editor, OpenWorld::tr("Add Maps to World"),
               [&](WorldLayout& levels) { levels.insert(levels.end(), added.begin(), added.end()); });
}

void createLevelInWorld(Editor& editor, OpenWorld& world, const Bounds& area)
{
    const Vec2 origin = Vec2{area.left, area.top} - world.scene()->zero();
    if (editor.document()->map().ldtkFile() != nullptr) {
        createLdtkLevel(editor, boundsBetween(origin, origin + Vec2{area.width(), area.height()}));
        return;
    }
    Map map = levelLikeCurrent(editor);
    if (map.grid.orientation == Orientation::Orthogonal) {
        map.grid.width = std::max(1, static_cast<int>(std::lround(area.width() / map.grid.tileWidth)));
        map.grid.height = std::max(1, static_cast<int>(std::lround(area.height() / map.grid.tileHeight)));
    }
    if (const SizeVerdict verdict = judgeSize(map.grid, static_cast<int>(map.allLayers().size()));
        !verdict.isAllowed) {
        editor.showStatus(verdict.text);
        return;
    }
    const std::filesystem::path file =
        askForNewFile(editor, OpenWorld::tr("New Level"), {OpenWorld::tr("Tiled maps (*.tmx *.tmj)")});
    if (!file.empty() && tryCreating(editor, file, [&] { return serializeMap(map, file).bytes; })) {
        editLayout(editor, OpenWorld::tr("Add Level to World"), [&](WorldLayout& levels) {
            levels.push_back({.file = file, .origin = origin, .size = listedSizeOf(map)});
        });
    }
}

void createWorld(Editor& editor, OpenWorld& world)
{
    const Document& document = *editor.document();
    if (document.filePath().empty()) {
        editor.showError(OpenWorld::tr("A world lists the files of its maps."),
                         OpenWorld::tr("Save this map first."));
        return;
    }
    std::filesystem::path file =
        askForNewFile(editor, OpenWorld::tr("New World"), {OpenWorld::tr("Tiled worlds (*.world)")},
                      toQt(document.filePath().parent_path().filename()) + ".world");
    if (!file.empty() && !isWorldFile(file)) {
        file += ".world";
    }
    const ProjectFile content{
        .path = file, .levels = {{.file = document.filePath(), .size = listedSizeOf(document.map())}}};
    if (!file.empty() && !diskFiles().exists(file) &&
        tryCreating(editor, file, [&] { return serializeWorld(content, file); })) {
        world.open(file);
    }
}

} // namespace tileweld
