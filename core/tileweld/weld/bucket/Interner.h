#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tileweld {

/// Finds a value by its key, making it the first time. Open addressing makes a hit one probe, where
/// std::unordered_map takes a division and two. The values live elsewhere. Key has hash() and ==.
template <typename Key, typename Value>
class Interner {
public:
    /// `make` returns a pointer to the new value.
    template <typename Make>
    const Value& find(const Key& key, const Make& make)
    {
        const Slot& slot = slotOf(key);
        return slot.value != nullptr ? *slot.value : add(key, make);
    }

    std::size_t size() const { return m_size; }
    void clear()
    {
        m_size = 0;
        std::ranges::fill(m_slots, Slot{});
    }

private:
    struct Slot {
        Key key{};
        const Value* value = nullptr;
    };

    Slot& slotOf(const Key& key)
    {
        for (auto index = static_cast<std::size_t>(key.hash());; ++index) {
            Slot& slot = m_slots[index & m_mask];
            if (slot.key == key || slot.value == nullptr) [[likely]] {
                return slot;
            }
        }
    }

    template <typename Make>
    [[gnu::noinline]] const Value& add(const Key& key, const Make& make)
    {
        const Value* value = make();
        // A second probe is a mispredicted branch, so a small table stays very sparse.
        constexpr std::size_t smallSlots = 2048;
        if (++m_size * (m_slots.size() < smallSlots ? 8 : 2) > m_slots.size()) {
            std::vector<Slot> old(m_slots.size() * 4);
            old.swap(m_slots);
            m_mask = m_slots.size() - 1;
            for (const Slot& slot : old) {
                if (slot.value != nullptr) {
                    slotOf(slot.key) = slot;
                }
            }
        }
        slotOf(key) = {key, value};
        return *value;
    }

    std::vector<Slot> m_slots = std::vector<Slot>(64);
    std::size_t m_mask = m_slots.size() - 1;
    std::size_t m_size = 0;
};

} // namespace tileweld
