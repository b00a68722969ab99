#pragma once

#include <filesystem>

namespace tileweld {

/// Writes levels of 100 × 100 cells, each another cut from the sample's layers, and lays them out in a
/// square. Returns the world's file. A copy of its first level, in no world, is `alone/levels/level.tmx`.
std::filesystem::path writeWorld(const std::filesystem::path& folder, int levels);

} // namespace tileweld
