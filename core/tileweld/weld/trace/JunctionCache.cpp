#include "tileweld/weld/trace/JunctionCache.h"

namespace tileweld {

JunctionCache::JunctionCache(const BucketGrid& grid, JunctionDetail detail)
    : m_plainParcels{Parcel{grid.windowOf({0, 0}), {}, false, false},
                     Parcel{grid.windowOf({0, 0}), {}, true, true}},
      m_builder(detail)
{
    start();
}

void JunctionCache::start()
{
    m_lastNumber = 1; // 0 and 1 are the sides without ports.
    m_plainJunctions = {};
    m_plainProfiles = {&profileOf(m_plainParcels[0]), &profileOf(m_plainParcels[1])};
}

bool JunctionCache::trim()
{
    constexpr std::size_t mostProfiles = 1 << 11;
    constexpr std::size_t mostJunctions = 1 << 16;
    if (m_profiles.size() <= mostProfiles && m_junctions.size() <= mostJunctions) {
        return false;
    }
    m_junctions.clear();
    m_profiles.clear();
    m_sides.clear();
    m_arena.clear();
    start();
    return true;
}

const Profile* JunctionCache::makeProfile(const Parcel& parcel)
{
    if (m_builder.detail() == JunctionDetail::Border && parcel.innerCount > 0 &&
        parcel.outerEdges().empty()) {
        return m_plainProfiles[parcel.isCornerSolid ? 1 : 0];
    }
    const Rim rim = m_rimBuilder.build(parcel, m_arena);
    return m_arena.add(Profile{++m_lastNumber, numberOf(rim.right), numberOf(rim.bottom),
                               numberOf(rim.corner), &parcel, rim});
}

std::uint32_t JunctionCache::numberOf(const Side& side)
{
    if (side.ports.empty()) {
        return side.isSolidBefore ? 1 : 0;
    }
    if (side.ports[0].passing != Segment{}) { // No other side has that edge in that place.
        return ++m_lastNumber;
    }
    return m_sides.find(side, [&] { return m_arena.add(++m_lastNumber); });
}

const Junction& JunctionCache::makePlainJunction(std::size_t pattern)
{
    const auto plain = [&](int bit) -> const Profile& { return *m_plainProfiles[pattern >> bit & 1]; };
    return *(m_plainJunctions[pattern] = &junctionOf(plain(1), plain(0), plain(3), plain(2)));
}

} // namespace tileweld
