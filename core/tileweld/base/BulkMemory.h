#pragma once

#include <memory>

#include <span>
#include <vector>

// Touching fresh memory for the first time can take longer than filling it with a million vertices.
namespace tileweld {

/// Backs large blocks with huge pages where the system offers them.
void* allocateBulk(std::size_t bytes);
void freeBulk(void* block, std::size_t bytes);

/// Takes bulk memory, and leaves new elements of a plain type unset, so that threads can fill them.
template <typename T>
struct BulkAllocator {
    using value_type = T;

    BulkAllocator() = default;
    template <typename Other>
    BulkAllocator(const BulkAllocator<Other>& /*other*/)
    {
    }

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBulk(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) { freeBulk(block, count * sizeof(T)); }
    template <typename Element>
    void construct(Element* place)
    {
        ::new (static_cast<void*>(place)) Element;
    }
    bool operator==(const BulkAllocator&) const = default;
};

template <typename T>
using BulkVector = std::vector<T, BulkAllocator<T>>;

/// Hands out arrays of plain values, and frees them all at once. For one thread at a time.
class Arena {
public:
    template <typename T>
    std::span<T> allocate(std::size_t count)
    {
        static_assert(std::is_trivially_destructible_v<T>);
        const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (bytes > m_free.size()) {
            startBlock(bytes);
        }
        auto* first = reinterpret_cast<T*>(m_free.data());
        m_free = m_free.subspan(bytes);
        std::uninitialized_default_construct_n(first, count);
        return {first, count};
    }

    template <typename Values>
    auto copy(const Values& values)
    {
        const auto copied = allocate<typename Values::value_type>(values.size());
        std::copy(values.begin(), values.end(), copied.begin());
        return copied;
    }

    template <typename T>
    const T* add(const T& value)
    {
        return &(allocate<T>(1)[0] = value);
    }

    /// Takes back the end of the array that was allocated last.
    template <typename T>
    std::span<T> shrinkLast(std::span<T> array, std::size_t count)
    {
        static_assert(sizeof(T) % alignment == 0);
        m_free = {reinterpret_cast<std::byte*>(array.data() + count), m_free.data() + m_free.size()};
        return array.first(count);
    }

    /// Keeps the memory for what comes next.
    void clear();

private:
    static constexpr std::size_t alignment = 8;

    void startBlock(std::size_t leastBytes);

    std::vector<BulkVector<std::byte>> m_blocks;
    std::size_t m_usedBlocks = 0;
    std::span<std::byte> m_free;
};

} // namespace tileweld
