#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

#include <QJsonObject>

namespace tileweld::bench {

/// Runs one peer in this process, and prints a line of milliseconds and area for each run.
void runPeer(const QString& name, const Map& map, int runs);

/// Runs each peer in a process of its own, so that it can be stopped after `limitSeconds`. `arguments` give
/// that process the map. Throws Error if a peer's area or hits are not ours.
QJsonObject timePeers(const QStringList& arguments, const Collision& collision, const Outlines& outlines,
                      int limitSeconds);

} // namespace tileweld::bench
