#include "editor/features/files/Opening.h"
#include "editor/features/files/References.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Editor.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>
#include <QUndoStack>

namespace tileweld {

namespace {

std::optional<Tileset> tryReadingTileset(const std::filesystem::path& file)
{
    try {
        return readTileset(file);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Learns what the files hold of the tilesets that have joined the map since it was read.
void noteNewTilesets(Document& document)
{
    for (const MapTileset& entry : document.map().tilesets) {
        const std::filesystem::path& file = entry.tileset->path;
        if (!file.empty() && !document.fileState().versions.contains(file)) {
            FileState state = document.fileState();
            state.versions[file] = FileVersion::of(file);
            if (std::optional<Tileset> onDisk = tryReadingTileset(file)) {
                state.savedTilesets.insert_or_assign(file, std::move(*onDisk));
            }
            document.setFileState(std::move(state));
        }
    }
}

/// Takes over a tileset from its file, unless it has edits here or cannot be read.
bool followTilesetFile(Document& document, const std::filesystem::path& file, FileState& state)
{
    const auto saved = state.savedTilesets.find(file);
    if (saved == state.savedTilesets.end() ||
        std::ranges::any_of(document.map().tilesets, [&](const MapTileset& entry) {
            return entry.tileset->path == file && entry.tileset != saved->second;
        })) {
        return false;
    }
    std::optional<Tileset> onDisk = tryReadingTileset(file);
    if (onDisk) {
        const Shared<Tileset> before = std::exchange(saved->second, std::move(*onDisk));
        document.followTileset(before, saved->second);
    }
    return onDisk.has_value();
}

/// Watches the files and pictures of every open map.
class OutsideChanges : public QObject {
    Q_DECLARE_TR_FUNCTIONS(OutsideChanges)

public:
    explicit OutsideChanges(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        // Gives a program that writes in several steps the time to finish.
        constexpr int quietMs = 250;
        m_pause.setSingleShot(true);
        m_pause.setInterval(quietMs);
        connect(&m_pause, &QTimer::timeout, this, &OutsideChanges::check);
        connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_pause.start(); });
        connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &OutsideChanges::checkSoon);
        connect(&editor, &Editor::documentAdded, this, &OutsideChanges::watch);
        connect(&editor, &Editor::documentAdded, this, &OutsideChanges::checkSoon);
        connect(&editor, &Editor::documentRemoved, this, &OutsideChanges::checkSoon);
        connect(&editor, &Editor::documentSaved, this, &OutsideChanges::checkSoon);
        connect(&editor, &Editor::mapChanged, this, [this](const Map& previous) {
            Document& document = *m_editor.document();
            noteNewTilesets(document);
            if (referToOtherFiles(previous, document.map())) {
                checkSoon();
            }
        });
        const ActionSpec spec{.id = "view.reloadImages",
                              .text = tr("Reload I&mages"),
                              .menu = Menu::View,
                              .section = 20,
                              .keys = {Qt::CTRL | Qt::Key_T}};
        editor.actions().add(spec, [&editor] {
            editor.images().clear();
            emit editor.imagesChanged();
        });
    }

private:
    void checkSoon()
    {
        if (!m_pause.isActive()) {
            m_pause.start();
        }
    }

    void check()
    {
        if (isWindowBusy() || (m_editor.document() != nullptr && m_editor.document()->isInGesture())) {
            m_pause.start();
            return;
        }
        // First, so that nothing written from here on goes unnoticed.
        watch();
        checkImages();
        for (const auto& document : m_editor.documents()) {
            checkFiles(*document);
        }
    }

    void watch()
    {
        QSet<QString> wanted;
        // The folder tells when a file appears, or is replaced by another.
        const auto want = [&](const std::filesystem::path& file) {
            wanted << toQt(file) << toQt(file.parent_path());
        };
        for (const auto& document : m_editor.documents()) {
            for (const auto& [file, version] : document->fileState().versions) {
                want(file);
            }
            for (const Image* image : imagesOf(document->map())) {
                if (!image->path.empty()) {
                    want(image->path);
                    if (!m_imageVersions.contains(image->path)) {
                        m_imageVersions[image->path] = FileVersion::of(image->path);
                    }
                }
            }
        }
        for (const QString& watched : m_watcher.files() + m_watcher.directories()) {
            if (!wanted.remove(watched)) {
                m_watcher.removePath(watched);
            }
        }
        wanted.removeIf([](const QString& path) { return !FileVersion::of(toPath(path)).exists; });
        if (!wanted.isEmpty()) {
            m_watcher.addPaths(wanted.values());
        }
    }

    void checkImages()
    {
        bool hasChanged = false;
        for (auto& [file, version] : m_imageVersions) {
            if (const FileVersion now = FileVersion::of(file); std::exchange(version, now) != now) {
                m_editor.images().forget(file);
                hasChanged = true;
            }
        }
        if (hasChanged) {
            emit m_editor.imagesChanged();
        }
    }

    void checkFiles(Document& document)
    {
        FileState state = document.fileState();
        bool isMapAffected = false;
        bool isNews = false;
        for (auto& [file, version] : state.versions) {
            const FileVersion now = FileVersion::of(file);
            if (now == version) {
                continue;
            }
            if (!now.exists) {
                // What is open here may be the only copy left.
                m_editor.showStatus(tr("%1 is no longer on disk.").arg(toQt(file.filename())));
                state.savedTilesets.erase(file);
                document.undoStack().resetClean();
                version = now;
            } else if (followTilesetFile(document, file, state)) {
                version = now;
            } else {
                isMapAffected = true;
                isNews = std::exchange(m_noticedVersions[{&document, file}], now) != now || isNews;
            }
        }
        if (state.versions != document.fileState().versions || state.isChangedOutside != isMapAffected) {
            state.isChangedOutside = isMapAffected;
            document.setFileState(state);
        }
        if (isNews && !document.isModified() && !state.source.empty() && reload(m_editor, document)) {
            m_editor.showStatus(tr("Reloaded %1, which changed on disk.").arg(document.displayName()));
        }
    }

    Editor& m_editor;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    std::map<std::filesystem::path, FileVersion> m_imageVersions;
    /// A version that cannot be read is reported only once.
    std::map<std::pair<const Document*, std::filesystem::path>, FileVersion> m_noticedVersions;
};

} // namespace

void installOutsideChanges(Editor& editor)
{
    new OutsideChanges(editor);
}

} // namespace tileweld
