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
    Progress() = default;
    /// For a part of some work: it is cancelled with `whole`, which may be null, but has its own fraction.
    explicit Progress(const Progress* whole) : m_whole(whole) {}

    /// Of the current step, from 0 to 1.
    double fraction() const { return m_fraction; }
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled || (m_whole != nullptr && m_whole->isCancelled()); }

    /// Called by the work, from any thread; `progress` may be null. Throws Cancelled.
    static void report(Progress* progress, double fraction)
    {
        if (progress == nullptr) {
            return;
        }
        if (progress->isCancelled()) {
            throw Cancelled();
        }
        progress->m_fraction = fraction;
    }

private:
    const Progress* m_whole = nullptr;
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace tileweld
