#pragma once

#include <QCoreApplication>

#include <filesystem>
#include <set>

class QWidget;

namespace tileweld {

/// A file that some map exports to.
struct ExportRoute {
    std::filesystem::path map; ///< Empty if it has no file yet.
    std::filesystem::path file;

    auto operator<=>(const ExportRoute&) const = default;
};

/// Targets come with a project, which may be a stranger's and name any file. So a file is written only once
/// the user has agreed to that file for that map. The agreement is kept with the user's settings.
class ExportConsent {
    Q_DECLARE_TR_FUNCTIONS(ExportConsent)

public:
    void agreeTo(const ExportRoute& route);
    /// Asks about those that have not been agreed to. `subject` names what exports.
    bool obtain(QWidget& parent, const QString& subject, const std::vector<ExportRoute>& routes);
    /// What was agreed for that file before its map had one now holds for that map.
    void adopt(const ExportRoute& route);

private:
    bool isAgreed(const ExportRoute& route) const;

    std::set<std::filesystem::path> m_agreedBeforeFirstSave;
};

} // namespace tileweld
