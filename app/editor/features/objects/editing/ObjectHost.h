#pragma once

#include "tileweld/edit/objects/PlacedObject.h"

#include <QString>

#include <map>
#include <set>

namespace tileweld {

using ObjectKeys = std::set<int>;
using ObjectsByKey = std::map<int, MapObject>;

/// Where the objects that an ObjectEditor works on live: on a map's layers, or among a tile's shapes.
class ObjectHost {
public:
    virtual ~ObjectHost() = default;

    /// Those that can be edited, bottom first.
    virtual std::vector<PlacedObject> objects() const = 0;
    virtual ObjectKeys selection() const = 0;
    virtual void select(const ObjectKeys& keys) = 0;
    /// The selected ones among objects().
    virtual std::vector<PlacedObject> selectedObjects() const;

    /// Where a new object would lie.
    virtual PlacedObject place(const MapObject& object) const = 0;
    /// The snapping rule, in stored coordinates. `toggled` is true while Ctrl is held.
    virtual Vec2 snapped(Vec2 stored, bool toggled) const = 0;
    /// How far Shift with an arrow key moves, in pixels.
    virtual Vec2 largeStep() const = 0;
    /// Screen pixels per pixel.
    virtual double zoom() const = 0;

    /// Each is one undo step called `text`, unless a drag is open. Added objects become the selection.
    virtual void add(const QString& text, const std::vector<MapObject>& objects) = 0;
    virtual void replace(const QString& text, const ObjectsByKey& objects) = 0;
    virtual void remove(const QString& text, const ObjectKeys& keys) = 0;

    /// The changes between these two are one undo step.
    virtual void beginDrag() = 0;
    virtual void endDrag() = 0;
};

} // namespace tileweld
