#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/model/MapDiff.h"

namespace tileweld {

class MapFeed;

/// Where an update may have changed the collision.
struct CollisionChange {
    bool everywhere = false;
    std::vector<Bounds> areas; ///< In pixels, unless `everywhere`.
};

/// Keeps a Collision in step with a map as it is edited. Use it from one thread at a time.
class Merger {
public:
    Merger();
    ~Merger();
    Merger(Merger&& other) noexcept;
    Merger& operator=(Merger&& other) noexcept;

    /// Makes collision() equal to a merge from scratch of the map after `changes`, which need not start from
    /// the last map merged. Changed cells and objects redo only their neighbourhood, while a change to tile
    /// shapes, settings or the colliding layers redoes everything.
    /// Throws Error past a limit, or Cancelled. collision() then stays as it was, and the next update
    /// starts from scratch.
    CollisionChange update(const MapDiff& changes, Progress* progress = nullptr);
    /// For a caller that has no diff at hand.
    CollisionChange update(const Shared<Map>& map, Progress* progress = nullptr);

    const Collision& collision() const { return m_collision; }

private:
    std::unique_ptr<MapFeed> m_feed;
    Collision m_collision;
};

/// Merges once. Throws as Merger::update does.
Collision merge(const Map& map, Progress* progress = nullptr);

} // namespace tileweld
