#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/export/ExportOptions.h"
#include "tileweld/model/Map.h"

#include <set>

// A group's category or layer in an engine. It never depends on which other groups a level has, unless a bare
// export has to guess.
namespace tileweld {

struct GroupBit {
    int bit = 0;
    bool isGuess = false; ///< Nothing pins it, and it is not one of the groups with a bit of their own.
};

/// Guesses follow the order of names, from the lowest bit that nothing claims, and may pass the format's
/// last.
std::map<std::string, GroupBit> proposeBits(const std::set<std::string>& groups, const Map& map,
                                            const ExportOptions& options);

/// The same, held against the format and ExportOptions::unpinned. All are 0 in a format without bits.
/// Throws Error that names the group.
std::map<std::string, int> assignBits(const std::set<std::string>& groups, const Map& map,
                                      const ExportOptions& options, std::vector<Message>& warnings);

} // namespace tileweld
