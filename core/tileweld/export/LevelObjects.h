#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/Materials.h"

namespace tileweld {

/// The property of the layer that the format `tiled` adds to a map.
constexpr std::string_view exportedLayerMark = "tileweld_export";

/// Whether it has such a layer.
bool isExportedCopy(const Map& map);

/// An object or entity as a game wants it, with nothing left to look up elsewhere.
struct ObjectFacts {
    int id = 0;
    std::string name;
    std::string className;
    std::string layer;
    std::string level;   ///< In a world, where each level has ids of its own; otherwise empty.
    Vec2 position;       ///< In map pixels, with its layer's offset. Of a tile object, where it is aligned.
    Vec2 size;           ///< In pixels.
    double rotation = 0; ///< Degrees clockwise about `position`.
    /// With those of its template, tile and class. A class value has all its members, an enum is text, and a
    /// file is relative to the map.
    Properties properties;
    std::string body;                    ///< "kinematic" or "dynamic" if it moves; otherwise empty.
    std::optional<std::size_t> material; ///< Of a body.
};

struct LevelObject : ObjectFacts {
    /// In map space, welded within the object: all the shapes of a body, or else those that sense. A group
    /// that blocks comes first.
    Outlines outlines;
};

/// In the order of drawing, hidden ones too. Throws Error past a limit, or Cancelled.
std::vector<LevelObject> objectsOf(const Map& map, MaterialFinder& materials, Progress* progress = nullptr);

/// The sensor groups that `objects` have a share in, as they are without those objects. Some may be empty.
Outlines sensorsWithout(const std::vector<LevelObject>& objects, const Map& map,
                        Progress* progress = nullptr);

} // namespace tileweld
