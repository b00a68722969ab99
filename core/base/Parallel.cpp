#include "Parallel.h"

#include "Text.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

namespace tileweld {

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

void parallelFor(std::size_t count, const std::function<void(std::size_t index, int worker)>& job,
                 std::size_t batch)
{
    batch = std::max<std::size_t>(batch, 1);
    std::atomic<std::size_t> nextIndex = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::size_t failedIndex = count;

    const auto work = [&](int worker) {
        std::size_t index = 0;
        try {
            while ((index = nextIndex.fetch_add(batch)) < count) {
                for (const std::size_t end = std::min(count, index + batch); index < end; ++index) {
                    job(index, worker);
                }
            }
        } catch (...) {
            nextIndex = count;
            const std::lock_guard lock(failureMutex);
            if (index < failedIndex) {
                failedIndex = index;
                failure = std::current_exception();
            }
        }
    };

    std::vector<std::thread> threads;
    try {
        for (int worker = 1; worker < workerCount() && worker * batch < count; ++worker) {
            threads.emplace_back(work, worker);
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): fewer threads do the same work.
    }
    work(0);
    for (std::thread& thread : threads) {
        thread.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace tileweld
