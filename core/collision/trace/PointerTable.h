#pragma once

#include "bucket/Hash.h"

#include <array>
#include <deque>
#include <vector>

namespace tileweld {

/// A cache keyed by a few pointers. Open addressing makes a hit one probe, where
/// std::unordered_map takes a division and two. Values stay in place until clear().
template <std::size_t Count, typename Value>
class PointerTable {
public:
    using Key = std::array<const void*, Count>;

    template <typename Make>
    const Value& find(const Key& key, const Make& make)
    {
        Slot* slot = &slotOf(key);
        if (slot->value == nullptr) [[unlikely]] {
            if (m_values.size() * 3 >= m_slots.size()) {
                grow();
                slot = &slotOf(key);
            }
            *slot = {key, &m_values.emplace_back(make())};
        }
        return *slot->value;
    }

    std::size_t size() const { return m_values.size(); }
    void clear()
    {
        m_values.clear();
        std::ranges::fill(m_slots, Slot{});
    }

private:
    struct Slot {
        Key key{};
        const Value* value = nullptr;
    };

    Slot& slotOf(const Key& key)
    {
        std::uint64_t hash = 0;
        for (const void* pointer : key) {
            hash = mixHash(hash, pointer);
        }
        for (;; ++hash) {
            Slot& slot = m_slots[hash & (m_slots.size() - 1)];
            bool isMatch = true;
            for (std::size_t index = 0; index < Count; ++index) {
                isMatch &= slot.key[index] == key[index];
            }
            if (isMatch || slot.value == nullptr) {
                return slot;
            }
        }
    }

    void grow()
    {
        std::vector<Slot> old(m_slots.size() * 4);
        old.swap(m_slots);
        for (const Slot& slot : old) {
            if (slot.value != nullptr) {
                slotOf(slot.key) = slot;
            }
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(64);
    std::deque<Value> m_values;
};

} // namespace tileweld
