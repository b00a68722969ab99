#include "files/Samples.h"

#include "QtTypes.h"
#include "files/Opening.h"
#include "window/ActionRegistry.h"
#include "window/Editor.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace tileweld {

namespace {

/// A saved copy of a sample goes on referring to its pictures, so they need a lasting place.
std::filesystem::path unpackSamples()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/samples");
    folder.mkpath(".");
    for (const QFileInfo& sample : QDir(":/samples").entryInfoList(QDir::Files)) {
        QFile packed(sample.filePath());
        QFile present(folder.filePath(sample.fileName()));
        const QByteArray bytes = packed.open(QIODevice::ReadOnly) ? packed.readAll() : QByteArray();
        // A failure shows when the sample is read.
        if (QSaveFile copy(present.fileName());
            (!present.open(QIODevice::ReadOnly) || present.readAll() != bytes) &&
            copy.open(QIODevice::WriteOnly)) {
            copy.write(bytes);
            copy.commit();
        }
    }
    return toPath(folder.absolutePath());
}

} // namespace

std::vector<Sample> bundledSamples()
{
    return {{"platformer", Editor::tr("Platformer"), Editor::tr("Slopes, one-way platforms and water")},
            {"dungeon", Editor::tr("Dungeon"), Editor::tr("Terrain walls, round pillars and traps")},
            {"isometric", Editor::tr("Isometric"), Editor::tr("Tall tiles that collide at their feet")}};
}

Document* openSample(Editor& editor, const QString& name)
{
    const std::filesystem::path file = unpackSamples() / toPath(name + ".tmx");
    std::optional<LoadedMap> loaded = loadMap(editor, file);
    if (!loaded) {
        return nullptr;
    }
    // Embedded, a tileset's edits are saved with the user's copy.
    for (MapTileset& entry : loaded->map.tilesets) {
        entry.tileset.edit().path.clear();
    }
    auto document = std::make_unique<Document>(std::move(loaded->map));
    document->setFileState({.name = name});
    return &editor.addDocument(std::move(document));
}

void installSamples(Editor& editor)
{
    for (const Sample& sample : bundledSamples()) {
        editor.actions().add({.id = "file.sample." + sample.name,
                              .text = sample.title,
                              .menu = Menu::File,
                              .section = 10,
                              .submenu = Editor::tr("Open Sa&mple"),
                              .needs = Needs::Nothing},
                             [&editor, name = sample.name] { openSample(editor, name); });
    }
}

} // namespace tileweld
