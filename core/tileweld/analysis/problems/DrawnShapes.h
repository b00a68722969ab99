#pragma once

#include "tileweld/model/Map.h"

// Shapes as the designer drew them: reading their points, and writing them back.
namespace tileweld::problems {

struct DrawnShape {
    std::size_t index = 0; ///< Into the tile's shapes.
    ObjectShape type = ObjectShape::Rectangle;
    std::vector<Vec2> points; ///< In the pixels of the tile's image, after the map's weld.

    bool isOpen() const { return type == ObjectShape::Polyline && points.front() != points.back(); }
    /// A polyline that ends where it starts is a polygon.
    ObjectShape apparentType() const
    {
        return type == ObjectShape::Polyline && !isOpen() ? ObjectShape::Polygon : type;
    }
    bool isRound() const { return type == ObjectShape::Ellipse || type == ObjectShape::Capsule; }
    bool operator==(const DrawnShape&) const = default;
};

/// Whether it is of a kind that can collide.
bool isOutlined(const MapObject& object);

/// Those that are not switched off. The tile has an entry.
std::vector<DrawnShape> drawnShapesOf(const TileRef& tile, double weld);

/// The shape with those points, one for each of its own. A rectangle stays one if it can.
MapObject withPoints(MapObject shape, const Transform& projection, std::span<const Vec2> points);

bool isOnWholePixels(const MapObject& object);
/// Each corner goes to a multiple of `cell` if that is within `reach`, and else to a whole pixel. Round and
/// freely turned shapes stay as they are.
MapObject onWholePixels(MapObject object, Vec2 cell, double reach);

} // namespace tileweld::problems
