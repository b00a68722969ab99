#include "editor/features/files/Recovery.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include "tileweld/formats/WorkingCopy.h"
#include "tileweld/formats/files/Replacing.h"

#include "editor/features/files/Saving.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/project/ThreeWay.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/ldtk/Levels.h"
#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QMainWindow>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace tileweld {

namespace {

constexpr const char* recoveryManifest = "/manifest.json";

QDir recoveryRoot()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

/// As text, since a JSON number cannot hold 64 bits.
QJsonArray versionToJson(const FileVersion& version)
{
    return {QString::number(static_cast<qlonglong>(version.time.time_since_epoch().count())),
            QString::number(static_cast<qulonglong>(version.size)), version.exists};
}

FileVersion versionFromJson(const QJsonArray& json)
{
    using Time = std::filesystem::file_time_type;
    return {Time(Time::duration(json[0].toString().toLongLong())), json[1].toString().toULongLong(),
            json[2].toBool()};
}

struct Leftover {
    QString folder;
    QJsonObject manifest;
    std::unique_ptr<QLockFile> lock;
};

std::vector<Leftover> claimLeftovers()
{
    std::vector<Leftover> leftovers;
    for (const QFileInfo& folder :
         recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockFileOf(folder.filePath()));
        lock->setStaleLockTime(0);
        if (QFile manifest(folder.filePath() + recoveryManifest);
            lock->tryLock(0) && manifest.open(QIODevice::ReadOnly)) {
            leftovers.push_back(
                {folder.filePath(), QJsonDocument::fromJson(manifest.readAll()).object(), std::move(lock)});
        }
    }
    return leftovers;
}

/// Another recovered map may have changed the tileset too. If the two clash, this map embeds its own.
void shareRecoveredTileset(OpenProject& project, Shared<Tileset>& copy, bool isFileUnchanged,
                           FileState& state)
{
    const std::filesystem::path file = copy->path;
    Project next = project.current();
    if (!next.tilesets.contains(file) || next.tilesets.at(file) == copy) {
        return;
    }
    if (isFileUnchanged && project.onDisk().tilesets.contains(file)) {
        ThreeWayMerge merge;
        setTileset(next, merge.merged(*project.onDisk().tilesets.at(file), *next.tilesets.at(file), *copy));
        if (merge.conflicts.empty()) {
            project.show(std::move(next));
            return;
        }
    }
    copy.edit().path.clear();
    state.warnings.push_back(
        {file, "",
         Editor::tr(
             "this map's unsaved changes to it clash with others, so the map now embeds a copy with its own")
             .toStdString()});
}

/// Each tab has left a copy of the whole project, of which the newest comes first.
bool recoverLdtk(Editor& editor, const QJsonObject& manifest, const MemoryFiles& files)
{
    OpenProject& project = editor.project();
    const std::filesystem::path file = toPath(manifest["file"].toString());
    const bool isLoaded = project.current().projectFiles.contains(file);
    const std::vector<MapId> levels = levelsOf(project.current(), file);
    if (!isLoaded || project.unsavedSharedFilesOf(levels.front()).empty()) {
        const std::optional<LoadedLdtk> recovered = loadLdtk(editor, file, files);
        if (!recovered || recovered->levels.empty()) {
            return false;
        }
        const std::optional<LoadedLdtk> saved =
            diskFiles().exists(file) ? loadLdtk(editor, file) : std::nullopt;
        Project next = project.takeLdtk(*recovered, saved ? &*saved : nullptr);
        if (const ProjectFile* settings = recovered->levels.front().map.settingsFile()) {
            setProjectFile(next, *settings);
        }
        project.show(std::move(next));
        // A file that was saved after the crash must count as changed outside.
        const QJsonObject versions = manifest["stamps"].toObject();
        for (auto entry = versions.begin(); entry != versions.end(); ++entry) {
            const std::filesystem::path path = toPath(entry.key());
            if (const FileVersion version = versionFromJson(entry->toArray());
                files.contents.contains(path) && version != FileVersion::of(path)) {
                project.forgetContentOf(path, version);
            }
        }
    }
    const std::optional<MapId> level = project.findMap(file, manifest["level"].toString().toStdString());
    emit editor.documentRecovered(&editor.showMap(level.value_or(levelsOf(project.current(), file).front())));
    return true;
}

bool recover(Editor& editor, const QString& folder, const QJsonObject& manifest)
{
    MemoryFiles files(&diskFiles());
    const QJsonObject substitutes = manifest["substitutes"].toObject();
    std::vector<Shared<ProjectFile>> worlds; // A map's reader does not look for its world.
    try {
        for (auto entry = substitutes.begin(); entry != substitutes.end(); ++entry) {
            files.contents[toPath(entry.key())] =
                diskFiles().read(toPath(folder) / toPath(entry->toString()).filename());
            if (isWorldFile(toPath(entry.key()))) {
                worlds.emplace_back(readProjectFile(toPath(entry.key()), files));
            }
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("%1 could not be recovered.").arg(manifest["name"].toString()),
                         toQt(error));
        return false;
    }
    if (manifest["isLdtk"].toBool()) {
        return recoverLdtk(editor, manifest, files);
    }
    const std::filesystem::path file = toPath(manifest["file"].toString());
    std::optional<LoadedMap> loaded = loadMap(editor, file, files);
    if (!loaded) {
        return false;
    }
    loaded->map.path = toPath(manifest["readFrom"].toString());
    std::ranges::move(worlds, std::back_inserter(loaded->map.projectFiles));

    // A level that was imported from LDtk is a Tiled map without a file.
    const bool wasImported =
        !manifest["level"].toString().isEmpty() || isLdtkName(toPath(manifest["source"].toString()));
    FileState state = fileStateOf(*loaded, wasImported ? "" : toPath(manifest["source"].toString()));
    state.path = toPath(manifest["path"].toString());
    state.name = manifest["name"].toString();
    state.versions.erase(file);
    // A file that was saved after the crash must count as changed outside.
    FileVersions outdated;
    const QJsonObject versions = manifest["stamps"].toObject();
    for (auto entry = versions.begin(); entry != versions.end(); ++entry) {
        const std::filesystem::path path = toPath(entry.key());
        const FileVersion version = versionFromJson(entry->toArray());
        if (path == state.source) {
            state.versions[path] = version;
        } else if (files.contents.contains(path) && version != FileVersion::of(path)) {
            outdated[path] = version;
        }
    }

    OpenProject& project = editor.project();
    for (MapTileset& entry : loaded->map.tilesets) {
        if (files.contents.contains(entry.tileset->path)) {
            shareRecoveredTileset(project, entry.tileset, !outdated.contains(entry.tileset->path), state);
        }
    }
    std::erase_if(outdated,
                  [&](const auto& entry) { return project.sharedVersions().contains(entry.first); });
    const MapId id = project.add(std::move(loaded->map), std::move(state), false);
    for (const auto& [path, version] : outdated) {
        project.forgetContentOf(path, version);
    }
    emit editor.documentRecovered(&editor.showMap(id));
    return true;
}

} // namespace

QString newRecoveryFolder()
{
    const QDir root = recoveryRoot();
    root.mkpath(".");
    return root.filePath(QUuid::createUuid().toString(QUuid::Id128));
}

QString lockFileOf(const QString& recoveryFolder)
{
    return recoveryFolder + ".lock";
}

void writeRecovery(const QString& folder, const Map& map, const FileState& state, const Project& current,
                   const Project& onDisk, const QString& name)
{
    QDir().mkpath(folder);
    const WorkingCopy copy = state.ldtkSources ? workingCopyOfLdtk(map, current, onDisk, *state.ldtkSources)
                                               : workingCopyOf(map, onDisk, nullptr);
    QJsonObject substitutes;
    for (const auto& [place, bytes] : copy.files.contents) {
        // Named after its place, so that a copy that was cut short cannot mix two files up.
        const QString content =
            folder +
            (place == copy.file ? "/map" : "/part-" + QString::number(std::filesystem::hash_value(place)));
        writeFileAtomically(toPath(content), bytes);
        substitutes[toQt(place)] = content;
    }
    QJsonObject versions;
    for (const auto& [file, version] : state.versions) {
        versions[toQt(file)] = versionToJson(version);
    }
    const QJsonObject manifest{{"name", name},
                               {"time", QDateTime::currentDateTime().toString(Qt::ISODate)},
                               {"file", toQt(copy.file)},
                               {"substitutes", substitutes},
                               {"readFrom", toQt(map.path)},
                               {"path", toQt(state.path)},
                               {"source", toQt(state.source)},
                               {"level", toQt(state.level)},
                               {"isLdtk", state.ldtkSources != nullptr},
                               {"stamps", versions}};
    writeFileAtomically(toPath(folder + recoveryManifest), QJsonDocument(manifest).toJson().toStdString());
}

void offerRecovery(Editor& editor)
{
    mendInterruptedSave(editor);
    const std::vector<Leftover> leftovers = claimLeftovers();
    if (leftovers.empty()) {
        return;
    }
    QStringList names;
    for (const Leftover& leftover : leftovers) {
        const auto time = QDateTime::fromString(leftover.manifest["time"].toString(), Qt::ISODate);
        names.append(
            Editor::tr("%1, as of %2")
                .arg(leftover.manifest["name"].toString(), QLocale().toString(time, QLocale::ShortFormat)));
    }
    QMessageBox box(&editor.window());
    setMessage(box, QMessageBox::Question, Editor::tr("Tileweld ended with unsaved changes. Recover them?"),
               names.join('\n'));
    QPushButton* recovers = box.addButton(Editor::tr("&Recover"), QMessageBox::AcceptRole);
    const QPushButton* discards = box.addButton(QMessageBox::Discard);
    box.setEscapeButton(box.addButton(Editor::tr("&Later"), QMessageBox::RejectRole));
    box.setDefaultButton(recovers);
    box.exec();

    for (const Leftover& leftover : leftovers) {
        // By the time that a recovered document has been added, it has a new copy of its own.
        if (box.clickedButton() == discards ||
            (box.clickedButton() == recovers && recover(editor, leftover.folder, leftover.manifest))) {
            QDir(leftover.folder).removeRecursively();
        }
    }
}

} // namespace tileweld
