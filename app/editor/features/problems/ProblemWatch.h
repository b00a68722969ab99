#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/analysis/problems/Problems.h"

#include <QObject>
#include <QTimer>

namespace tileweld {

class Workbench;

/// Keeps the current document's problems up to date, on another thread. An edit cancels the search at once,
/// and it starts again when the editing pauses and the collision has settled.
class ProblemWatch : public QObject {
    Q_OBJECT

public:
    ProblemWatch(Workbench& workbench, QObject* parent);

    /// Until isCurrent(), those of an earlier state of the same document.
    const std::vector<Problem>& problems() const { return m_problems; }
    bool isCurrent() const { return m_isCurrent; }
    /// What could not be checked, or empty.
    const QString& error() const { return m_error; }

    /// For one of problems(), while they are current. It cancels any earlier request.
    void findFixes(const Problem& problem);
    void cancelFixes() { m_trials.cancel(); }

signals:
    /// The map has changed, so no fix that was found may be applied any more.
    void outdated();
    void problemsChanged();
    void fixesFound(const std::vector<tileweld::ProblemFix>& fixes);

private:
    void restart();
    void searchIfSettled();
    void present(std::vector<Problem> problems);
    void fail(const QString& cause);

    Workbench& m_workbench;
    Map m_map; ///< As it was last searched.
    std::vector<Shared<Map>> m_neighbours;
    std::vector<Problem> m_problems;
    std::vector<EdgeLimit> m_limits;
    QString m_error;
    bool m_isCurrent = false;
    QTimer m_pause;
    LatestWork<std::vector<Problem>> m_search;
    LatestWork<std::vector<ProblemFix>> m_trials;
};

} // namespace tileweld
