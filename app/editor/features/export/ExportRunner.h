#pragma once

#include "editor/features/export/ExportConsent.h"
#include "tileweld/base/Progress.h"
#include "tileweld/export/ExportTargets.h"

#include <QObject>

#include <functional>

namespace tileweld {

class Document;
class Workbench;
struct LoadedMap;

/// Writes the saved exports of a document, or of its whole project.
class ExportRunner : public QObject {
    Q_OBJECT

public:
    explicit ExportRunner(Workbench& workbench);

    /// The map's own and its project's. Nothing, after telling the user why, if they cannot be read.
    std::optional<std::vector<ExportOptions>> savedExports(const Document& document) const;

    void agreeTo(const Document& document, const std::filesystem::path& file);
    /// Asks about the files that have not been agreed to, writes all, and reports, with any remark.
    void exportLevel(const Document& document, const QString& remark = {});
    /// The same for the levels of its project that `wants` picks, as their files hold them.
    void exportProject(const Document& document, const std::function<bool(const LoadedMap&)>& wants = {});

private:
    void exportAfterSave(const Document& document);
    void write(const Document& document, const std::vector<ExportOptions>& targets, const QString& remark);
    /// Adds what the work throws to `failures`. False if it was cancelled.
    bool runReporting(const std::function<void(Progress&)>& work, QStringList& failures);
    void report(const QString& done, const QStringList& warnings, const QStringList& failures);

    Workbench& m_workbench;
    ExportConsent m_consent;
    std::set<const Document*> m_declined; ///< Saving these does not ask again.
};

} // namespace tileweld
