#pragma once

#include "tileweld/collision/Merger.h"
#include "tileweld/export/Export.h"

namespace tileweld::test {

/// A map with its collision.
struct Level {
    std::string name;
    Map map;
    Collision collision;
    Outlines outlines;

    Level(std::string levelName, Map levelMap);
};

/// The sample, the cases and some random maps.
const std::vector<Level>& manyLevels();
const Level& sampleLevel();

/// Of 16 px cells: a flat floor at y = 160 from x = 0 to 3200, a closed cave whose inside runs from
/// (16, 16) to (144, 112), a one-way platform at y = 100 from x = 200 to 264, a two-sided line at y = 100
/// from x = 300 to 364, and water from (400, 64) to (464, 160).
Level playground();

/// Floors of 32 px tiles at y = 64, from x = 0 to 384, with one kind of joint at x = 128 and 256 each. The
/// last, called "step", rises there instead, which must stop a box.
const std::vector<Level>& jointedFloors();

/// Ground at y = 64 with ice from x = 64 to 96, the kinematic object 2 at (128, 64), and the triggers 3 and 4
/// side by side from x = 256.
Level furnishedLevel();

/// One block for each of several names that would break out of a careless writer's quotes.
Level hostileNames();

struct PointQuery {
    Vec2 point;
    /// Bit 0 if the point hits `solid`; the other groups follow in the order of their names.
    std::int64_t categories;
};

/// Seeded points around the level's corners, more than `marginPx` from any edge or line. They keep as far
/// from the edges of `exported`, which engines count either way, and clear of the joints between floors.
std::vector<PointQuery> queriesFor(const Level& level, double marginPx, const ExportGeometry& exported = {});

} // namespace tileweld::test
