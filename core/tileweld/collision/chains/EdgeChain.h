#pragma once

#include "tileweld/collision/Collision.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

class SourceIndex;

enum class ChainKind : std::uint8_t { Boundary, Open, OneWay };

/// A stretch of a ring or line within one chunk. Unlike a ring, it is found without leaving the chunk.
struct EdgeChain {
    ChainKind kind = ChainKind::Boundary;
    Line points; ///< At least two. A loop repeats its first point.
    /// A point further along the edges that it continues in, or its own end point where there is none.
    Point before{};
    Point after{};

    auto operator<=>(const EdgeChain&) const = default;
};

/// An edge belongs to the chunk that holds its middle, so none is cut off the lattice. Where a floor passes
/// onto another of the collision's, the chains are as a JointCutter makes them. Sorted.
std::vector<EdgeChain> chainsIn(const Collision& collision, const CollisionGroup& group, Cell chunk);
/// The same for the per-tile method: each of the map's shapes on its own.
std::vector<EdgeChain> unmergedChainsIn(const SourceIndex& shapes, const CollisionGroup& group, Cell chunk);

/// At least the chunks that have chains.
std::vector<Cell> chunksWithChains(const CollisionGroup& group);

/// The chunks that the edges in `area` belong to, with repeats.
std::vector<Cell> chunksWithChains(const CollisionGroup& group, const Bounds& area);

} // namespace tileweld
