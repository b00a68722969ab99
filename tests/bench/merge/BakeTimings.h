#pragma once

#include "tileweld/model/Map.h"

#include <QJsonObject>

namespace tileweld::bench {

/// Saves that many copies of the map as a project, and times a bake of it beside loading and merging them.
QJsonObject timeBake(const Map& map, int levelCount, const std::string& format, int runs);

} // namespace tileweld::bench
