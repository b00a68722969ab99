#pragma once

#include "tileweld/weld/bucket/Interner.h"
#include "tileweld/weld/merge/Imprints.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tileweld {

/// The columns of a chunk's row that hold `gid`.
inline RowMask columnsHolding(const Gid* row, Gid gid)
{
    RowMask mask = 0;
#ifdef __SSE2__
    const __m128i wanted = _mm_set1_epi32(static_cast<int>(gid));
    const auto four = [&](int x) {
        return _mm_cmpeq_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(row + x)), wanted);
    };
    for (int x = 0; x < chunkSize; x += 16) {
        const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(four(x), four(x + 4)),
                                              _mm_packs_epi32(four(x + 8), four(x + 12)));
        mask |= static_cast<RowMask>(_mm_movemask_epi8(bytes)) << x;
    }
#else
    for (int x = 0; x < chunkSize; ++x) {
        mask |= static_cast<RowMask>(row[x] == gid) << x;
    }
#endif
    return mask;
}

/// One thread's quick way from a layer's cells to their imprints. No two share a cache line.
class alignas(64) ImprintReader {
public:
    /// Calls `visit(imprint, columns)` for the tiles with shapes in some columns of a chunk's row. Empty
    /// cells and the tile that was commonest of late are each taken a whole row at a time.
    /// `lookUp(gid)` asks the layer's ImprintTable.
    template <typename LookUp, typename Visit>
    void readRow(const Gid* row, RowMask columns, const LookUp& lookUp, const Visit& visit)
    {
        const auto visitTile = [&](Gid gid, RowMask mask) {
            if (const TileImprint& imprint = m_imprints.find({gid}, [&] { return &lookUp(gid); });
                imprint.shapeCount != 0) {
                visit(imprint, mask);
            }
        };
        columns &= ~columnsHolding(row, 0);
        if (columns == 0) {
            return;
        }
        const RowMask common = columns & columnsHolding(row, m_commonGid);
        const RowMask others = columns & ~common;
        if (common != 0) {
            visitTile(m_commonGid, common);
        }
        forEachColumn(others, [&](int x) { visitTile(row[x], RowMask{1} << x); });
        if (countColumns(others) > 4 + 4 * countColumns(common)) {
            m_commonGid = row[std::countr_zero(others)];
        }
    }

private:
    struct Key {
        Gid gid;

        std::uint64_t hash() const { return mixHash(0, gid); }
        bool operator==(const Key&) const = default;
    };

    Interner<Key, TileImprint> m_imprints;
    Gid m_commonGid = 0;
};

} // namespace tileweld
