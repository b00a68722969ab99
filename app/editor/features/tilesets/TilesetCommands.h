#pragma once

#include <QCoreApplication>
#include <QObject>

#include <filesystem>
#include <functional>
#include <vector>

namespace tileweld {

class Document;
class Workbench;
struct Map;

/// Makes a tileset current, with those tiles selected.
void selectTiles(Document& document, int tilesetIndex, const std::vector<int>& ids);

/// Such as "Tile 4 and 2 more", or an LDtk value's name. At least one tile is selected.
QString titleOfSelectedTiles(const Document& document);

/// One undo step that may renumber every cell, so on a large map it runs behind a progress dialog.
void editTilesetsInUse(Workbench& workbench, const QString& text, const std::function<void(Map&)>& change);

/// The Tileset menu, and what happens to images and tilesets that are opened or dropped on the window.
class TilesetCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TilesetCommands)

public:
    explicit TilesetCommands(Workbench& workbench);

private:
    void addActions();
    bool takeFile(const std::filesystem::path& file);

    void create(const QStringList& images);
    void addExisting(const std::filesystem::path& file);
    void remove();
    void addImagesToCollection();
    void removeSelectedTiles();
    void step(int by);

    Workbench& m_workbench;
    QStringList m_droppedImages;
};

} // namespace tileweld
