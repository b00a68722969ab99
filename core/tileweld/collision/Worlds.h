#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/model/Map.h"

// A world's collision is that of a map whose `levels` are the world's.
namespace tileweld {

/// `levels` have their origins, and there is at least one.
Map worldOf(std::vector<Shared<Map>> levels);

/// Of Map::withLevels(). Namesakes go by their paths from the world's folder.
std::vector<std::string> levelNamesOf(const Map& map);

/// A world has one method: that of all its levels, or else exact. The warnings say what its levels disagree
/// on.
std::vector<Message> settleDisagreements(Map& world);

} // namespace tileweld
