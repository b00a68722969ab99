#pragma once

#include <cstddef>
#include <functional>

namespace tileweld {

/// How many threads parallelFor uses at most: the cores, or the variable TILEWELD_THREADS.
int workerCount();

/// From now on the calling thread, and any that helps it in parallelFor, gives way when another wants its
/// core. It does nothing where a system has no such setting for one thread.
void moveThreadToBackground();

/// While one exists, its thread runs every job of parallelFor itself. A game's callbacks need that.
class WorkingAlone {
public:
    WorkingAlone();
    ~WorkingAlone();
    WorkingAlone(const WorkingAlone&) = delete;
    WorkingAlone& operator=(const WorkingAlone&) = delete;
};

/// Calls `job(index, worker)` for each index below `count`, on all cores, and returns when all are done.
/// Calls that overlap in time have different `worker`s, below workerCount(). If jobs throw, the
/// exception of the lowest index is rethrown, so errors do not depend on timing.
/// A thread takes `batch` indices at a time, so that too little work for a second thread starts none.
void parallelFor(std::size_t count, const std::function<void(std::size_t index, int worker)>& job,
                 std::size_t batch = 1);

} // namespace tileweld
