#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

#include <QJsonObject>

namespace tileweld::bench {

/// From the loaded map to finished polygons, `runs` times over. No result is kept from one run to the next.
QJsonObject timeBuild(const Map& map, int runs);

/// Single-cell edits that change the outline, each until the hit test and its chunks' drawing are current.
QJsonObject timeEdits(const Map& original);
/// The same for moving one colliding object by up to a cell. Nothing if there is none.
QJsonObject timeMoves(const Map& original);

/// One edit that empties every tile and fills every gap in up to 1024×1024 cells, until the hit test is
/// current.
QJsonObject timeLargeEdit(const Map& original, int runs);

/// Different random points over the collision's bounds; always the same ones.
std::vector<Vec2> randomPoints(const Outlines& outlines, std::size_t count);

/// The indexed test, and the plain crossing test over every polygon.
QJsonObject timeHits(const Collision& collision, const Outlines& outlines, int runs);

} // namespace tileweld::bench
