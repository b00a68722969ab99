#pragma once

#include "tileweld/weld/bucket/Hash.h"
#include "tileweld/weld/bucket/Interner.h"
#include "tileweld/weld/merge/Field.h"
#include "tileweld/weld/trace/Junction.h"

namespace tileweld {

/// A parcel's rim, with numbers for it and its sides. Equal sides share theirs, so that neighbours who look
/// alike make one junction.
struct Profile {
    std::uint32_t number;
    std::uint32_t rightNumber;
    std::uint32_t bottomNumber;
    std::uint32_t cornerNumber;
    const Parcel* parcel;
    Rim rim;
};

struct ParcelKey {
    const Parcel* parcel;

    std::uint64_t hash() const { return mixHash(0, parcel); }
    bool operator==(const ParcelKey&) const = default;
};

/// Builds each distinct junction once. It serves one thread, and must not outlive the Field.
class JunctionCache {
public:
    JunctionCache(const BucketGrid& grid, JunctionDetail detail);

    const Profile& profileOf(const Parcel& parcel)
    {
        return m_profiles.find({&parcel}, [&] { return makeProfile(parcel); });
    }
    const Profile* plainProfile(std::size_t isFull) const { return m_plainProfiles[isFull]; }

    const Junction& junctionOf(const Profile& own, const Profile& left, const Profile& above,
                               const Profile& diagonal)
    {
        const JunctionKey key{std::uint64_t{own.number} << 32 | left.rightNumber,
                              std::uint64_t{above.bottomNumber} << 32 | diagonal.cornerNumber};
        return m_junctions.find(key, [&] {
            return m_builder.build(
                {own.parcel, &own.rim, &left.rim.right, &above.rim.bottom, &diagonal.rim.corner}, m_arena);
        });
    }

    /// Of four full or empty buckets. From the lowest bit: left, own, diagonal, above.
    const Junction& plainJunction(std::size_t pattern)
    {
        return m_plainJunctions[pattern] != nullptr ? *m_plainJunctions[pattern] : makePlainJunction(pattern);
    }

    /// Forgets everything if there is much, as on a map whose buckets all differ. Returns whether it did.
    bool trim();

private:
    struct JunctionKey {
        std::uint64_t ownAndLeft;
        std::uint64_t aboveAndDiagonal;

        std::uint64_t hash() const { return mixHash(mixHash(0, ownAndLeft), aboveAndDiagonal); }
        bool operator==(const JunctionKey& other) const
        {
            return ((ownAndLeft ^ other.ownAndLeft) | (aboveAndDiagonal ^ other.aboveAndDiagonal)) == 0;
        }
    };

    void start();
    const Profile* makeProfile(const Parcel& parcel);
    std::uint32_t numberOf(const Side& side);
    const Junction& makePlainJunction(std::size_t pattern);

    Arena m_arena;
    std::array<Parcel, 2> m_plainParcels; ///< Empty and full.
    std::array<const Profile*, 2> m_plainProfiles{};
    std::array<const Junction*, 16> m_plainJunctions{};
    Interner<Side, std::uint32_t> m_sides;
    std::uint32_t m_lastNumber = 0;
    Interner<ParcelKey, Profile> m_profiles;
    Interner<JunctionKey, Junction> m_junctions;
    RimBuilder m_rimBuilder;
    JunctionBuilder m_builder;
};

} // namespace tileweld
