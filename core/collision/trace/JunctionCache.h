#pragma once

#include "Junction.h"
#include "PointerTable.h"
#include "merge/Field.h"

#include <unordered_set>

namespace tileweld {

/// One row of a chunk, and the bucket left of it. Bit 0 is that bucket, and bit x + 1 column x.
struct WideRow {
    WideRow(const Chunk& leftChunk, const Chunk& ownChunk, int row)
        : left(&leftChunk), own(&ownChunk), y(row),
          full(std::uint64_t{own->full[y]} << 1 | left->full[y] >> (chunkSize - 1)),
          partial(std::uint64_t{own->partial[y]} << 1 | left->partial[y] >> (chunkSize - 1))
    {
    }

    const Chunk* left;
    const Chunk* own;
    int y;
    std::uint64_t full;
    std::uint64_t partial;
};

/// What the junctions of one row of a chunk depend on.
struct JunctionRow {
    WideRow above;
    WideRow own;

    RowMask besidePieces() const
    {
        const std::uint64_t partial = own.partial | above.partial;
        return static_cast<RowMask>(partial | partial >> 1);
    }
    /// The junctions that can hold a vertex, or hand an edge on to the next row.
    RowMask busy() const
    {
        return besidePieces() |
               static_cast<RowMask>((own.full ^ own.full >> 1) | (above.full ^ above.full >> 1));
    }
    /// With those that a level edge merely runs along.
    RowMask withEdges() const { return busy() | static_cast<RowMask>((own.full ^ above.full) >> 1); }
};

/// A chunk with those to the left of it and above it.
class Neighbourhood {
public:
    Neighbourhood(const Field& field, Cell position)
        : m_own(&field.chunkAt(position)), m_left(&field.chunkAt(position - Cell{1, 0})),
          m_above(&field.chunkAt(position - Cell{0, 1})), m_diagonal(&field.chunkAt(position - Cell{1, 1}))
    {
    }

    JunctionRow row(int y) const
    {
        return {y > 0 ? WideRow(*m_left, *m_own, y - 1) : WideRow(*m_diagonal, *m_above, chunkSize - 1),
                {*m_left, *m_own, y}};
    }

private:
    const Chunk* m_own;
    const Chunk* m_left;
    const Chunk* m_above;
    const Chunk* m_diagonal;
};

/// The columns of a row of chunks whose junctions may hold anything, from `left` up to `right`, sorted.
std::vector<int> columnsWithJunctions(const Field& field, int row, int left, int right);

/// Builds each distinct junction once. It serves one thread, and must not outlive the Field.
class JunctionCache {
public:
    explicit JunctionCache(const BucketGrid& grid);

    const Junction& at(const JunctionRow& row, int x)
    {
        if ((row.besidePieces() >> x & 1) == 0) {
            const std::size_t pattern = (row.own.full >> x & 3) | (row.above.full >> x & 3) << 2;
            const Junction*& plain = m_plainJunctions[pattern];
            return plain != nullptr ? *plain : *(plain = &lookUp(row, x));
        }
        return lookUp(row, x);
    }

    /// Forgets everything if there is much, as on a map whose buckets all differ.
    void trim();

private:
    /// A piece's rim, with one address for all equal sides, so that neighbours who look alike are one key.
    struct Profile {
        const Piece* piece;
        Rim rim;
        const Side* right;
        const Side* bottom;
        const Side* corner;
    };
    struct SideHash {
        std::size_t operator()(const Side& side) const;
    };

    const Junction& lookUp(const JunctionRow& row, int x);
    const Profile& profileAt(const WideRow& row, int bit);
    Profile profileOf(const Piece& piece);

    std::array<Piece, 2> m_plainPieces; ///< Empty and full.
    std::array<const Junction*, 16> m_plainJunctions{};
    std::unordered_set<Side, SideHash> m_sides;
    PointerTable<1, Profile> m_profiles;
    PointerTable<4, Junction> m_junctions;
    JunctionBuilder m_builder;
};

} // namespace tileweld
