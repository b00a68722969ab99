#pragma once

#include "tileweld/weld/trace/JunctionCache.h"

namespace tileweld {

/// The columns of a row of chunks whose junctions may hold anything, from `left` up to `right`, sorted.
std::vector<int> columnsWithJunctions(const Field& field, int row, int left, int right);

/// Gives the junctions of one chunk, without its islands, row by row.
class ChunkScanner {
public:
    ChunkScanner(const Field& field, Cell position);

    Cell position() const { return m_position; }

    /// `follows` if the last row was the one above, and the cache has not been trimmed since.
    void moveTo(int y, bool follows, JunctionCache& cache)
    {
        m_ownIndex ^= 1;
        if (!follows) {
            read(m_rows[m_ownIndex ^ 1], y - 1, cache);
        }
        read(m_rows[m_ownIndex], y, cache);
    }

    /// The junctions that can hold a vertex, or hand an edge on to the next row.
    RowMask busy() const
    {
        return besideParcels() |
               static_cast<RowMask>((own().full ^ own().full >> 1) | (above().full ^ above().full >> 1));
    }
    /// With those that a level edge merely runs along.
    RowMask withEdges() const { return busy() | static_cast<RowMask>((own().full ^ above().full) >> 1); }

    /// Whether there are only full and empty buckets, of which no two touch at just a corner.
    bool isSimple() const
    {
        const std::uint64_t differs = own().full ^ above().full;
        const std::uint64_t touches = (own().full ^ own().full >> 1) & differs & differs >> 1;
        return (besideParcels() | static_cast<RowMask>(touches)) == 0;
    }
    /// The bits of JunctionCache::plainJunction()'s patterns: two from each, starting at the column.
    std::pair<std::uint64_t, std::uint64_t> fullBuckets() const { return {own().full, above().full}; }

    /// Calls `visit(x, junction)`.
    template <bool SkipsIdle, typename Visit>
    void forEachJunction(RowMask columns, JunctionCache& cache, const Visit& visit) const
    {
        const Row& ours = own();
        const Row& upper = above();
        if (besideParcels() == 0) {
            forEachColumn(columns, [&, full = ours.full, fullAbove = upper.full](int x) {
                visit(x, cache.plainJunction(
                             static_cast<std::size_t>((full >> x & 3) | (fullAbove >> x & 3) << 2)));
            });
            return;
        }
        const auto profile = [&](const Row& row, int bit) -> const Profile& {
            const std::array choices{cache.plainProfile(row.full >> bit & 1), row.profiles[bit]};
            return *choices[row.partial >> bit & 1];
        };
        // The look-ups overlap in a loop of their own, where no branch of `visit` has to wait for one.
        std::array<const Junction*, chunkSize> junctions;
        forEachColumn(columns, [&](int x) {
            junctions[x] = &cache.junctionOf(profile(ours, x + 1), profile(ours, x), profile(upper, x + 1),
                                             profile(upper, x));
            columns ^= static_cast<RowMask>(SkipsIdle && junctions[x]->isIdle) << x;
        });
        forEachColumn(columns, [&](int x) { visit(x, *junctions[x]); });
    }

private:
    /// Bit 0 is the bucket left of the chunk, and bit x + 1 column x.
    struct Row {
        std::uint64_t full = 0;
        std::uint64_t partial = 0;
        std::array<const Profile*, chunkSize + 1> profiles{}; ///< Where partial.
    };

    const Row& own() const { return m_rows[m_ownIndex]; }
    const Row& above() const { return m_rows[m_ownIndex ^ 1]; }
    RowMask besideParcels() const
    {
        const std::uint64_t partial = own().partial | above().partial;
        return static_cast<RowMask>(partial | partial >> 1);
    }
    /// Row -1 is the last one of the chunk above.
    void read(Row& row, int y, JunctionCache& cache) const;

    Cell m_position;
    const Chunk* m_own;
    const Chunk* m_left;
    const Chunk* m_above;
    const Chunk* m_diagonal;
    std::array<Row, 2> m_rows;
    std::size_t m_ownIndex = 0;
};

} // namespace tileweld
