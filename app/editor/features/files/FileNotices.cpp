#include "editor/features/Editor.h"
#include "editor/features/files/Locating.h"
#include "editor/features/files/Opening.h"
#include "editor/widgets/NoticeBar.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QListWidget>
#include <QTimer>

namespace tileweld {

namespace {

/// What the user should know about the current map's files: changed outside, missing, or read with warnings.
class FileNotices : public QObject {
    Q_DECLARE_TR_FUNCTIONS(FileNotices)

public:
    explicit FileNotices(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        for (NoticeBar* bar : {m_changedBar, m_missingBar, m_warningsBar}) {
            editor.addAboveCanvas(bar);
        }
        m_changedBar->addButton(tr("Reload"), [this] { reload(m_editor, *m_editor.document()); });
        m_changedBar->addButton(tr("Ignore"), [this] { ignoreOutsideChanges(); });
        m_missingBar->addButton(tr("Locate…"), [this] { locateChosen(); });
        m_missingBar->addButton(tr("Ignore"), [this] {
            m_ignored[m_editor.document()] = m_missing;
            m_missingBar->hide();
        });
        connect(&m_missingBar->details(), &QListWidget::itemActivated, this, &FileNotices::locateChosen,
                Qt::QueuedConnection);
        m_warningsBar->addButton(tr("Dismiss"), [this] {
            FileState state = m_editor.document()->fileState();
            state.warnings.clear();
            m_editor.document()->setFileState(std::move(state));
        });

        // The search reads every object, so it waits for a pause in the editing.
        constexpr int pauseMs = 200;
        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &FileNotices::showMissing);
        connect(&editor, &Editor::mapChanged, this, [this] { m_pause.start(pauseMs); });
        connect(&editor, &Editor::imagesChanged, this, [this] { m_pause.start(pauseMs); });
        connect(&editor, &Editor::documentSwitched, this, &FileNotices::showMissing);
        connect(&editor, &Editor::documentSwitched, this, &FileNotices::showFileState);
        connect(&editor, &Editor::fileStateChanged, this, &FileNotices::showFileState);
        connect(&editor, &Editor::documentRemoved, this,
                [this](const Document* document) { m_ignored.erase(document); });
    }

private:
    void showFileState()
    {
        const Document* document = m_editor.document();
        if (document != nullptr && !document->fileState().changedOutside.empty()) {
            QStringList changed;
            for (const std::filesystem::path& file : document->fileState().changedOutside) {
                changed.append(toQt(file.filename()));
            }
            m_changedBar->present(tr("Changed on disk: %1").arg(changed.join(", ")));
        } else {
            m_changedBar->hide();
        }
        if (document == nullptr || document->fileState().warnings.empty()) {
            m_warningsBar->hide();
            return;
        }
        QStringList lines;
        for (Message warning : document->fileState().warnings) {
            warning.file = warning.file.filename();
            lines.append(toQt(warning.text()));
        }
        m_warningsBar->present(lines.size() == 1 ? tr("One warning about the map's files:")
                                                 : tr("%1 warnings about the map's files:").arg(lines.size()),
                               lines);
    }

    void ignoreOutsideChanges()
    {
        for (const std::filesystem::path& file :
             std::vector(m_editor.document()->fileState().changedOutside)) {
            m_editor.project().forgetContentOf(file, FileVersion::of(file));
        }
    }

    void showMissing()
    {
        const Document* document = m_editor.document();
        const std::vector<Reference> shown =
            std::exchange(m_missing, document != nullptr ? missingFilesOf(document->map(), m_editor.images())
                                                         : std::vector<Reference>());
        if (m_missing.empty() || std::ranges::includes(m_ignored[document], m_missing)) {
            m_missingBar->hide();
            return;
        }
        if (shown == m_missing && !m_missingBar->isHidden()) {
            return;
        }
        QStringList lines;
        for (const auto& [kind, path] : m_missing) {
            const QString line = kind == FileKind::Tileset    ? tr("Tileset: %1")
                                 : kind == FileKind::Template ? tr("Template: %1")
                                                              : tr("Image: %1");
            lines.append(line.arg(toQt(path)));
        }
        m_missingBar->present(
            lines.size() == 1
                ? tr("A file is missing or unreadable. Saving keeps the reference.")
                : tr("%1 files are missing or unreadable. Saving keeps the references.").arg(lines.size()),
            lines);
    }

    void locateChosen()
    {
        if (const int row = std::max(m_missingBar->details().currentRow(), 0); row < std::ssize(m_missing)) {
            locate(m_editor, Reference(m_missing[row]));
            showMissing();
        }
    }

    Editor& m_editor;
    NoticeBar* m_changedBar = new NoticeBar("notice.changed");
    NoticeBar* m_missingBar = new NoticeBar("notice.missing");
    NoticeBar* m_warningsBar = new NoticeBar("notice.warnings");
    QTimer m_pause;
    std::vector<Reference> m_missing;
    std::map<const Document*, std::vector<Reference>> m_ignored;
};

} // namespace

void installFileNotices(Editor& editor)
{
    new FileNotices(editor);
}

} // namespace tileweld
