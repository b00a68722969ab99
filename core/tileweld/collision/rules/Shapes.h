#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/Dots.h"

#include <functional>

// The rules of what collides: from tiles and objects to shapes on the lattice, before any merging.
namespace tileweld {

/// The shapes of one layer's tiles and objects. It points into the map.
class LayerShapes {
public:
    LayerShapes(const Map& map, const PlacedLayer& layer);

    /// False if the layer is switched off.
    bool canCollide() const { return m_settings.collides.value_or(true); }

    /// Relative to the anchor of whichever cell holds the tile, with the layer's offset.
    /// This and the next two throw Error if a shape is past a limit.
    std::vector<Shape> ofTile(Gid gid) const;
    /// In map space. An object that moves in the game adds none.
    std::vector<Shape> ofObject(const MapObject& object) const;
    /// What it would add if it stood still.
    std::vector<Shape> ofObjectAtRest(const MapObject& object) const;
    /// A tile's shapes moved into map space.
    std::vector<Shape> inCell(std::vector<Shape> shapes, Cell cell) const;

    /// Whether the same tile or object gives the same shapes on both, if their maps' grids and tilesets
    /// agree.
    bool hasSameRules(const LayerShapes& other) const
    {
        return m_settings == other.m_settings && m_offset == other.m_offset && m_weld == other.m_weld &&
               m_method == other.m_method && m_cell == other.m_cell && m_rules.decideAlike(other.m_rules);
    }
    const Map& map() const { return *m_map; }
    const Rules& rules() const { return m_rules; }
    const Resolved& settings() const { return m_settings; }
    const Layer& layer() const { return *m_layer; }
    Vec2 offset() const { return m_offset; }

private:
    std::vector<Shape> ofObject(const MapObject& object, const Resolved& settings) const;
    /// `whole` is what a solid tile without shapes fills, in the pixels of its image.
    std::vector<Shape> ofPlacedTile(const TileRef& tile, const Resolved& settings, const Transform& placement,
                                    const std::vector<Vec2>& whole) const;
    /// Under the dots method: a speck at each dot, which sets that dot of the map and no other.
    void addSpecks(DotMask dots, const TileRef& tile, const Resolved& settings, const Transform& toMap,
                   std::vector<Shape>& shapes) const;
    Error errorAt(const std::string& place, const Error& error) const;

    const Map* m_map;
    const Layer* m_layer;
    Rules m_rules;
    Resolved m_settings;
    std::vector<Vec2>
        m_cell; ///< What a solid tile fills, in its own pixels, if the layer has a grid of its own.
    Vec2 m_offset;
    double m_weld;
    Method m_method;
};

/// The tile and object layers that are not switched off: the map's own, or with those of its levels after
/// them.
std::vector<LayerShapes> ownCollidingLayers(const Map& map);
std::vector<LayerShapes> collidingLayers(const Map& map);

/// Calls `visit` for every shape of the map, in map space. Plain and slow: the incremental merge does not use
/// it.
void forEachShape(const Map& map, const std::function<void(const Shape&)>& visit);

} // namespace tileweld
