#pragma once

#include "tileweld/model/Map.h"

#include <memory>

class QPainter;

namespace tileweld {

class ImageCache;
class Sprites;

/// Draws a map as Tiled does. Painters are in map pixels. Use it from one thread; the map outlives it.
class MapRenderer {
public:
    MapRenderer(const Map& map, ImageCache& images);
    ~MapRenderer();

    /// These three add no layer offset, so they serve for previews too. Gids are the map's.
    void drawTile(QPainter& painter, Cell cell, Gid gid);
    /// A few cells, at a cost that follows them and not the view.
    void drawPreview(QPainter& painter, const TileGrid& cells, const Bounds& exposed);
    void drawObject(QPainter& painter, const MapObject& object, const ObjectLayer& layer);

    /// With its offset, opacity, tint and blend mode, but no parallax. A group draws nothing itself.
    void drawLayer(QPainter& painter, const PlacedLayer& layer, const Bounds& exposed);
    /// The colours of an LDtk layer's values, whether or not rules draw over them. It adds no offset.
    void drawValues(QPainter& painter, const Layer& layer, const Bounds& exposed);
    /// Every visible layer.
    void drawMap(QPainter& painter, const Bounds& exposed);

    /// Which frame animated tiles show. At first it is 0.
    void setTime(std::int64_t milliseconds);
    /// Around the animated tiles that drawLayer() has drawn.
    const Bounds& animatedArea() const { return m_animatedArea; }

private:
    /// The cells whose tiles reach into `exposed`, in the map's render order.
    void drawCells(QPainter& painter, const TileGrid& cells, const Bounds& exposed);
    void drawObjects(QPainter& painter, const ObjectLayer& layer, const Bounds& exposed);
    void drawImageLayer(QPainter& painter, const ImageLayer& layer, const Bounds& exposed);
    void drawLdtkLayer(QPainter& painter, const Layer& layer, const Bounds& exposed);
    /// False if its class has no picture that can be shown.
    bool drawEntityPicture(QPainter& painter, const MapObject& entity, const PropertyType& type);
    /// Whether a cell of that many map pixels is too small on the screen to be drawn on its own.
    static bool isFar(const QPainter& painter, double cellArea);
    /// Its top-left corner goes there.
    void drawTileAt(QPainter& painter, Vec2 topLeft, Gid gid);

    const Map& m_map;
    ImageCache& m_images;
    std::unique_ptr<Sprites> m_sprites;
    Bounds m_reach;
    Bounds m_animatedInLayer;
    Bounds m_animatedArea;
};

} // namespace tileweld
