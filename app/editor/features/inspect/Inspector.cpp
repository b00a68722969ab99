#include "editor/features/inspect/Inspector.h"

#include "editor/session/LiveCollision.h"
#include "editor/workbench/Workbench.h"

namespace tileweld {

Inspector::Inspector(Workbench& workbench)
    : QObject(&workbench), m_workbench(workbench),
      m_work([this](Result result) { takeWork(std::move(result)); },
             [this](const QString& error) {
                 clear();
                 m_workbench.showStatus(tr("Could not inspect it: %1").arg(error));
             })
{
    // Reading a large map's cells again would compete with a stroke, so it waits for a pause.
    constexpr int pauseMs = 150;
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMs);
    connect(&m_pause, &QTimer::timeout, this, &Inspector::startWork);
    connect(&workbench, &Workbench::outlinesChanged, this, &Inspector::pickAgain);
    connect(&workbench, &Workbench::mapChanged, this, [this] {
        m_index.reset();
        if (m_pick) {
            outdate();
        } else if (!m_click) {
            clear();
        }
    });
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        m_index.reset();
        clear();
    });
}

void Inspector::click(Vec2 point, double reach)
{
    const auto outlines = m_workbench.document()->collision().outlines();
    const std::vector<Pick> picks = picksAt(*outlines, point, reach);
    if (picks.empty()) {
        clear();
        if (m_workbench.document()->collision().error().isEmpty() &&
            !m_workbench.document()->collision().isMerging()) {
            m_currentSource = 0;
            m_inspection = inspectEmptyPlace(m_workbench.document()->map(), point);
            emit inspectionChanged();
        }
        return;
    }
    const bool isSamePlace =
        m_click && std::hypot(point.x - m_click->point.x, point.y - m_click->point.y) <= reach / 2;
    const auto last = isSamePlace ? std::ranges::find(picks, m_pick.value_or(Pick())) : picks.end();
    const Pick& pick = picks.end() - last > 1 ? *std::next(last) : picks.front();
    m_click = {point, reach, outlines->outlines()[pick.group].name, pick.surface};
    m_currentSource = 0;
    setPick(pick);
    startWork();
}

void Inspector::clear()
{
    m_click.reset();
    setPick(std::nullopt);
}

void Inspector::pickAgain()
{
    if (!m_click) {
        return;
    }
    const auto outlines = m_workbench.document()->collision().outlines();
    const std::vector<Pick> picks = picksAt(*outlines, m_click->point, m_click->reach);
    const auto same = std::ranges::find_if(picks, [&, click = *m_click](const Pick& pick) {
        return pick.surface == click.surface && outlines->outlines()[pick.group].name == click.group;
    });
    setPick(same != picks.end() ? std::optional(*same) : std::nullopt);
}

void Inspector::setPick(const std::optional<Pick>& pick)
{
    m_pick = pick;
    m_outlines = pick ? m_workbench.document()->collision().outlines() : nullptr;
    outdate();
    if (!pick && std::exchange(m_inspection, std::nullopt)) {
        emit inspectionChanged();
    }
    emit pickChanged();
}

void Inspector::outdate()
{
    m_work.cancel();
    if (m_pick) {
        m_pause.start();
    }
}

void Inspector::startWork()
{
    m_pause.stop();
    if (!m_pick || !m_click) {
        return;
    }
    // The outlines must agree with the map.
    if (!m_workbench.document()->collision().isSettled()) {
        m_pause.start();
        return;
    }
    if (m_index && m_index->map().levels != m_workbench.document()->collision().map().levels) {
        m_index.reset();
    }
    m_work.runNext([map = m_workbench.document()->collision().map(), known = m_index, outlines = m_outlines,
                    pick = *m_pick, point = m_click->point](Progress& progress) {
        const auto index = known ? known : std::make_shared<const SourceIndex>(map, &progress);
        return Result{index, inspect(pick, point, *outlines, *index)};
    });
}

void Inspector::takeWork(Result result)
{
    m_index = std::move(result.index);
    m_inspection = std::move(result.inspection);
    emit inspectionChanged();
}

const InspectedSource* Inspector::currentSource() const
{
    if (!m_inspection || m_inspection->sources.empty()) {
        return nullptr;
    }
    const std::vector<InspectedSource>& sources = m_inspection->sources;
    return &sources[m_currentSource >= 0 && m_currentSource < std::ssize(sources) ? m_currentSource : 0];
}

void Inspector::setCurrentSource(int index)
{
    m_currentSource = index;
    emit currentSourceChanged();
}

} // namespace tileweld
