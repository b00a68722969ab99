#pragma once

#include "tileweld/formats/MapFile.h"

namespace tileweld {

/// Which plane of an LDtk project is meant, where it has several.
struct PlaneChoice {
    std::string world;
    std::optional<int> depth;
};

/// A Tiled map; the level that the options name, alone; or else the whole of a `.world` or an LDtk project,
/// in LoadedMap::levels. Throws Error, listing the choices where there is no such level or no one plane, or
/// Cancelled.
LoadedMap readMapOrWorld(const std::filesystem::path& file, const ReadOptions& options,
                         const PlaneChoice& choice = {});

/// The whole world in which the options' level lies, and that level's index in it.
std::pair<LoadedMap, std::size_t> readWorldOfLevel(const std::filesystem::path& file,
                                                   const ReadOptions& options,
                                                   const PlaneChoice& choice = {});

/// A map does not name its world, so this looks beside it and above it: up to the project's folder, or one
/// up. Throws Error.
std::optional<ProjectFile> findWorldOf(const std::filesystem::path& mapFile, const ReadOptions& options = {});

} // namespace tileweld
