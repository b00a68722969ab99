#pragma once

#include "editor/features/objects/editing/ObjectHost.h"

#include <optional>

namespace tileweld {

/// The box around selected objects that carries the handles for resizing and rotating. It turns with a
/// single object, and is upright around several.
class SelectionFrame {
public:
    /// Names a resizing handle by its side: each of x and y is -1, 0 or 1.
    using Side = Vec2;

    /// `reach` is the radius of a handle, in pixels.
    SelectionFrame(std::vector<PlacedObject> objects, double reach);

    const std::vector<PlacedObject>& objects() const { return m_objects; }
    /// None where there is nothing to stretch; no middle ones where they would crowd the corners.
    std::vector<Side> sides() const;
    /// The corner or the middle of a side of the box, in pixels.
    Vec2 pixelOf(Side side) const { return m_frame(ownPoint(side)); }
    /// Just outside that, so that a small object can still be taken hold of between its handles.
    Vec2 handleOf(Side side) const;
    std::optional<Vec2> rotationHandle() const;

    /// The objects after a side has been pulled to `pixel`.
    ObjectsByKey resized(Side side, Vec2 pixel, bool keepsAspect, bool fromCentre) const;

private:
    Vec2 ownPoint(Side side) const;
    Vec2 outwards(Side side) const;
    bool mustKeepAspect() const;

    std::vector<PlacedObject> m_objects;
    double m_reach;
    Transform m_frame;
    Bounds m_box;
};

} // namespace tileweld
