#pragma once

#include "tileweld/export/ExportTargets.h"

#include <QObject>

#include <set>

namespace tileweld {

class Document;
class Workbench;

/// Writes a document's export targets.
///
/// The targets are properties of the map, so a map from a stranger could name any file. A file is written
/// only once the user has agreed to that file for that map. The agreement is kept with the user's settings.
class ExportRunner : public QObject {
    Q_OBJECT

public:
    explicit ExportRunner(Workbench& workbench);

    /// Nothing, after telling the user why, if the map's properties cannot be read.
    std::optional<ExportTargets> targetsOf(const Document& document) const;

    void agreeTo(const Document& document, const std::filesystem::path& file);
    /// Asks about the files that have not been agreed to, writes all, and reports.
    void exportAll(const Document& document);

private:
    using FileOfDocument = std::pair<const Document*, std::filesystem::path>;

    void exportAfterSave(const Document& document);
    bool isAgreed(const Document& document, const std::filesystem::path& file) const;
    bool obtainAgreement(const Document& document, const std::vector<ExportOptions>& targets);
    void write(const Document& document, const std::vector<ExportOptions>& targets);
    void report(const QStringList& files, const QStringList& warnings);

    Workbench& m_workbench;
    std::set<FileOfDocument> m_agreedBeforeFirstSave;
    std::set<const Document*> m_declined; ///< Saving these does not ask again.
};

/// The options as the command would have them for the document's file.
ExportOptions titledFor(const Document& document, ExportOptions options);

} // namespace tileweld
