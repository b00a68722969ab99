#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/collision/query/Queries.h"
#include "tileweld/weld/bucket/BucketGrid.h"

namespace tileweld {

struct Chunk;

/// A straight part of a group's outline or of one of its lines. An edge may come in several parts.
struct EdgePart {
    Segment segment;
    Surface surface = Surface::Outline;

    auto operator<=>(const EdgePart&) const = default;
};

/// All collision lies within this.
constexpr Bounds wholePlane{-limits::coordinatePx, -limits::coordinatePx, limits::coordinatePx,
                            limits::coordinatePx};

/// Walks the buckets under a probe, and shows it the edges there. It skips what is not stored, so empty
/// space and the inside of a huge shape cost nothing.
class EdgeSearch {
public:
    virtual ~EdgeSearch() = default;

    /// Buckets are taken in the direction of `heading`, so that a search that narrows can end early.
    void search(const CollisionGroup& group, OneWayRule oneWays = {}, Vec2 heading = {});

protected:
    /// Around the part of the probe that lies in `area`. It may be too large, or too small by a lattice unit.
    virtual Bounds partIn(const Bounds& area) const = 0;
    /// Is called at least once for each part that touches the probe, and for others near it.
    virtual void meet(const EdgePart& part) = 0;

    /// Nothing outside `area` is of interest any more. An empty one ends the search.
    void narrowTo(const Bounds& area);

private:
    CellRect bucketsUnderProbe(const CellRect& buckets) const;
    bool isStoppedByOneWay(const Segment& line) const;
    void searchRow(int y);
    void searchChunk(Cell position, const Chunk& chunk);

    const Field* m_field = nullptr;
    OneWayRule m_oneWayRule{};
    Vec2 m_direction;
    Window m_area{};
    CellRect m_buckets; ///< Those that touch `m_area`.
};

} // namespace tileweld
