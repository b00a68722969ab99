#include "editor/features/Editor.h"
#include "editor/features/files/Recovery.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"

#include <QDir>
#include <QElapsedTimer>
#include <QLockFile>
#include <QMainWindow>
#include <QThreadPool>
#include <QTimer>

namespace tileweld {

namespace {

constexpr int leastAutosaveIntervalMs = 2000;
/// A huge map is copied less often, so that at most this share of the time goes on it.
constexpr int autosaveDutyDivisor = 20;

/// Keeps a recovery copy of one document for as long as it is modified.
class Autosaver : public QObject {
public:
    Autosaver(Editor& editor, Document& document) : QObject(&editor), m_editor(editor), m_document(document)
    {
        m_worker.setMaxThreadCount(1);
        m_timer.setSingleShot(true);
        connect(&m_timer, &QTimer::timeout, this, &Autosaver::startWriting);
        connect(&document, &Document::mapChanged, this, &Autosaver::schedule);
        connect(&document, &Document::fileStateChanged, this, &Autosaver::schedule);
        connect(&editor, &Editor::documentRemoved, this, [this](const Document* removed) {
            if (removed == &m_document) {
                discardCopy();
                delete this;
            } else {
                schedule(); // What that tab has changed of a shared file is now this one's to keep.
            }
        });
        // A recovered document arrives unsaved, and its old copy is about to go.
        if (editor.project().isUnsaved(document.id())) {
            startWriting();
            runWithProgress(editor.window(), Editor::tr("Recovering…"),
                            [this](Progress&) { m_worker.waitForDone(); });
        }
        schedule();
    }

private:
    void schedule()
    {
        if (!m_document.isModified()) {
            discardCopy();
        }
        if (!m_timer.isActive()) {
            m_timer.start(m_intervalMs);
        }
    }

    void startWriting()
    {
        if (!m_document.isModified()) {
            return;
        }
        if (m_folder.isEmpty()) {
            m_folder = newRecoveryFolder();
            m_lock = std::make_unique<QLockFile>(lockFileOf(m_folder));
            m_lock->tryLock(0);
        }
        m_worker.clear();
        FileState state = m_document.fileState();
        state.versions.insert(m_editor.project().sharedVersions().begin(),
                              m_editor.project().sharedVersions().end());
        m_worker.start([this, map = m_document.map(), state, current = m_editor.project().current(),
                        onDisk = m_editor.project().onDisk(), name = m_document.displayName()] {
            QElapsedTimer clock;
            clock.start();
            try {
                writeRecovery(m_folder, map, state, current, onDisk, name);
            } catch (const std::exception& error) {
                const QString text = Editor::tr("Autosave failed: %1").arg(toQt(error));
                QMetaObject::invokeMethod(
                    this, [this, text] { m_editor.showStatus(text); }, Qt::QueuedConnection);
            }
            m_intervalMs =
                std::max(leastAutosaveIntervalMs, static_cast<int>(clock.elapsed()) * autosaveDutyDivisor);
        });
    }

    void discardCopy()
    {
        m_worker.clear();
        if (!m_folder.isEmpty()) {
            m_worker.start([this] { QDir(m_folder).removeRecursively(); });
        }
    }

    Editor& m_editor;
    Document& m_document;
    QString m_folder; ///< Set once, before the worker first reads it.
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_timer;
    std::atomic<int> m_intervalMs = leastAutosaveIntervalMs;
    QThreadPool m_worker; ///< Last, so that it finishes first.
};

} // namespace

void installAutosave(Editor& editor)
{
    QObject::connect(&editor, &Editor::documentAdded,
                     [&editor](Document* document) { new Autosaver(editor, *document); });
}

} // namespace tileweld
