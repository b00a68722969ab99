#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/model/Map.h"

#include <optional>

namespace tileweld::automap {

/// A rule map as its file has it.
struct RuleSource {
    Shared<Map> map;                ///< Only its path, if it could not be read.
    std::optional<Message> failure; ///< Why not.
    std::vector<Message> warnings;
    std::vector<std::filesystem::path> files; ///< All that it needs, found or not.
};

} // namespace tileweld::automap
