#pragma once

#include "tileweld/geometry/Point.h"
#include "tileweld/model/Preserved.h"

#include <filesystem>
#include <string>
#include <vector>

namespace tileweld {

/// A level's entry in a world.
struct WorldLevel {
    std::filesystem::path file; ///< Absolute.
    std::string level;          ///< Of an LDtk project; empty for a Tiled map.
    Vec2 origin;                ///< Where its pixel (0, 0) lies, in whole pixels.
    Vec2 size;                  ///< As the world's file says, so it may be stale or zero.
    bool isByPattern = false;   ///< Its place follows from its file's name.
    Preserved preserved;

    // Of an LDtk level.
    std::string iid;
    int uid = 0;
    int world = 0; ///< Into the project's.
    int depth = 0;

    std::string name() const;
    Bounds area() const { return boundsBetween(origin, origin + size); }
    bool operator==(const WorldLevel&) const = default;
};

/// Where the levels of a Tiled `.world`, or of an LDtk project, lie. The first that is listed
/// counts where they disagree.
using WorldLayout = std::vector<WorldLevel>;

/// The levels of an LDtk project that lie in one world at one depth.
struct LevelPlane {
    std::string world;
    int depth = 0;
    bool isLinear = false; ///< Then they only follow each other, and their places are those that LDtk shows.
    WorldLayout levels;
};

/// By its extension.
bool isWorldFile(const std::filesystem::path& file);

} // namespace tileweld
