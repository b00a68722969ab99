#pragma once

#include "tileweld/grid/Cell.h"

#include <bit>
#include <utility>
#include <vector>

namespace tileweld {

/// One bit for each cell of a rectangle, so that a rule is matched on 64 cells at a time.
class BitPlane {
public:
    /// The cells of a row from some cell on. Bit 0 is the leftmost.
    using Word = std::uint64_t;
    static constexpr int wordCells = 64;

    BitPlane() = default;
    explicit BitPlane(const CellRect& area)
        : m_area(area), m_stride(static_cast<std::size_t>(area.width()) / wordCells + 2),
          m_words(m_stride * static_cast<std::size_t>(area.height()))
    {
    }

    /// The first `count` cells of a word, up to all.
    static constexpr Word firstCells(int count)
    {
        return count >= wordCells ? ~Word{0} : (Word{1} << count) - 1;
    }

    /// Calls `visit` with the place of each set bit, from the left.
    static void forEachBit(Word word, const auto& visit)
    {
        for (; word != 0; word &= word - 1) {
            visit(std::countr_zero(word));
        }
    }

    const CellRect& area() const { return m_area; }

    // Each cell must lie in the area.
    void set(Cell cell) { m_words[indexOf(cell)] |= Word{1} << shiftOf(cell); }
    void setRun(Cell first, int count)
    {
        std::size_t index = indexOf(first);
        for (int shift = shiftOf(first); count > 0; count -= wordCells - std::exchange(shift, 0)) {
            m_words[index++] |= firstCells(count) << shift;
        }
    }
    bool at(Cell cell) const { return (m_words[indexOf(cell)] >> shiftOf(cell) & 1) != 0; }
    /// Cells past the right side read as 0.
    Word wordAt(Cell first) const
    {
        const std::size_t index = indexOf(first);
        const int shift = shiftOf(first);
        return m_words[index] >> shift | m_words[index + 1] << 1 << (wordCells - 1 - shift);
    }

private:
    std::size_t indexOf(Cell cell) const
    {
        return static_cast<std::size_t>(cell.y - m_area.top) * m_stride +
               static_cast<std::size_t>(cell.x - m_area.left) / wordCells;
    }
    int shiftOf(Cell cell) const { return (cell.x - m_area.left) & (wordCells - 1); }

    CellRect m_area;
    std::size_t m_stride = 0; ///< Words in a row, with a spare one for wordAt().
    std::vector<Word> m_words;
};

} // namespace tileweld
