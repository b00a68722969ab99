#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/References.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/formats/LdtkFile.h"

#include <QCoreApplication>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

namespace tileweld {

namespace {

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
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            if (referToOtherFiles(*changes.before(), *changes.after())) {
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
        const std::set<std::filesystem::path> clashing = followSharedFiles();
        for (const auto& document : m_editor.documents()) {
            checkFiles(*document, clashing);
        }
    }

    void watch()
    {
        QSet<QString> wanted;
        // The folder tells when a file appears, or is replaced by another.
        const auto want = [&](const std::filesystem::path& file) {
            wanted << toQt(file) << toQt(file.parent_path());
        };
        for (const auto& [file, version] : m_editor.project().sharedVersions()) {
            want(file);
        }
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

    /// Those that are still there. Of one that is gone, what is open here may be the only copy left.
    std::set<std::filesystem::path> changedFiles(const FileVersions& known)
    {
        std::set<std::filesystem::path> changed;
        for (const auto& [file, version] : FileVersions(known)) {
            if (const FileVersion now = FileVersion::of(file); now != version && now.exists) {
                changed.insert(file);
            } else if (now != version) {
                m_editor.showStatus(tr("%1 is no longer on disk.").arg(toQt(file.filename())));
                m_editor.project().forgetContentOf(file, now);
            }
        }
        return changed;
    }

    /// Returns those that could not be taken over.
    std::set<std::filesystem::path> followSharedFiles()
    {
        std::set<std::filesystem::path> changed = changedFiles(m_editor.project().sharedVersions());
        std::erase_if(changed, [this](const auto& file) { return m_editor.project().takeFromDisk(file); });
        return changed;
    }

    void checkFiles(Document& document, const std::set<std::filesystem::path>& clashing)
    {
        const OpenProject& project = m_editor.project();
        const std::set<std::filesystem::path> own = changedFiles(document.fileState().versions);
        std::vector<std::filesystem::path> changed(own.begin(), own.end());
        const std::set<std::filesystem::path> shared = project.sharedFilesOf(document.id());
        const auto& ldtkFiles = document.fileState().ldtkSources;
        std::ranges::copy_if(clashing, std::back_inserter(changed), [&](const std::filesystem::path& file) {
            // Another tab of an LDtk project may have just reloaded it.
            return (shared.contains(file) ||
                    (ldtkFiles && isFileOfLdtk(file, document.map().path, *ldtkFiles))) &&
                   project.sharedVersions().at(file) != FileVersion::of(file);
        });
        bool isNews = false;
        for (const std::filesystem::path& file : changed) {
            const FileVersion now = FileVersion::of(file);
            isNews = std::exchange(m_noticedVersions[{document.id(), file}], now) != now || isNews;
        }
        if (FileState state = document.fileState(); std::exchange(state.changedOutside, changed) != changed) {
            document.setFileState(std::move(state));
        }
        const bool losesNothing = own.empty() ? !document.isModified() : !project.isUnsaved(document.id());
        if (isNews && losesNothing && !document.fileState().source.empty() &&
            reload(m_editor, document, ReloadScope::OwnMap)) {
            m_editor.showStatus(tr("Reloaded %1, which changed on disk.").arg(document.displayName()));
        }
    }

    Editor& m_editor;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    FileVersions m_imageVersions;
    /// A version that cannot be read is reported only once.
    std::map<std::pair<MapId, std::filesystem::path>, FileVersion> m_noticedVersions;
};

} // namespace

void installOutsideChanges(Editor& editor)
{
    new OutsideChanges(editor);
}

} // namespace tileweld
