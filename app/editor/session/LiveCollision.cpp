#include "editor/session/LiveCollision.h"

#include "render/OutlineIndex.h"
#include "tileweld/base/Parallel.h"

#include <QElapsedTimer>
#include <QThreadPool>
#include <QTimer>

#include <future>

namespace tileweld {

namespace {

/// How long an edit waits for its merge, so that tiles and collision show in the same frame.
constexpr std::chrono::milliseconds mergePatience{4};
/// A changed tileset means a full merge, which with more shapes than this is not worth waiting for.
constexpr std::int64_t mostAwaitedShapes = 100'000;
/// A trace that takes longer would hold up a stroke, so it waits for a pause in the editing.
constexpr qint64 quickTraceMs = 8;
constexpr qint64 longestTracePauseMs = 60;

template <typename Result>
bool isFinished(const std::future<Result>& future, std::chrono::milliseconds patience = {})
{
    return future.valid() && future.wait_for(patience) == std::future_status::ready;
}

} // namespace

struct LiveCollision::Workers {
    /// Calls `take` on the owner's thread once the result is there.
    template <typename Work>
    auto start(LiveCollision* owner, Work work, void (LiveCollision::*take)())
    {
        auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
        auto future = task->get_future();
        pool.start([task, owner, take] {
            moveThreadToBackground();
            (*task)();
            QMetaObject::invokeMethod(owner, take, Qt::QueuedConnection);
        });
        return future;
    }

    Merger merger;
    std::optional<Map> waitingMap;
    std::vector<MapTileset> tilesets; ///< Of the last map.
    Progress mergeProgress;
    std::future<CollisionChange> merge;

    bool needsTrace = false;
    std::unique_ptr<Progress> traceProgress = std::make_unique<Progress>();
    std::future<std::shared_ptr<const OutlineIndex>> trace;
    QElapsedTimer traceClock;
    qint64 lastTraceMs = 0;
    QTimer tracePause;

    QThreadPool pool; ///< Last, so that its threads end first.
};

LiveCollision::LiveCollision()
    : m_outlines(std::make_shared<OutlineIndex>()), m_workers(std::make_unique<Workers>())
{
    m_workers->pool.setMaxThreadCount(2);
    m_workers->tracePause.setSingleShot(true);
    connect(&m_workers->tracePause, &QTimer::timeout, this, &LiveCollision::startTrace);
}

LiveCollision::~LiveCollision()
{
    m_workers->mergeProgress.cancel();
    m_workers->traceProgress->cancel();
}

bool LiveCollision::isMerging() const
{
    return m_workers->merge.valid();
}

bool LiveCollision::isSettled() const
{
    return !isMerging() && !m_workers->needsTrace && !m_workers->trace.valid();
}

void LiveCollision::follow(const Map& map)
{
    // A merge under way is left to finish: cancelled, the next one would start from scratch.
    takeMerge();
    m_workers->waitingMap = map;
    const bool keepsTilesets = std::exchange(m_workers->tilesets, map.tilesets) == map.tilesets;
    if (!isMerging()) {
        startMerge();
        if ((keepsTilesets || m_collision.shapeCount <= mostAwaitedShapes) &&
            isFinished(m_workers->merge, mergePatience)) {
            takeMerge();
        }
    }
}

void LiveCollision::startMerge()
{
    Workers& workers = *m_workers;
    auto work = [&workers, map = *std::exchange(workers.waitingMap, std::nullopt)] {
        return workers.merger.update(map, &workers.mergeProgress);
    };
    workers.merge = workers.start(this, std::move(work), &LiveCollision::takeMerge);
}

void LiveCollision::takeMerge()
{
    Workers& workers = *m_workers;
    if (!isFinished(workers.merge)) {
        return;
    }
    CollisionChange change{.everywhere = true};
    try {
        change = workers.merge.get();
        m_collision = workers.merger.collision();
        change.everywhere = change.everywhere || !m_error.isEmpty();
        m_error.clear();
    } catch (const std::exception& error) {
        // Showing the collision of an earlier map would mislead.
        m_collision = {};
        m_error = QString::fromUtf8(error.what());
    }
    if (workers.waitingMap) {
        startMerge();
    }
    if (change.everywhere || !change.areas.empty()) {
        workers.needsTrace = true;
        if (workers.lastTraceMs > quickTraceMs) {
            workers.traceProgress->cancel();
            workers.tracePause.start(static_cast<int>(std::min(workers.lastTraceMs, longestTracePauseMs)));
        } else {
            startTrace();
        }
    }
    emit changed(change);
}

void LiveCollision::startTrace()
{
    Workers& workers = *m_workers;
    if (!workers.needsTrace || workers.trace.valid() || workers.tracePause.isActive()) {
        return;
    }
    workers.needsTrace = false;
    workers.traceProgress = std::make_unique<Progress>();
    workers.traceClock.start();
    auto work = [collision = m_collision, progress = workers.traceProgress.get()] {
        return std::make_shared<const OutlineIndex>(traceOutlines(collision, progress));
    };
    workers.trace = workers.start(this, std::move(work), &LiveCollision::takeTrace);
}

void LiveCollision::takeTrace()
{
    Workers& workers = *m_workers;
    try {
        m_outlines = workers.trace.get();
        workers.lastTraceMs = workers.traceClock.elapsed();
    } catch (const Cancelled&) {
        startTrace();
        return;
    } catch (const std::exception& error) {
        m_outlines = std::make_shared<OutlineIndex>();
        m_error = QString::fromUtf8(error.what());
    }
    startTrace();
    emit outlinesChanged();
}

} // namespace tileweld
