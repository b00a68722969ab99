#include "editor/features/tilesets/TilesetCommands.h"

#include "editor/features/files/CurrentProject.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/painting/PaintTarget.h"
#include "editor/features/tilesets/ImageFiles.h"
#include "editor/features/tilesets/NewTilesetDialog.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/edit/tilesets/TilesetImport.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/project/FileRole.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QTimer>

namespace tileweld {
namespace {

/// For someone who starts from a tileset and has no map yet.
Map starterMap(int tileWidth, int tileHeight)
{
    Map map;
    map.grid = {.width = 30, .height = 20, .tileWidth = tileWidth, .tileHeight = tileHeight};
    map.layers.push_back(
        {.id = map.nextLayerId++, .name = TilesetCommands::tr("Tile Layer 1").toStdString()});
    return map;
}

void bringTilesetIn(Workbench& workbench, const Tileset& tileset, bool setsTileSize)
{
    if (workbench.document() == nullptr) {
        workbench.addDocument(starterMap(tileset.tileWidth, tileset.tileHeight));
    }
    const int index = static_cast<int>(workbench.document()->map().tilesets.size());
    workbench.document()->edit(TilesetCommands::tr("Add Tileset"), [&](Map& map) {
        map.addTileset(tileset);
        if (setsTileSize) {
            map.grid.tileWidth = tileset.tileWidth;
            map.grid.tileHeight = tileset.tileHeight;
        }
    });
    selectTiles(*workbench.document(), index, {});
    workbench.showDock("tilesets");
}

} // namespace

void selectTiles(Document& document, int tilesetIndex, const std::vector<int>& ids)
{
    document.select([&](Selection& selection) {
        selection.tilesetIndex = tilesetIndex;
        selection.tileIds = ids;
        selection.shapeIndices.clear();
        selection.subject = ids.empty() ? Subject::Tileset : Subject::Tiles;
    });
}

QString titleOfSelectedTiles(const Document& document)
{
    const std::vector<int>& ids = document.selection().tileIds;
    const Tileset& tileset = *document.currentTileset()->tileset;
    const Tile* value = document.map().ldtkFile() != nullptr && tileset.isCollection()
                            ? tileset.findTile(ids.front())
                            : nullptr;
    const QString first = value != nullptr && !value->className.empty()
                              ? toQt(value->className)
                              : TilesetCommands::tr("Tile %1").arg(ids.front());
    return ids.size() == 1 ? first
                           : TilesetCommands::tr("%1 and %2 more")
                                 .arg(first, QLocale().toString(qulonglong{ids.size() - 1}));
}

void editTilesetsInUse(Workbench& workbench, const QString& text, const std::function<void(Map&)>& change)
{
    PaintTarget(workbench).edit(text, workbench.document()->map().tileCount(), change);
}

TilesetCommands::TilesetCommands(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    addActions();
    workbench.addFileHandler([this](const std::filesystem::path& file) { return takeFile(file); });
}

void TilesetCommands::addActions()
{
    const auto add = [this](ActionSpec spec, int section, const std::function<void()>& run) {
        spec.menu = Menu::Tileset;
        spec.section = section;
        m_workbench.actions().add(std::move(spec), run);
    };
    const auto hasTileset = [this] { return m_workbench.document()->currentTileset() != nullptr; };
    const auto hasSeveral = [this] { return m_workbench.document()->map().tilesets.size() > 1; };
    const auto isExternal = [this] {
        const MapTileset* entry = m_workbench.document()->currentTileset();
        return entry != nullptr && !entry->tileset->path.empty() && !entry->tileset->missing;
    };
    const auto isCollection = [this] {
        const MapTileset* entry = m_workbench.document()->currentTileset();
        return entry != nullptr && entry->tileset->isCollection() && !entry->tileset->missing;
    };

    add({.id = "tileset.new", .text = tr("&New Tileset…"), .icon = "add", .needs = Needs::Nothing}, 10,
        [this] { create({}); });
    add({.id = "tileset.add", .text = tr("&Add Existing Tileset…"), .icon = "open"}, 10, [this] {
        const QString file = QFileDialog::getOpenFileName(&m_workbench.window(), tr("Add Existing Tileset"),
                                                          startFolder(m_workbench),
                                                          tr("Tilesets (*.tsx *.tsj *.json);;All files (*)"));
        if (!file.isEmpty()) {
            addExisting(toPath(file));
        }
    });
    add({.id = "tileset.embed", .text = tr("Em&bed Tileset in Map"), .enabledIf = isExternal}, 10, [this] {
        Document& document = *m_workbench.document();
        if (std::ranges::count(tilesetsLeftBehind(document.map()), document.selection().tilesetIndex) > 0) {
            m_workbench.showError(tr("This tileset was remapped without this map."),
                                  tr("First choose Remap Tiles or Keep Tile IDs above the map."));
            return;
        }
        document.edit(tr("Embed Tileset"),
                      [&](Map& map) { editTileset(map, document.selection().tilesetIndex).path.clear(); });
    });
    add({.id = "tileset.remove", .text = tr("&Remove Tileset"), .icon = "delete", .enabledIf = hasTileset},
        10, [this] { remove(); });
    add({.id = "tileset.addImages", .text = tr("Add &Images to Collection…"), .enabledIf = isCollection}, 20,
        [this] { addImagesToCollection(); });
    add({.id = "tileset.removeTiles",
         .text = tr("Remove Selected Tiles from Collection"),
         .enabledIf =
             [this, isCollection] {
                 return isCollection() && !m_workbench.document()->selection().tileIds.empty();
             }},
        20, [this] { removeSelectedTiles(); });
    add({.id = "tileset.previous",
         .text = tr("Previous Tileset"),
         .keys = {Qt::Key_BracketLeft},
         .enabledIf = hasSeveral},
        90, [this] { step(-1); });
    add({.id = "tileset.next",
         .text = tr("Next Tileset"),
         .keys = {Qt::Key_BracketRight},
         .enabledIf = hasSeveral},
        90, [this] { step(1); });
}

bool TilesetCommands::takeFile(const std::filesystem::path& file)
{
    if (file.extension() == ".tsx" || roleOf(file, diskFiles()) == FileRole::Tileset) {
        addExisting(file);
        return true;
    }
    if (!isImageFile(file)) {
        return false;
    }
    // Images dropped together come one by one, and make one collection.
    if (m_droppedImages.isEmpty()) {
        QTimer::singleShot(0, this, [this] { create(std::exchange(m_droppedImages, {})); });
    }
    m_droppedImages << QFileInfo(toQt(file)).absoluteFilePath();
    return true;
}

void TilesetCommands::create(const QStringList& images)
{
    const Map map = m_workbench.document() != nullptr ? m_workbench.document()->map() : starterMap(32, 32);
    NewTilesetDialog dialog(m_workbench.window(), map, toPath(startFolder(m_workbench)), images);
    dialog.offerTilesetsOf(memberOfCurrentProject(m_workbench), m_workbench.project().readOptions());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    if (!dialog.existingFile().empty()) {
        addExisting(dialog.existingFile());
    } else {
        bringTilesetIn(m_workbench, dialog.tileset(), dialog.setsMapTileSize());
    }
}

void TilesetCommands::addExisting(const std::filesystem::path& file)
{
    try {
        const Tileset tileset = readTileset(file, m_workbench.project().readOptions());
        if (Document* document = m_workbench.document()) {
            const std::vector<MapTileset>& entries = document->map().tilesets;
            const auto known = std::ranges::find_if(
                entries, [&](const MapTileset& entry) { return entry.tileset->path == tileset.path; });
            if (known != entries.end()) {
                selectTiles(*document, static_cast<int>(known - entries.begin()), {});
                m_workbench.showStatus(tr("The map already has this tileset."));
                return;
            }
        }
        bringTilesetIn(m_workbench, tileset, false);
    } catch (const Error& error) {
        m_workbench.showError(tr("The tileset could not be added."), toQt(error));
    }
}

void TilesetCommands::remove()
{
    Document& document = *m_workbench.document();
    const int index = document.selection().tilesetIndex;
    std::int64_t uses = 0;
    if (!PaintTarget(m_workbench).run(document.map().tileCount(), [&, map = document.map()] {
            uses = countUses(map, index);
        })) {
        return;
    }
    if (uses > 0) {
        QMessageBox question(&m_workbench.window());
        setMessage(question, QMessageBox::Warning,
                   tr("Remove “%1”?").arg(toQt(document.currentTileset()->tileset->name)),
                   tr("Its tiles on the map will go too: %L1 in all.").arg(uses));
        question.setStandardButtons(QMessageBox::Yes | QMessageBox::Cancel);
        if (question.exec() != QMessageBox::Yes) {
            return;
        }
    }
    selectTiles(document, index, {});
    editTilesetsInUse(m_workbench, tr("Remove Tileset"), [&](Map& map) { removeTileset(map, index); });
    m_workbench.setStamp({});
}

void TilesetCommands::addImagesToCollection()
{
    try {
        const std::vector<Image> images =
            describeImages(chooseImages(m_workbench.window(), toPath(startFolder(m_workbench)), true));
        const int index = m_workbench.document()->selection().tilesetIndex;
        if (!images.empty()) {
            editTilesetsInUse(m_workbench, tr("Add Images"), [&](Map& map) {
                addImages(editTileset(map, index), images);
                makeRoomForTileset(map, index);
            });
        }
    } catch (const Error& error) {
        m_workbench.showError(tr("The images could not be added."), toQt(error));
    }
}

void TilesetCommands::removeSelectedTiles()
{
    const Selection selection = m_workbench.document()->selection();
    editTilesetsInUse(m_workbench, tr("Remove Tiles"),
                      [&](Map& map) { removeTiles(map, selection.tilesetIndex, selection.tileIds); });
    m_workbench.setStamp({});
}

void TilesetCommands::step(int by)
{
    Document& document = *m_workbench.document();
    const int count = static_cast<int>(document.map().tilesets.size());
    selectTiles(document, (document.selection().tilesetIndex + by + count) % count, {});
}

} // namespace tileweld
