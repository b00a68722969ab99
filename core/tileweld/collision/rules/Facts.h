#pragma once

#include "tileweld/collision/rules/Shapes.h"

namespace tileweld {

/// The property of the layer that the format `tiled` adds to a map.
constexpr std::string_view exportedLayerMark = "tileweld_export";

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
    /// With those of its template, tile and class. A class value has all its members, and an enum is text.
    Properties properties;
    std::string body;                    ///< "kinematic" or "dynamic" if it moves; otherwise empty.
    std::optional<std::size_t> material; ///< Of a body.
};

/// Makes the file values of properties, which stand in the file `holder`, lead from where a game needs them.
using Rebase = std::function<void(Properties&, const std::filesystem::path& holder)>;

/// As in ObjectFacts, sorted by name.
Properties resolvedProperties(const Map& map, const Owner& owner, const Rebase& rebase);
/// In the order of drawing, hidden ones too, but not those that an export has added.
void forEachPlacedObject(const Map& level,
                         const std::function<void(const LayerShapes&, const MapObject&)>& visit);
/// Without its level and material.
ObjectFacts factsOf(const LayerShapes& layer, const MapObject& object, const Rebase& rebase);

} // namespace tileweld
