#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/geometry/Transform.h"
#include "tileweld/model/Map.h"
#include "tileweld/model/MapObject.h"

namespace tileweld {

/// An object, and where it is drawn. Three spaces meet here: the object's own coordinates, the stored
/// coordinates that its position is in, and the pixels of the map or the tile that it lies on.
struct PlacedObject {
    int key = 0; ///< What its host knows it by.
    Shared<MapObject> object;
    Transform projection; ///< From stored coordinates to pixels.
    Transform frame;      ///< From its own coordinates to pixels.
    Bounds box;           ///< In its own coordinates.

    /// For any object but a tile object.
    static PlacedObject plain(int key, Shared<MapObject> object, const Transform& projection);
    static PlacedObject onMap(const Map& map, Shared<MapObject> object, Vec2 layerOffset);

    bool hasPoints() const;
    bool isClosed() const;
    /// Where its position lies, in pixels.
    Vec2 origin() const { return projection(object->position); }
    /// In pixels. A point, or a box without a size, is one point.
    std::vector<Vec2> outline() const;
    Bounds bounds() const;
    /// In pixels; 0 inside a closed shape.
    double distanceTo(Vec2 pixel) const;
    bool touches(const Bounds& area) const;

    MapObject moved(Vec2 pixels) const;
    /// Clockwise about a pixel.
    MapObject rotated(Vec2 centre, double degrees) const;
    /// Its size and points times `factors`, with its origin taken to the pixel `newOrigin`.
    MapObject scaled(Vec2 factors, Vec2 newOrigin) const;
    /// Mirrored on screen about the vertical or horizontal line through a pixel.
    MapObject mirrored(Vec2 centre, bool horizontally) const;
};

Bounds boundsOf(const std::vector<PlacedObject>& objects);
Vec2 centreOf(const Bounds& bounds);

/// Drops the noise that transforms leave in the last digits, which would otherwise reach the file.
double withoutNoise(double value);
Vec2 withoutNoise(Vec2 point);

} // namespace tileweld
