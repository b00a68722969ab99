#pragma once

#include "editor/features/objects/editing/ObjectHost.h"

namespace tileweld {

class Editor;

/// The objects on the current map's shown and unlocked layers. Keys are object ids, and new objects go on
/// the current layer, which must be an object layer.
class MapObjectHost : public ObjectHost {
public:
    explicit MapObjectHost(Editor& editor) : m_editor(editor) {}

    std::vector<PlacedObject> objects() const override { return placedObjects(nullptr); }
    ObjectKeys selection() const override;
    void select(const ObjectKeys& keys) override;
    std::vector<PlacedObject> selectedObjects() const override;

    PlacedObject place(const MapObject& object) const override;
    /// To whole pixels, or to the grid; Ctrl gives whichever of the two the View menu does not.
    Vec2 snapped(Vec2 stored, bool toggled) const override;
    Vec2 largeStep() const override;
    double zoom() const override;

    void add(const QString& text, const std::vector<MapObject>& objects) override;
    void replace(const QString& text, const ObjectsByKey& objects) override;
    void remove(const QString& text, const ObjectKeys& keys) override;
    void beginDrag() override;
    void endDrag() override;

    /// Those of the selection that may be changed.
    ObjectKeys editableSelection() const;

private:
    /// Given null, all of them.
    std::vector<PlacedObject> placedObjects(const ObjectKeys* keys) const;
    PlacedObject placeAt(Shared<MapObject> object, Vec2 layerOffset) const;

    Editor& m_editor;
};

} // namespace tileweld
