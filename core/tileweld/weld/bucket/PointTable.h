#pragma once

#include "tileweld/weld/bucket/Hash.h"

#include <bit>
#include <vector>

namespace tileweld {

/// Finds equal points among a few, without sorting them.
class PointTable {
public:
    /// Empties it, and makes room for that many points.
    void reset(std::size_t count)
    {
        m_mask = 2 * std::bit_ceil(count) - 1;
        m_shift = std::countl_zero(std::uint64_t{m_mask});
        m_slots.assign(m_mask + 1, Slot{});
    }

    /// The number that the point was first given with.
    std::uint32_t firstNumber(Point point, std::uint32_t number)
    {
        for (auto index = static_cast<std::size_t>(mixHash(0, point.key()) >> m_shift);; ++index) {
            Slot& slot = m_slots[index & m_mask];
            if (slot.numberPlusOne == 0) {
                slot = {point, number + 1};
                return number;
            }
            if (slot.point == point) {
                return slot.numberPlusOne - 1;
            }
        }
    }

private:
    struct Slot {
        Point point;
        std::uint32_t numberPlusOne;
    };

    std::vector<Slot> m_slots;
    std::size_t m_mask = 0;
    int m_shift = 0; ///< Points on whole pixels differ only in the top bits of their hash.
};

} // namespace tileweld
