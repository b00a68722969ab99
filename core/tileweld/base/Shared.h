#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace tileweld {

/// A value that copies only when it is written to. Copies may be read on other threads.
template <typename T>
class Shared {
public:
    Shared() : m_value(std::make_shared<T>()) {}
    Shared(T value) : m_value(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    /// The reference is good until this holder is next copied.
    T& edit()
    {
        if (m_value.use_count() > 1) {
            m_value = std::make_shared<T>(*m_value);
        }
        // Orders our writes after the reads of a thread that has just let go of its copy.
        std::atomic_thread_fence(std::memory_order_acquire);
        return *m_value;
    }

    /// True if neither has been edited since one was copied from the other.
    bool sameAs(const Shared& other) const { return m_value == other.m_value; }
    bool operator==(const Shared& other) const { return sameAs(other) || *m_value == *other.m_value; }

private:
    std::shared_ptr<T> m_value;
};

} // namespace tileweld
