#include "editor/session/LiveCollision.h"

#include "render/OutlineIndex.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

namespace {

/// How long an edit waits for its merge, so that tiles and collision show in the same frame.
constexpr std::chrono::milliseconds mergePatience{4};
/// A changed tileset means a full merge, which with more shapes than this is not worth waiting for.
constexpr std::int64_t mostAwaitedShapes = 100'000;
/// A trace that takes longer would hold up a stroke, so it waits for a pause in the editing.
constexpr qint64 quickTraceMs = 8;
constexpr qint64 longestTracePauseMs = 60;

} // namespace

LiveCollision::LiveCollision()
    : m_outlines(std::make_shared<OutlineIndex>()),
      // After a failure, showing the collision of an earlier map would mislead.
      m_merging([this](Merged merged) { takeMerge(std::move(merged), {}); },
                [this](const QString& error) { takeMerge({.change = {.everywhere = true}}, error); }),
      m_tracing([this](std::shared_ptr<const OutlineIndex> outlines) { takeTrace(std::move(outlines)); },
                [this](const QString& error) {
                    m_error = error;
                    takeTrace(std::make_shared<OutlineIndex>());
                })
{
    m_tracePause.setSingleShot(true);
    connect(&m_tracePause, &QTimer::timeout, this, &LiveCollision::startTrace);
}

bool LiveCollision::isMerging() const
{
    return m_merging.isBusy();
}

bool LiveCollision::isSettled() const
{
    return !isMerging() && !m_tracePause.isActive() && !m_tracing.isBusy();
}

void LiveCollision::setSurroundings(Surroundings surroundings)
{
    const bool isSame = m_surroundings.neighbours == surroundings.neighbours;
    m_surroundings.levelsIn = std::move(surroundings.levelsIn);
    if (!isSame) {
        m_surroundings.neighbours = std::move(surroundings.neighbours);
        Shared<Map> alone = m_map;
        alone.edit().levels.clear();
        follow({alone, alone});
    }
}

void LiveCollision::follow(const MapDiff& changes)
{
    m_map = changes.after();
    if (!m_surroundings.neighbours.empty() && statedMethod(m_map->properties) == Method::Exact) {
        m_map.edit().levels = m_surroundings.neighbours;
    }
    // A merge under way is left to finish: cancelled, the next one would start from scratch.
    m_merging.collect();
    const bool isWorthAwaiting =
        !isMerging() && (!changes.changesTilesets() || m_collision.shapeCount <= mostAwaitedShapes);
    m_merging.runNext([this, changes, map = m_map](Progress& progress) {
        CollisionChange change =
            map->levels.empty() ? m_merger.update(changes, &progress) : m_merger.update(map, &progress);
        return Merged{m_merger.collision(), std::move(change)};
    });
    if (isWorthAwaiting) {
        m_merging.collect(mergePatience);
    }
}

void LiveCollision::takeMerge(Merged merged, const QString& error)
{
    m_collision = std::move(merged.collision);
    CollisionChange& change = merged.change;
    change.everywhere = !std::exchange(m_error, error).isEmpty() || change.everywhere;
    if (change.everywhere || !change.areas.empty()) {
        if (m_lastTraceMs > quickTraceMs) {
            m_tracing.cancel();
            m_tracePause.start(static_cast<int>(std::min(m_lastTraceMs, longestTracePauseMs)));
        } else {
            startTrace();
        }
    }
    emit changed(change);
}

void LiveCollision::startTrace()
{
    if (!m_tracing.isBusy()) {
        m_traceClock.start();
    }
    m_tracing.runNext([collision = m_collision](Progress& progress) {
        return std::make_shared<const OutlineIndex>(traceOutlines(collision, &progress));
    });
}

void LiveCollision::takeTrace(std::shared_ptr<const OutlineIndex> outlines)
{
    m_outlines = std::move(outlines);
    m_lastTraceMs = m_traceClock.restart();
    emit outlinesChanged();
}

} // namespace tileweld
