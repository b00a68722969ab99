#pragma once

#include "tileweld/grid/Cell.h"

#include <utility>
#include <vector>

namespace tileweld {

/// From 0 up to 1, evenly spread: the finaliser of SplitMix64.
inline double cellNoise(Cell cell, std::uint32_t seed)
{
    std::uint64_t bits =
        (std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y)) +
        (seed + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/// Draws one of several things for a cell, by their weights. A seed always gives a cell the same one, so that
/// a preview tells the truth.
template <typename Thing>
class WeightedChoice {
public:
    /// One without weight is left out.
    void add(Thing thing, double weight)
    {
        if (weight > 0) {
            m_entries.push_back(
                {weight + (m_entries.empty() ? 0 : m_entries.back().weightSoFar), std::move(thing)});
        }
    }
    bool isEmpty() const { return m_entries.empty(); }

    /// It is not empty.
    Thing at(Cell cell, std::uint32_t seed) const
    {
        if (m_entries.size() == 1) {
            return m_entries.front().thing;
        }
        const double drawn = cellNoise(cell, seed) * m_entries.back().weightSoFar;
        return std::ranges::lower_bound(m_entries.begin(), m_entries.end() - 1, drawn, {},
                                        &Entry::weightSoFar)
            ->thing;
    }

private:
    struct Entry {
        double weightSoFar;
        Thing thing;
    };

    std::vector<Entry> m_entries;
};

} // namespace tileweld
