#pragma once

#include "editor/features/objects/editing/ObjectHost.h"
#include "tileweld/edit/shapes/TileShapes.h"

#include <functional>

namespace tileweld {

class Session;

/// The first selected tile. It points into the map.
struct CurrentTile {
    const Tileset* tileset;
    int tilesetIndex;
    int id;
    const Grid* grid; ///< The map's.

    static std::optional<CurrentTile> of(const Session& session);
    std::span<const MapObject> shapes() const { return shapesOf(*tileset, id); }
    Vec2 size() const { return tileSizeOf(*tileset, id); }
    Transform footprint() const { return footprintOn(*grid, *tileset, id); }
};

/// Lets the object editors work on the shapes of the current tile. Keys are indices into its shapes.
/// The other selected tiles get each new shape too, and their like shapes follow each change.
class ShapeHost : public ObjectHost {
public:
    /// Snapping is to this many parts of the tile's sides, or one of these.
    static constexpr int snapOff = 0;
    static constexpr int snapToPixels = 1;

    explicit ShapeHost(Session& session) : m_session(session) {}

    int snapping() const { return m_snapping; }
    void setSnapping(int parts) { m_snapping = parts; }
    void setZoom(double zoom) { m_zoom = zoom; }
    /// Then every point can be taken hold of at once: no selection stands for all shapes, and a rectangle
    /// becomes a polygon when a corner moves.
    void setEditsPoints(bool edits) { m_editsPoints = edits; }

    std::vector<PlacedObject> objects() const override;
    ObjectKeys selection() const override;
    void select(const ObjectKeys& keys) override;
    PlacedObject place(const MapObject& object) const override;
    Vec2 snapped(Vec2 stored, bool toggled) const override;
    Vec2 largeStep() const override;
    double zoom() const override { return m_zoom; }
    void add(const QString& text, const std::vector<MapObject>& objects) override;
    void replace(const QString& text, const ObjectsByKey& objects) override;
    void remove(const QString& text, const ObjectKeys& keys) override;
    void beginDrag() override;
    void endDrag() override;
    /// For when the tile changes under a drag, whose further edits are then ignored.
    void abandonDrag();

private:
    using Change = std::function<void(Tileset&, const std::vector<int>& selectedTileIds)>;

    Transform projection() const;
    /// With `revises`, a change during a drag starts again from the shapes as the drag found them.
    void change(const QString& text, bool revises, const Change& apply);

    Session& m_session;
    int m_snapping = snapToPixels;
    double m_zoom = 1;
    bool m_editsPoints = false;
    bool m_isDragging = false;
};

} // namespace tileweld
