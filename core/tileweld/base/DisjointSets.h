#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace tileweld {

/// Union-find over the numbers below a count.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    /// Makes each number a set of its own.
    void reset(std::size_t count)
    {
        m_parents.resize(count);
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    /// False if they were in one set already.
    bool unite(std::uint32_t first, std::uint32_t second)
    {
        first = leastOf(first);
        second = leastOf(second);
        m_parents[std::max(first, second)] = std::min(first, second);
        return first != second;
    }

    /// Numbers the sets from 0, by their least members, and returns how many there are. From then on, until
    /// reset(), only numberOf() may be called.
    std::uint32_t numberSets()
    {
        // A parent comes before its child, so it has its number already.
        std::uint32_t count = 0;
        for (std::uint32_t member = 0; member < m_parents.size(); ++member) {
            m_parents[member] = m_parents[member] == member ? count++ : m_parents[m_parents[member]];
        }
        return count;
    }
    std::uint32_t numberOf(std::uint32_t member) const { return m_parents[member]; }

private:
    std::uint32_t leastOf(std::uint32_t member)
    {
        while (m_parents[member] != member) {
            member = m_parents[member] = m_parents[m_parents[member]];
        }
        return member;
    }

    std::vector<std::uint32_t> m_parents;
};

} // namespace tileweld
