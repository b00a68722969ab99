#pragma once

#include <atomic>
#include <exception>

namespace tileweld {

/// Thrown out of long work whose Progress was cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Shared between long work and the thread that watches it.
class Progress {
public:
    /// Of the current step, from 0 to 1.
    double fraction() const { return m_fraction; }
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

    /// Called by the work, from any thread; `progress` may be null. Throws Cancelled.
    static void report(Progress* progress, double fraction)
    {
        if (progress == nullptr) {
            return;
        }
        if (progress->m_cancelled) {
            throw Cancelled();
        }
        progress->m_fraction = fraction;
    }

private:
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace tileweld
