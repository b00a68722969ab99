#include "editor/features/files/Recovery.h"

#include "editor/features/files/Opening.h"
#include "editor/features/files/WorkingCopy.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Editor.h"
#include "render/QtTypes.h"
#include "tileweld/formats/AtomicFile.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QMainWindow>
#include <QPushButton>
#include <QStandardPaths>
#include <QUndoStack>
#include <QUuid>

namespace tileweld {

namespace {

const QString recoveryManifest = "/manifest.json";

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

bool recover(Editor& editor, const QJsonObject& manifest)
{
    ReadOptions options;
    const QJsonObject substitutes = manifest["substitutes"].toObject();
    for (auto entry = substitutes.begin(); entry != substitutes.end(); ++entry) {
        options.substitutes[toPath(entry.key())] = toPath(entry->toString());
    }
    const std::filesystem::path file = toPath(manifest["file"].toString());
    std::optional<LoadedMap> loaded = loadMap(editor, file, options);
    if (!loaded) {
        return false;
    }
    loaded->map.path = toPath(manifest["readFrom"].toString());

    FileState state = fileStateOf(*loaded, toPath(manifest["source"].toString()),
                                  manifest["level"].toString().toStdString());
    state.path = toPath(manifest["path"].toString());
    state.name = manifest["name"].toString();
    state.versions.erase(file);
    // A file that was saved after the crash must count as changed outside.
    const QJsonObject versions = manifest["stamps"].toObject();
    for (auto entry = versions.begin(); entry != versions.end(); ++entry) {
        const std::filesystem::path path = toPath(entry.key());
        if (path == state.source || options.substitutes.contains(path)) {
            state.versions[path] = versionFromJson(entry->toArray());
        }
    }
    std::erase_if(state.savedTilesets,
                  [&](const auto& entry) { return options.substitutes.contains(entry.first); });

    auto document = std::make_unique<Document>(std::move(loaded->map));
    document->setFileState(std::move(state));
    document->undoStack().resetClean();
    editor.addDocument(std::move(document));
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

void writeRecovery(const QString& folder, const Map& map, const FileState& state, const QString& name)
{
    QDir().mkpath(folder);
    const WorkingCopy copy = writeWorkingCopy(map, state, toPath(folder), nullptr);
    QJsonObject substitutes;
    for (const auto& [place, content] : copy.options.substitutes) {
        substitutes[toQt(place)] = toQt(content);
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
                               {"stamps", versions}};
    writeFileAtomically(toPath(folder + recoveryManifest), QJsonDocument(manifest).toJson().toStdString());
}

void offerRecovery(Editor& editor)
{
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
            (box.clickedButton() == recovers && recover(editor, leftover.manifest))) {
            QDir(leftover.folder).removeRecursively();
        }
    }
}

} // namespace tileweld
