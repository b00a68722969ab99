#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/Opening.h"
#include "editor/features/maps/NewMap.h"
#include "editor/features/project/Moving.h"
#include "editor/features/project/ProjectPanel.h"
#include "editor/features/project/ProjectSearches.h"
#include "editor/session/Document.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/SearchList.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QDir>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <ranges>

namespace tileweld {
namespace {

/// Shows its first level, or has the user make one.
void openProject(Editor& editor, const std::filesystem::path& path)
{
    const bool isFolder = !isProjectFile(path);
    const std::filesystem::path before = editor.project().opened();
    editor.project().setOpened(path.filename() == settingsFileName ? path.parent_path() : path);
    const std::filesystem::path member = isFolder ? path / settingsFileName : path;
    const std::optional<ProjectListing> listing = listProjectOf(editor, member);
    if (!listing) {
        editor.project().setOpened(before);
        return;
    }
    std::vector<ProjectEntry> levels = listing->entries;
    std::erase_if(levels, std::not_fn(&ProjectEntry::isLevel));
    // A folder may be a part of a larger project.
    std::ranges::stable_partition(
        levels, [&](const ProjectEntry& level) { return isInFolder(level.file, member.parent_path()); });
    if (levels.empty()) {
        createMap(editor, member);
    }
    constexpr int mostTried = 3;
    for (const ProjectEntry& level : levels | std::views::take(mostTried)) {
        if (openLevel(editor, level.file, level.level) != nullptr) {
            break;
        }
    }
    if (editor.document() != nullptr) {
        editor.showDock("project");
    }
}

/// One level, with a layer of walls and one for entities.
std::string starterLdtkProject(const std::filesystem::path& file)
{
    MemoryFiles files;
    files.contents[file] = newLdtkProject();
    const LoadedLdtk empty = readLdtk(file, {.usesProject = false, .files = &files});
    ProjectFile project = *empty.project;
    LayerDefinition walls{.uid = nextUidOf(project), .name = "Walls"};
    walls.values.push_back(newValueOf(walls));
    walls.values.back().name = "wall";
    project.ldtk->layers = {
        walls,
        LayerDefinition{.uid = walls.uid + 1, .name = "Entities", .kind = LayerDefinition::Kind::Entities}};
    const Map level = newLdtkLevel({.projectFiles = {project}}, {0, 0, 640, 368}).first;
    return serializeLdtk({*level.ldtkFile(), {level}}, *empty.sources, file).front().bytes;
}

void createProject(Editor& editor)
{
    std::filesystem::path file =
        askForNewFile(editor, Editor::tr("New Project"),
                      {Editor::tr("Tiled project (*.tiled-project)"), Editor::tr("LDtk project (*.ldtk)")});
    if (isLdtkName(file)) {
        if (tryCreating(editor, file, [&] { return starterLdtkProject(file); })) {
            openFile(editor, file);
        }
        return;
    }
    if (!file.empty() && file.extension() != ".tiled-project") {
        file += ".tiled-project";
    }
    // With two, none of the folder's maps could tell which is its own.
    if (const QStringList others = QDir(toQt(file.parent_path())).entryList({"*.tiled-project"}, QDir::Files);
        !file.empty() && !others.isEmpty() && !diskFiles().exists(file)) {
        editor.showError(Editor::tr("That folder has a project already: %1").arg(others.front()),
                         Editor::tr("Open that one, or choose another folder."));
        return;
    }
    if (!file.empty() && (diskFiles().exists(file) ||
                          tryCreating(editor, file, [&] { return serializeProjectFile({.path = file}); }))) {
        openProject(editor, file);
    }
}

void openByName(Editor& editor)
{
    const std::optional<ProjectListing> listing = listCurrentProject(editor);
    if (!listing) {
        return;
    }
    QDialog dialog(&editor.window());
    dialog.setWindowTitle(Editor::tr("Open by Name"));
    auto* list = new SearchList(*new QLineEdit, Editor::tr("Search levels, worlds, tilesets and templates"));
    list->setAccessibleName(Editor::tr("Files"));
    list->setColumnCount(2);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const ProjectEntry& entry : listing->entries) {
        auto* row = new QTreeWidgetItem(
            list, {toQt(entry.name()), toQt(entry.file.lexically_proximate(listing->place.folder))});
        row->setIcon(0, themedIcon(iconNameOf(entry.role)));
        row->setForeground(1, list->palette().placeholderText());
    }
    list->narrow();
    if (list->chooseIn(dialog)) {
        openEntry(editor, listing->entries.at(list->currentIndex().row()));
    }
}

void showMenuOfEntry(Editor& editor, FindingsPanel& results, const std::optional<ProjectEntry>& entry,
                     QPoint place)
{
    QMenu menu(&editor.window());
    std::map<const QAction*, std::function<void()>> commands;
    if (entry) {
        const bool isPart = entry->role == FileRole::Tileset || entry->role == FileRole::Template;
        commands[menu.addAction(isPart ? Editor::tr("&Use in This Level") : Editor::tr("&Open"))] = [&] {
            openEntry(editor, *entry);
        };
        if (isPart) {
            commands[menu.addAction(themedIcon("search"), Editor::tr("&Find Uses"))] = [&] {
                findUsesOfFile(results, *entry);
            };
        }
        if (entry->role != FileRole::LdtkProject) {
            commands[menu.addAction(themedIcon("rename"), Editor::tr("&Rename or Move…"))] = [&] {
                moveProjectFile(editor, entry->file);
            };
        }
        menu.addSeparator();
    }
    menu.addActions({editor.actions().find("file.new"), editor.actions().find("find.problems")});
    if (const auto chosen = commands.find(menu.exec(place)); chosen != commands.end()) {
        chosen->second();
    }
}

} // namespace

void installProjects(Editor& editor)
{
    auto* panel = new ProjectPanel(editor);
    editor.addDock({.id = "project", .title = ProjectPanel::tr("Project"), .place = DockPlace::LeftBottom},
                   panel);
    FindingsPanel& results = addProjectSearches(editor);
    panel->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(panel, &QWidget::customContextMenuRequested, &editor,
                     [&editor, &results, panel](QPoint place) {
                         showMenuOfEntry(editor, results, panel->entryOf(panel->itemAt(place)),
                                         panel->viewport()->mapToGlobal(place));
                     });
    editor.addFileHandler([&editor](const std::filesystem::path& path) {
        std::error_code ignored;
        const bool isProject = is_directory(path, ignored) || (isProjectFile(path) && exists(path, ignored));
        if (isProject) {
            openProject(editor, path.has_filename() ? path : path.parent_path());
        }
        return isProject;
    });

    ActionRegistry& actions = editor.actions();
    actions.add({.id = "file.newProject",
                 .text = Editor::tr("New &Project…"),
                 .menu = Menu::File,
                 .section = 15,
                 .needs = Needs::Nothing},
                [&editor] { createProject(editor); });
    actions.add({.id = "file.openFolder",
                 .text = Editor::tr("Open &Folder…"),
                 .menu = Menu::File,
                 .section = 15,
                 .icon = "folder",
                 .needs = Needs::Nothing},
                [&editor] {
                    if (const QString folder = QFileDialog::getExistingDirectory(
                            &editor.window(), Editor::tr("Open Folder"), startFolder(editor));
                        !folder.isEmpty()) {
                        openFile(editor, toPath(folder));
                    }
                });
    actions.add({.id = "file.openByName",
                 .text = Editor::tr("Open &by Name…"),
                 .menu = Menu::File,
                 .section = 15,
                 .keys = {Qt::CTRL | Qt::Key_P},
                 .icon = "search",
                 .enabledIf = [&editor] { return !memberOfCurrentProject(editor).empty(); }},
                [&editor] { openByName(editor); });
    actions.add({.id = "file.move",
                 .text = Editor::tr("Rename or Move…"),
                 .menu = Menu::File,
                 .section = 20,
                 .enabledIf =
                     [&editor] {
                         return !editor.document()->filePath().empty() &&
                                editor.document()->map().ldtkFile() == nullptr;
                     }},
                [&editor] { moveProjectFile(editor, std::filesystem::path(editor.document()->filePath())); });
}

} // namespace tileweld
