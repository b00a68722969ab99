#include "editor/features/export/ExportRunner.h"

#include "editor/session/LiveCollision.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/OutlineIndex.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Bake.h"
#include "tileweld/export/Export.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QMainWindow>

namespace tileweld {
namespace {

QStringList textsOf(const std::vector<Message>& messages)
{
    QStringList texts;
    for (const Message& message : messages) {
        texts << toQt(message.text());
    }
    return texts;
}

} // namespace

ExportRunner::ExportRunner(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    connect(&workbench, &Workbench::documentSaved, this,
            [this](Document* document) { exportAfterSave(*document); });
    connect(
        &workbench, &Workbench::sharedFilesSaved, this,
        [this](Document* document, const std::set<std::filesystem::path>& files) {
            exportProject(*document, [&files, saved = std::pair(document->filePath(), document->map().level)](
                                         const LoadedMap& other) {
                return std::pair(other.map.path, other.map.level) != saved && exportsOnSave(other.map) &&
                       std::ranges::any_of(other.sourceFiles,
                                           [&](const auto& file) { return files.contains(file); });
            });
        });
    connect(&workbench, &Workbench::documentRemoved, this,
            [this](Document* document) { m_declined.erase(document); });
}

std::optional<std::vector<ExportOptions>> ExportRunner::savedExports(const Document& document) const
{
    try {
        std::vector<ExportOptions> targets = savedExportsOf(document.map());
        for (ExportOptions& target : targets) {
            // A map that is in no folder yet has no project to hold its pins.
            target.unpinned = document.fileState().source.empty() ? Unpinned::ByName : target.unpinned;
        }
        return targets;
    } catch (const Error& error) {
        m_workbench.showError(tr("The map's export settings cannot be read."), toQt(error));
        return std::nullopt;
    }
}

void ExportRunner::agreeTo(const Document& document, const std::filesystem::path& file)
{
    m_consent.agreeTo({document.fileState().source, file});
}

void ExportRunner::exportLevel(const Document& document, const QString& remark)
{
    const std::vector<ExportOptions> targets = savedExports(document).value_or(std::vector<ExportOptions>());
    std::vector<ExportRoute> routes;
    for (const ExportOptions& target : targets) {
        if (std::ranges::count(targets, target.file, &ExportOptions::file) > 1) {
            m_workbench.showError(tr("Two targets would write the same file."), toQt(target.file));
            return;
        }
        routes.push_back({document.fileState().source, target.file});
    }
    if (!m_consent.obtain(m_workbench.window(), document.displayName(), routes)) {
        m_declined.insert(&document);
    } else if (!targets.empty()) {
        m_declined.erase(&document);
        write(document, targets, remark);
    }
}

void ExportRunner::exportAfterSave(const Document& document)
{
    try {
        for (const ExportOptions& target : exportTargetsOf(document.map()).targets) {
            m_consent.adopt({document.fileState().source, target.file});
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): an export says what is wrong with them.
    }
    if (exportsOnSave(document.map()) && !m_declined.contains(&document)) {
        exportLevel(document);
    }
}

void ExportRunner::exportProject(const Document& document, const std::function<bool(const LoadedMap&)>& wants)
{
    Bake bake;
    QStringList failures;
    const auto prepare = [&, file = document.fileState().source](Progress& progress) {
        bake = prepareBake(mapFilesOf(findProject(file).folder), &progress, wants);
    };
    if (!runReporting(prepare, failures)) {
        return;
    }
    std::vector<const BakedFile*> stale;
    std::vector<ExportRoute> doubtful;
    for (const BakedFile& file : bake.files) {
        if (file.isStale) {
            stale.push_back(&file);
        }
        if (file.isNew || file.obstacles.isForeign || file.obstacles.isOutsideProject) {
            doubtful.push_back({file.map, file.path});
        }
    }
    std::vector<Message> unwritten;
    if (!m_consent.obtain(m_workbench.window(), tr("this project's levels"), doubtful) ||
        !runReporting([&](Progress& progress) { unwritten = writeBaked(stale, &progress); }, failures)) {
        return;
    }
    if (wants && stale.empty() && bake.errors.empty()) {
        return;
    }
    report(bake.files.empty() ? tr("No level of this project has a saved export")
                              : tr("Exports written: %1; already up to date: %2")
                                    .arg(stale.size() - unwritten.size())
                                    .arg(bake.files.size() - stale.size()),
           textsOf(bake.warnings), failures + textsOf(bake.errors) + textsOf(unwritten));
}

void ExportRunner::write(const Document& document, const std::vector<ExportOptions>& targets,
                         const QString& remark)
{
    const std::vector ownFiles{document.filePath(), document.fileState().source};
    QStringList written;
    QStringList warnings;
    QStringList failures;
    const LiveCollision& live = document.collision();
    const bool isMerged = !live.isMerging() && live.error().isEmpty() && !live.hasNeighbours();
    const auto work = [&, map = document.map(), collision = live.current(),
                       traced =
                           isMerged && live.isSettled() ? live.outlines() : nullptr](Progress& progress) {
        refuseIncompleteMap(map);
        // Only what the live collision has not got to yet is worked out here.
        const Outlines fresh =
            traced ? Outlines() : traceOutlines(isMerged ? collision : merge(map, &progress), &progress);
        const Outlines& outlines = traced ? traced->outlines() : fresh;
        for (const ExportOptions& target : targets) {
            try {
                refuseToOverwriteInput(target.file, map, ownFiles);
                const ExportResult result = exportCollision(map, outlines, target, &progress);
                Progress::report(&progress, 1);
                std::error_code ignored; // If that fails, the write says why.
                std::filesystem::create_directories(target.file.parent_path(), ignored);
                writeFileAtomically(target.file, result.bytes);
                written << toQt(target.file.filename());
                for (const Message& warning : result.warnings) {
                    warnings << written.back() + ": " + toQt(warning.text());
                }
            } catch (const Error& error) {
                failures << toQt(error);
            }
        }
    };
    if (runReporting(work, failures)) {
        const QString done = tr("Exported %1").arg(written.join(", ")) +
                             (remark.isEmpty() || !warnings.isEmpty() ? "" : ". " + remark);
        report(written.isEmpty() ? QString() : done, warnings, failures);
    }
}

bool ExportRunner::runReporting(const std::function<void(Progress&)>& work, QStringList& failures)
{
    try {
        if (!runWithProgress(m_workbench.window(), tr("Exporting…"), work)) {
            m_workbench.showStatus(tr("The export was cancelled"));
            return false;
        }
    } catch (const std::bad_alloc&) {
        failures << tr("There is not enough memory.");
    } catch (const Error& error) {
        failures << toQt(error);
    }
    return true;
}

/// Warnings do not interrupt: most stay the same from one save to the next, and the dialog lists them.
void ExportRunner::report(const QString& done, const QStringList& warnings, const QStringList& failures)
{
    if (!done.isEmpty()) {
        m_workbench.showStatus(
            warnings.isEmpty()
                ? done
                : tr("%1, with warnings that Export As lists. %2").arg(done, warnings.front()));
    }
    constexpr qsizetype mostShown = 12;
    if (!failures.isEmpty()) {
        m_workbench.showError(tr("The export failed."),
                              failures.mid(0, mostShown).join('\n') +
                                  (failures.size() > mostShown
                                       ? '\n' + tr("%1 more are not listed.").arg(failures.size() - mostShown)
                                       : QString()));
    }
}

} // namespace tileweld
