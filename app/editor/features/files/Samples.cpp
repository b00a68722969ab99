#include "editor/features/files/Samples.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/References.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/formats/files/Replacing.h"

#include <QDir>
#include <QDirIterator>
#include <QSaveFile>
#include <QStandardPaths>

namespace tileweld {

namespace {

/// A recovered copy of a sample refers to its pictures, so they need a lasting place.
QDir samplesFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/samples"};
}

/// Empty if it cannot be read.
QByteArray contentOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void unpackSamples(const QDir& folder, bool keepsChanges)
{
    for (QDirIterator samples(":/samples", QDir::Files, QDirIterator::Subdirectories); samples.hasNext();) {
        const QByteArray bytes = contentOfFile(samples.next());
        const QFileInfo place(folder, QDir(":/samples").relativeFilePath(samples.filePath()));
        folder.mkpath(place.path());
        // A failure shows when the sample is read.
        if (QSaveFile copy(place.filePath());
            (keepsChanges ? !place.exists() : contentOfFile(copy.fileName()) != bytes) &&
            copy.open(QIODevice::WriteOnly)) {
            copy.write(bytes);
            copy.commit();
        }
    }
}

bool isSampleGame(const QString& name)
{
    return QFileInfo(":/samples/" + name).isDir();
}

std::filesystem::path sampleIn(const QDir& folder, const QString& name)
{
    const QString stem = name + '/' + name;
    return toPath(folder.absoluteFilePath(
        !isSampleGame(name) ? name + ".tmx"
                            : stem + (QFile::exists(":/samples/" + stem + ".ldtk") ? ".ldtk" : ".world")));
}

/// A game is many files, so its copy is on disk. It is the user's from then on.
Document* openSampleGame(Editor& editor, const QString& name)
{
    const QDir folder(samplesFolder().path() + "-copy");
    if (!diskFiles().exists(sampleIn(folder, name))) {
        unpackSamples(folder, true);
    }
    openFile(editor, sampleIn(folder, name));
    editor.showDock("project");
    editor.showStatus(
        Editor::tr("Your copy of the game is in %1").arg(QDir::toNativeSeparators(folder.path())));
    return editor.document();
}

/// Under the picture's own name, or a numbered one if another file has that.
QString copyOfPictureIn(const QDir& folder, const QFileInfo& picture, const QByteArray& bytes)
{
    QString copy = folder.filePath(picture.fileName());
    for (int number = 2; QFileInfo::exists(copy); ++number) {
        if (contentOfFile(copy) == bytes) {
            return copy;
        }
        copy = folder.filePath(picture.baseName() + '-' + QString::number(number) + '.' + picture.suffix());
    }
    writeFileAtomically(toPath(copy), bytes.toStdString());
    return copy;
}

} // namespace

std::vector<Sample> bundledSamples()
{
    return {{"platformer", Editor::tr("Platformer"), Editor::tr("Slopes, one-way platforms and water")},
            {"dungeon", Editor::tr("Dungeon"), Editor::tr("Terrain walls, round pillars and traps")},
            {"isometric", Editor::tr("Isometric"), Editor::tr("Tall tiles that collide at their feet")},
            {"hollow-hill", Editor::tr("Hollow Hill"), Editor::tr("A game of six levels, linked by doors")},
            {"moss-caves", Editor::tr("Moss Caves"), Editor::tr("An LDtk project, painted by rules")}};
}

std::filesystem::path sampleFile(const QString& name)
{
    unpackSamples(samplesFolder(), false);
    return sampleIn(samplesFolder(), name);
}

Document* openSample(Editor& editor, const QString& name)
{
    if (isSampleGame(name)) {
        return openSampleGame(editor, name);
    }
    std::optional<LoadedMap> loaded = loadMap(editor, sampleFile(name));
    if (!loaded) {
        return nullptr;
    }
    // Embedded, a tileset's edits are saved with the user's copy.
    for (MapTileset& entry : loaded->map.tilesets) {
        entry.tileset.edit().path.clear();
    }
    return &editor.addDocument(std::move(loaded->map), {.name = name});
}

QStringList adoptSamplePictures(Document& document, const std::filesystem::path& folder)
{
    const Map before = document.map();
    Map after = before;
    QStringList names;
    for (const Image* image : imagesOf(before)) {
        if (isSameFile(image->path.parent_path(), toPath(samplesFolder().path()))) {
            const QFileInfo picture(toQt(image->path));
            if (const QByteArray bytes = contentOfFile(picture.filePath()); !bytes.isEmpty()) {
                const std::filesystem::path copy = toPath(copyOfPictureIn(toQt(folder), picture, bytes));
                redirect(after, image->path, copy);
                names.append(toQt(copy.filename()));
            }
        }
    }
    if (!names.isEmpty()) {
        document.edit(Editor::tr("Copy Sample Pictures"), [&](Map& map) { map = after; });
    }
    return names;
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
