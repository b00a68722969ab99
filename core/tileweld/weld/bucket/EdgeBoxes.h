#pragma once

#include "tileweld/weld/bucket/BucketGrid.h"

#include <span>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tileweld {

/// The boxes of a few edges, coarsened to one byte a side, so that one instruction compares sixteen.
class EdgeBoxes {
public:
    static constexpr std::size_t mostEdges = 512;

    /// `around` holds all the edges.
    void assign(std::span<const Segment> edges, const Window& around)
    {
        const Point size = around.max - around.min;
        m_origin = around.min;
        m_shift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(size.x | size.y) >> 7));
        m_count = edges.size();
        for (std::size_t index = 0; index < m_count; ++index) {
            const Box box = coarsened(windowAround(edges[index]));
            m_lefts[index] = box.left;
            m_tops[index] = box.top;
            m_rights[index] = box.right;
            m_bottoms[index] = box.bottom;
        }
    }

    /// Calls `visit(index)` for at least the edges, from `first` on, whose boxes touch a part of `around`.
    template <typename Visit>
    void forEachNear(const Window& part, std::size_t first, const Visit& visit) const
    {
        const Box box = coarsened(part);
        for (; first < m_count; first += 32) {
            const RowMask near = ~(apartFrom(box, first) | apartFrom(box, first + 16) << 16);
            forEachColumn(near & columnsMask(0, static_cast<int>(m_count - first)),
                          [&](int index) { visit(static_cast<std::uint32_t>(first + index)); });
        }
    }

private:
    struct Box {
        std::int8_t left, top, right, bottom;
    };
    using Sides = std::array<std::int8_t, mostEdges + 32>;

    Box coarsened(const Window& window) const
    {
        const auto coarse = [this](Coord offset) { return static_cast<std::int8_t>(offset >> m_shift); };
        const Point min = window.min - m_origin;
        const Point max = window.max - m_origin;
        return {coarse(min.x), coarse(min.y), coarse(max.x), coarse(max.y)};
    }

    /// A bit for each of sixteen boxes that does not touch that one.
    RowMask apartFrom(Box box, std::size_t first) const
    {
#ifdef __SSE2__
        const auto sixteen = [first](const Sides& sides) {
            return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&sides[first]));
        };
        const __m128i beside = _mm_or_si128(_mm_cmpgt_epi8(sixteen(m_lefts), _mm_set1_epi8(box.right)),
                                            _mm_cmpgt_epi8(_mm_set1_epi8(box.left), sixteen(m_rights)));
        const __m128i beyond = _mm_or_si128(_mm_cmpgt_epi8(sixteen(m_tops), _mm_set1_epi8(box.bottom)),
                                            _mm_cmpgt_epi8(_mm_set1_epi8(box.top), sixteen(m_bottoms)));
        return static_cast<RowMask>(_mm_movemask_epi8(_mm_or_si128(beside, beyond)));
#else
        RowMask mask = 0;
        for (std::size_t at = first; at < first + 16; ++at) {
            const bool isApart = m_lefts[at] > box.right || box.left > m_rights[at] ||
                                 m_tops[at] > box.bottom || box.top > m_bottoms[at];
            mask |= RowMask{isApart} << (at - first);
        }
        return mask;
#endif
    }

    Point m_origin{};
    int m_shift = 0;
    std::size_t m_count = 0;
    Sides m_lefts{}, m_tops{}, m_rights{}, m_bottoms{};
};

} // namespace tileweld
