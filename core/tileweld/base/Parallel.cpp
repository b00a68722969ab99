#include "tileweld/base/Parallel.h"

#include "tileweld/base/Text.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifdef __linux__
#include <unistd.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace tileweld {
namespace {

thread_local bool isBackgroundThread = false;
thread_local int reasonsToWorkAlone = 0;

/// One call of parallelFor.
class ParallelTask {
public:
    ParallelTask(std::size_t count, const std::function<void(std::size_t, int)>& job, std::size_t batch)
        : mostWorkers(static_cast<int>(std::min<std::size_t>(workerCount(), (count + batch - 1) / batch))),
          m_count(count), m_batch(batch), m_job(&job), m_failedIndex(count)
    {
    }

    void work(int worker)
    {
        if (m_isInBackground) {
            moveThreadToBackground();
        }
        std::size_t index = 0;
        try {
            while ((index = m_nextIndex.fetch_add(m_batch)) < m_count) {
                for (const std::size_t end = std::min(m_count, index + m_batch); index < end; ++index) {
                    (*m_job)(index, worker);
                }
            }
        } catch (...) {
            m_nextIndex = m_count;
            const std::lock_guard lock(m_failureMutex);
            if (index < m_failedIndex) {
                m_failedIndex = index;
                m_failure = std::current_exception();
            }
        }
    }

    void rethrowFailure() const
    {
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

    // The pool's lock guards these. The caller is worker 0.
    int mostWorkers;
    int joinedWorkers = 1;
    std::atomic<int> busyHelpers = 0;

private:
    bool m_isInBackground = isBackgroundThread;
    std::size_t m_count;
    std::size_t m_batch;
    const std::function<void(std::size_t, int)>* m_job;
    std::atomic<std::size_t> m_nextIndex = 0;
    std::mutex m_failureMutex;
    std::exception_ptr m_failure;
    std::size_t m_failedIndex;
};

/// Sleeping and waking a core takes longer than the gap between two steps of a merge.
template <typename Condition>
void spinBrieflyUntil(const Condition& isMet)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
    while (!isMet() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
    }
}

/// Threads that help whoever calls. A new thread often waits milliseconds on its parent's core, which is as
/// long as a merge takes; one that is woken gets an idle core. A caller never waits for a helper to arrive.
class WorkerPool {
public:
    WorkerPool()
    {
        try {
            while (std::ssize(m_threads) + 1 < workerCount()) {
                m_threads.emplace_back([this, isInherited = isBackgroundThread] {
                    isBackgroundThread = isInherited;
                    help();
                });
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): fewer threads do the same work.
        }
    }

    ~WorkerPool()
    {
        std::unique_lock lock(m_mutex);
        m_isStopping = true;
        lock.unlock();
        m_taskOpened.notify_all();
        for (std::thread& thread : m_threads) {
            thread.join();
        }
    }

    void run(ParallelTask& task)
    {
        std::unique_lock lock(m_mutex);
        m_openTasks.push_back(&task);
        ++m_openedCount;
        lock.unlock();
        m_taskOpened.notify_all();
        task.work(0);

        lock.lock();
        std::erase(m_openTasks, &task);
        lock.unlock();
        const auto isDone = [&] { return task.busyHelpers == 0; };
        spinBrieflyUntil(isDone);
        lock.lock();
        m_helperLeft.wait(lock, isDone);
    }

private:
    void help()
    {
        std::unique_lock lock(m_mutex);
        while (true) {
            m_taskOpened.wait(lock, [this] { return m_isStopping || !m_openTasks.empty(); });
            if (m_isStopping) {
                return;
            }
            ParallelTask& task = *m_openTasks.back();
            const int worker = task.joinedWorkers++;
            if (task.joinedWorkers == task.mostWorkers) {
                m_openTasks.pop_back();
            }
            ++task.busyHelpers;
            const std::uint64_t seen = m_openedCount;
            lock.unlock();
            task.work(worker);

            lock.lock();
            std::erase(m_openTasks, &task);
            --task.busyHelpers;
            lock.unlock();
            m_helperLeft.notify_all();
            spinBrieflyUntil([&] { return m_openedCount != seen; });
            lock.lock();
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_taskOpened;
    std::condition_variable m_helperLeft;
    std::vector<ParallelTask*> m_openTasks; ///< Those with room for another helper.
    std::atomic<std::uint64_t> m_openedCount = 0;
    bool m_isStopping = false;
    std::vector<std::thread> m_threads;
};

WorkerPool& sharedPool()
{
#ifdef _WIN32
    // A DLL cannot wait for a thread while it unloads, so it stays loaded, and the pool is never destroyed.
    static WorkerPool* const pool = [] {
        HMODULE self = nullptr;
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                           reinterpret_cast<LPCWSTR>(&sharedPool), &self);
        return new WorkerPool;
    }();
    return *pool;
#else
    static WorkerPool pool;
    return pool;
#endif
}

} // namespace

int workerCount()
{
    static const int count = [] {
        constexpr double mostThreads = 64;
        const char* setting = std::getenv("TILEWELD_THREADS");
        const double wanted =
            parseNumber(setting != nullptr ? setting : "").value_or(std::thread::hardware_concurrency());
        return static_cast<int>(std::clamp(wanted, 1.0, mostThreads));
    }();
    return count;
}

void moveThreadToBackground()
{
    if (!std::exchange(isBackgroundThread, true)) {
#ifdef __linux__
        // Qt's priorities do nothing here, bar one that starves. Ten steps leave a tenth of a shared core.
        [[maybe_unused]] const int niceness = nice(10);
#endif
    }
}

WorkingAlone::WorkingAlone()
{
    ++reasonsToWorkAlone;
}

WorkingAlone::~WorkingAlone()
{
    --reasonsToWorkAlone;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t index, int worker)>& job,
                 std::size_t batch)
{
    ParallelTask task(count, job, std::max<std::size_t>(batch, 1));
    if (task.mostWorkers > 1 && reasonsToWorkAlone == 0) {
        sharedPool().run(task);
    } else {
        task.work(0);
    }
    task.rethrowFailure();
}

} // namespace tileweld
