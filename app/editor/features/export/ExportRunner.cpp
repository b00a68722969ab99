#include "editor/features/export/ExportRunner.h"

#include "editor/session/FileState.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Export.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/formats/files/Replacing.h"

#include "editor/session/LiveCollision.h"
#include "render/OutlineIndex.h"
#include <QCryptographicHash>
#include <QMainWindow>
#include <QPushButton>
#include <QSettings>

namespace tileweld {
namespace {

/// Where the path really leads, so that neither the question nor the agreement is fooled by a link.
std::filesystem::path withLinksFollowed(std::filesystem::path file)
{
    constexpr int mostLinks = 40;
    std::error_code failure;
    // weakly_canonical stops at a link whose target does not exist yet.
    for (int link = 0; link < mostLinks && std::filesystem::is_symlink(file, failure); ++link) {
        file = file.parent_path() / std::filesystem::read_symlink(file, failure);
    }
    const std::filesystem::path real = std::filesystem::weakly_canonical(file, failure);
    return failure ? file : real;
}

QString agreementKey(const Document& document, const std::filesystem::path& file)
{
    const std::string pair = toUtf8(document.filePath()) + '\0' + toUtf8(withLinksFollowed(file));
    return "export/agreed/" +
           QCryptographicHash::hash(QByteArray::fromStdString(pair), QCryptographicHash::Sha256).toHex();
}

/// A tileset or template that is missing would leave holes in the export without a sign.
void refuseIncompleteMap(const Map& map)
{
    if (const auto missing = filesMissingForCollision(map); !missing.empty()) {
        throw Error(
            {.file = *missing.begin(),
             .cause =
                 ExportRunner::tr("this file is missing, and could change the collision").toStdString()});
    }
}

} // namespace

ExportOptions titledFor(const Document& document, ExportOptions options)
{
    options.title =
        document.filePath().empty() ? document.fileState().level : toUtf8(document.filePath().stem());
    return options;
}

ExportRunner::ExportRunner(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    connect(&workbench, &Workbench::documentSaved, this,
            [this](Document* document) { exportAfterSave(*document); });
    connect(&workbench, &Workbench::documentRemoved, this, [this](Document* document) {
        std::erase_if(m_agreedBeforeFirstSave,
                      [&](const FileOfDocument& entry) { return entry.first == document; });
        m_declined.erase(document);
    });
}

std::optional<ExportTargets> ExportRunner::targetsOf(const Document& document) const
{
    try {
        return exportTargetsOf(document.map());
    } catch (const Error& error) {
        m_workbench.showError(tr("The map's export settings cannot be read. Correct them in its properties."),
                              QString::fromUtf8(error.what()));
        return std::nullopt;
    }
}

void ExportRunner::agreeTo(const Document& document, const std::filesystem::path& file)
{
    if (document.filePath().empty()) {
        m_agreedBeforeFirstSave.emplace(&document, file);
    } else {
        QSettings().setValue(agreementKey(document, file), true);
    }
}

bool ExportRunner::isAgreed(const Document& document, const std::filesystem::path& file) const
{
    return m_agreedBeforeFirstSave.contains({&document, file}) ||
           QSettings().contains(agreementKey(document, file));
}

void ExportRunner::exportAll(const Document& document)
{
    const std::optional<ExportTargets> remembered = targetsOf(document);
    if (remembered && !remembered->targets.empty() && obtainAgreement(document, remembered->targets)) {
        write(document, remembered->targets);
    }
}

void ExportRunner::exportAfterSave(const Document& document)
{
    std::erase_if(m_agreedBeforeFirstSave, [&](const FileOfDocument& entry) {
        if (entry.first == &document) {
            QSettings().setValue(agreementKey(document, entry.second), true);
        }
        return entry.first == &document;
    });
    if (exportsOnSave(document.map()) && !m_declined.contains(&document)) {
        exportAll(document);
    }
}

bool ExportRunner::obtainAgreement(const Document& document, const std::vector<ExportOptions>& targets)
{
    QStringList files;
    for (const ExportOptions& target : targets) {
        if (!isAgreed(document, target.file)) {
            std::error_code absent;
            const QString wording =
                std::filesystem::exists(target.file, absent) ? tr("Replace %1") : tr("Create %1");
            files << wording.arg(toQt(inQuotes(toUtf8(withLinksFollowed(target.file)))));
        }
    }
    if (!files.isEmpty()) {
        QMessageBox question(&m_workbench.window());
        question.setObjectName("exportQuestion");
        setMessage(question, QMessageBox::Question,
                   tr("Let %1 export to these files, now and from now on?").arg(document.displayName()),
                   files.join('\n'));
        question.addButton(QMessageBox::Cancel);
        const QPushButton* agree = question.addButton(tr("&Export"), QMessageBox::AcceptRole);
        question.setDefaultButton(QMessageBox::Cancel);
        question.exec();
        if (question.clickedButton() != agree) {
            m_declined.insert(&document);
            return false;
        }
    }
    m_declined.erase(&document);
    for (const ExportOptions& target : targets) {
        agreeTo(document, target.file);
    }
    return true;
}

void ExportRunner::write(const Document& document, const std::vector<ExportOptions>& targets)
{
    const std::vector ownFiles{document.filePath(), document.fileState().source};
    std::vector<ExportOptions> titled;
    titled.reserve(targets.size());
    for (const ExportOptions& target : targets) {
        titled.push_back(titledFor(document, target));
    }
    QStringList written;
    QStringList warnings;
    QStringList failures;
    const LiveCollision& live = document.collision();
    const bool isMerged = !live.isMerging() && live.error().isEmpty();
    const auto work = [&, map = document.map(), collision = live.current(),
                       traced =
                           isMerged && live.isSettled() ? live.outlines() : nullptr](Progress& progress) {
        refuseIncompleteMap(map);
        // Only what the live collision has not got to yet is worked out here.
        const Outlines fresh =
            traced ? Outlines() : traceOutlines(isMerged ? collision : merge(map, &progress), &progress);
        const Outlines& outlines = traced ? traced->outlines() : fresh;
        for (const ExportOptions& target : titled) {
            try {
                refuseToOverwriteInput(target.file, map, ownFiles);
                const ExportResult result = exportCollision(map, outlines, target, &progress);
                Progress::report(&progress, 1);
                writeFileAtomically(target.file, result.bytes);
                written << toQt(target.file.filename());
                for (const Message& warning : result.warnings) {
                    warnings << written.back() + ": " + toQt(warning.text());
                }
            } catch (const Error& error) {
                failures << QString::fromUtf8(error.what());
            }
        }
    };
    try {
        if (!runWithProgress(m_workbench.window(), tr("Exporting…"), work)) {
            m_workbench.showStatus(tr("The export was cancelled"));
            return;
        }
    } catch (const std::bad_alloc&) {
        failures << tr("There is not enough memory.");
    } catch (const Error& error) {
        failures << QString::fromUtf8(error.what());
    }
    report(written, warnings);
    if (!failures.isEmpty()) {
        m_workbench.showError(tr("The export failed."), failures.join('\n'));
    }
}

/// Warnings do not interrupt: most stay the same from one save to the next, and the dialog lists them.
void ExportRunner::report(const QStringList& files, const QStringList& warnings)
{
    if (files.isEmpty()) {
        return;
    }
    const QString names = files.join(", ");
    m_workbench.showStatus(
        warnings.isEmpty()
            ? tr("Exported %1").arg(names)
            : tr("Exported %1, with warnings that Export As lists. %2").arg(names, warnings.front()));
}

} // namespace tileweld
