#include "editor/features/problems/ProblemWatch.h"

#include "editor/session/LiveCollision.h"
#include "editor/session/WholeWorld.h"
#include "editor/workbench/Workbench.h"
#include "render/OutlineIndex.h"
#include "tileweld/analysis/problems/UnreachedGoals.h"
#include "tileweld/analysis/reach/Places.h"
#include "tileweld/export/EdgeLimits.h"
#include "tileweld/export/ExportTargets.h"

namespace tileweld {

ProblemWatch::ProblemWatch(Workbench& workbench, QObject* parent)
    : QObject(parent), m_workbench(workbench),
      m_search([this](std::vector<Problem> problems) { present(std::move(problems)); },
               [this](const QString& cause) { fail(cause); }),
      m_trials([this](const std::vector<ProblemFix>& fixes) { emit fixesFound(fixes); },
               [this](const QString& cause) {
                   m_workbench.showStatus(tr("No fix could be tried: %1").arg(cause));
                   emit fixesFound({});
               })
{
    constexpr int pauseMs = 200;
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMs);
    connect(&m_pause, &QTimer::timeout, this, &ProblemWatch::searchIfSettled);
    connect(&workbench, &Workbench::mapChanged, this, &ProblemWatch::restart);
    connect(&workbench, &Workbench::collisionChanged, this, [this] {
        if (m_workbench.document()->collision().map().levels != m_neighbours) {
            restart();
        }
    });
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        restart();
        m_map = {};
        m_problems.clear();
        m_error.clear();
        emit problemsChanged();
    });
}

void ProblemWatch::restart()
{
    m_search.cancel();
    m_trials.cancel();
    m_pause.start();
    if (std::exchange(m_isCurrent, false)) {
        emit outdated();
    }
}

void ProblemWatch::searchIfSettled()
{
    const Document* document = m_workbench.document();
    if (document == nullptr) {
        return;
    }
    const LiveCollision& live = document->collision();
    if (document->isInGesture() || !live.isSettled()) {
        m_pause.start();
        return;
    }
    if (!live.error().isEmpty()) {
        fail(live.error());
        return;
    }
    try {
        m_limits = edgeLimitsOf(savedExportsOf(document->map()));
        m_error.clear();
    } catch (const Error& error) {
        m_limits.clear();
        m_error = tr("Short edges are not checked: %1").arg(QString::fromStdString(error.message().cause));
    }
    m_map = document->map();
    m_neighbours = live.map().levels;
    m_search.runNext([map = live.map(), collision = live.current(), index = live.outlines(),
                      limits = m_limits, own = document->sharedMap(),
                      world = wholeWorldOf(*document)](Progress& progress) {
        std::vector<Problem> problems =
            map.levels.empty() ? findProblems(map, collision, index->outlines(), limits, &progress)
                               : findProblems(map, limits, &progress);
        if (!reach::goalsOf(*own, Bounds::at({})).empty()) {
            std::ranges::move(findUnreachedGoals(*world(), &progress), std::back_inserter(problems));
        }
        return problems;
    });
}

void ProblemWatch::present(std::vector<Problem> problems)
{
    m_problems = std::move(problems);
    m_isCurrent = true;
    emit problemsChanged();
}

void ProblemWatch::fail(const QString& cause)
{
    m_error = tr("The map cannot be checked: %1").arg(cause);
    present({});
}

void ProblemWatch::findFixes(const Problem& problem)
{
    m_trials.cancel();
    m_trials.runNext([problem, map = m_map, limits = m_limits](Progress& progress) {
        return safeFixes(map, problem, limits, &progress);
    });
}

} // namespace tileweld
