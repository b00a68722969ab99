#pragma once

#include "tileweld/analysis/problems/Survey.h"
#include "tileweld/analysis/problems/TileSnaps.h"
#include "tileweld/analysis/problems/Witnesses.h"

#include <set>

namespace tileweld::problems {

/// Finds the cause of each finding, drops those that were drawn on purpose, and groups the rest.
/// It points to the map and the snaps.
class Blame {
public:
    Blame(const Map& map, const TileSnaps& snaps, Progress* progress);

    void add(const Finding& finding);
    /// With a near miss for each tile that has a slip and has not been blamed for it.
    std::vector<Problem> problems(const TileUses& uses);

private:
    enum class Reason { MissesEdge, LayerOffset, Mismatch, OwnShape, Groups };
    struct Cause {
        ProblemKind kind;
        Reason reason;
        Culprit culprit;
        std::string_view group;
        std::string_view other;

        auto operator<=>(const Cause&) const = default;
    };
    struct Tally {
        std::size_t count = 0;
        double size = 0;
        std::vector<ProblemPlace> places;
        std::set<Culprit> neighbours;
    };

    /// Of m_witnesses. Nothing if the finding is no fault.
    std::optional<Cause> causeOf(const Finding& finding) const;
    std::optional<Culprit> tileThatMisses() const;
    std::optional<Culprit> shiftedLayer() const;
    bool isOneDrawing(const Finding& finding) const;
    const WitnessFinder& finder();
    std::string describe(const Cause& cause, const Tally& tally, std::span<const Culprit> culprits) const;
    bool continuesSlope(const EdgeMiss& miss, const TileUse& use);
    bool failsToFillCell(const TileSnap& snap, const TileUse& use);
    std::optional<EdgeMiss> slipOf(const TileSnap& snap, const TileUse& use);

    const Map* m_map;
    const TileSnaps* m_snaps;
    Progress* m_progress;
    std::optional<WitnessFinder> m_finder; ///< A tidy map never needs it.
    std::vector<Witness> m_witnesses;
    std::size_t m_firstSideCount = 0; ///< How many of them are at the finding's first side.
    std::map<Cause, Tally> m_tallies;
};

} // namespace tileweld::problems
