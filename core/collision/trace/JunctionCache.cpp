#include "JunctionCache.h"

namespace tileweld {

std::vector<int> columnsWithJunctions(const Field& field, int row, int left, int right)
{
    std::vector<int> columns;
    for (const int y : {row - 1, row}) {
        for (const ChunkSlot& slot : field.row(y, left - 1, right)) {
            columns.push_back(slot.position.x);
            columns.push_back(slot.position.x + 1);
        }
    }
    std::erase_if(columns, [&](int column) { return column < left || column >= right; });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

std::size_t JunctionCache::SideHash::operator()(const Side& side) const
{
    std::uint64_t hash = side.isSolidBefore ? 1 : 0;
    for (const Port& port : side.ports) {
        hash = mixHash(mixHash(mixHash(mixHash(hash, port.position), port.arm.x), port.arm.y), port.passing);
    }
    return hash;
}

JunctionCache::JunctionCache(const BucketGrid& grid)
    : m_plainPieces{Piece{grid.windowOf({0, 0}), {}, false, false},
                    Piece{grid.windowOf({0, 0}), {}, true, true}}
{
}

void JunctionCache::trim()
{
    constexpr std::size_t mostProfiles = 1 << 12;
    constexpr std::size_t mostJunctions = 1 << 16;
    if (m_profiles.size() > mostProfiles || m_junctions.size() > mostJunctions) {
        m_plainJunctions = {};
        m_junctions.clear();
        m_profiles.clear();
        m_sides.clear();
    }
}

inline const JunctionCache::Profile& JunctionCache::profileAt(const WideRow& row, int bit)
{
    const Piece* piece = &m_plainPieces[row.full >> bit & 1];
    if ((row.partial >> bit & 1) != 0) {
        piece = bit == 0 ? row.left->pieceAt(chunkSize - 1, row.y) : row.own->pieceAt(bit - 1, row.y);
    }
    return m_profiles.find({piece}, [&] { return profileOf(*piece); });
}

JunctionCache::Profile JunctionCache::profileOf(const Piece& piece)
{
    Profile profile{&piece, Rim(piece)};
    profile.right = &*m_sides.insert(profile.rim.right).first;
    profile.bottom = &*m_sides.insert(profile.rim.bottom).first;
    profile.corner = &*m_sides.insert(profile.rim.corner).first;
    return profile;
}

const Junction& JunctionCache::lookUp(const JunctionRow& row, int x)
{
    const Profile& own = profileAt(row.own, x + 1);
    const JunctionInput input{own.piece, &own.rim, profileAt(row.own, x).right,
                              profileAt(row.above, x + 1).bottom, profileAt(row.above, x).corner};
    return m_junctions.find({input.piece, input.ofLeft, input.ofAbove, input.ofDiagonal},
                            [&] { return m_builder.build(input); });
}

} // namespace tileweld
