#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

#include <QJsonObject>

namespace tileweld::bench {

/// Circles and squares two cells across, and rays 16 cells long in all directions, at random places.
QJsonObject timeProbes(const Map& map, const Collision& collision, const Outlines& outlines, int runs);

} // namespace tileweld::bench
