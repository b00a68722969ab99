#pragma once

#include "PolygonSet.h"
#include "Settings.h"

#include <functional>

// The rules of what collides: from tiles and objects to shapes on the lattice, before any merging.
namespace tileweld {

enum class ShapeKind {
    Area,   ///< A ring in either winding. If it crosses itself it fills even-odd.
    Line,   ///< An open polyline.
    OneWay, ///< An open line with its solid side on the right hand.
};

struct Shape {
    std::string group;
    ShapeKind kind = ShapeKind::Area;
    std::vector<Point> points;
};

/// The shapes of one layer's tiles and objects. It points into the map.
class LayerShapes {
public:
    LayerShapes(const Map& map, const PlacedLayer& layer);

    /// False if the layer is switched off.
    bool canCollide() const { return m_settings.collides.value_or(true); }

    /// Relative to the anchor of whichever cell holds the tile, with the layer's offset.
    /// Both throw Error if a point lies past the coordinate limit.
    std::vector<Shape> ofTile(Gid gid) const;
    /// In map space.
    std::vector<Shape> ofObject(const MapObject& object) const;

private:
    const Map* m_map;
    const Layer* m_layer;
    OwnSettings m_settings;
    Vec2 m_offset;
    double m_weld;
};

/// Calls `visit` for every shape of the map, in map space. Plain and slow: merging does not use it.
void forEachShape(const Map& map, const std::function<void(const Shape&)>& visit);

} // namespace tileweld
