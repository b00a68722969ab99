#pragma once

#include "render/OutlineIndex.h"
#include "tileweld/analysis/reach/Terrain.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/model/Map.h"

#include <box2d/box2d.h>

namespace tileweld {

/// What a fixture of the level was made from.
struct LevelFixture {
    const ExportGroup* group;
    Box2dKind kind;
    const Material* material; ///< Null for none.
};

/// The options of the export that a play test runs on: those of the map's first box2d target, or the
/// format's own. The scale is always set.
ExportOptions playedExportOptions(const Map& map);

/// A Box2D world that holds what the box2d format writes for the neighbourhood of a point. It is built on any
/// one thread and may then pass to another. Positions are in map pixels unless they are Box2D's.
class PlayLevel {
public:
    /// `character` beats the project's. Throws Error if that makes no sense or the map cannot be merged, or
    /// Cancelled.
    PlayLevel(const Map& map, Vec2 around, const CharacterSettings& character = {},
              Progress* progress = nullptr);

    /// Nothing farther from the point is loaded, so the map needs no levels beyond.
    static Bounds mostLoadedAround(const Map& map, Vec2 point);

    b2World& world() { return m_world; }
    /// Null for a fixture that is not the level's.
    const LevelFixture* originOf(b2Fixture& fixture) const;
    const ExportGeometry& geometry() const { return m_geometry; }
    const reach::Figures& figures() const { return m_figures; }
    /// The same shapes, as they are for the character in a side view.
    const reach::Terrain& terrain() const { return m_terrain; }
    /// How many convex pieces were too long and thin for single precision, and are missing.
    std::size_t lostPieces() const { return m_lostPieces; }

    /// The shorter side of a cell, by which the balls and the loaded area scale.
    double tilePixels() const { return m_tilePixels; }
    float tileMeters() const { return static_cast<float>(m_tilePixels / m_pixelsPerMeter); }
    /// Box2D's origin is near the loaded area, where single precision is finest.
    b2Vec2 toMeters(Vec2 pixel) const;
    Vec2 toMap(b2Vec2 meters) const;

    /// Whether everything within that many tiles of the point is loaded.
    bool covers(Vec2 point, double tiles) const;
    /// Around the map and whatever is loaded.
    const Bounds& extent() const { return m_extent; }
    bool isSolidAt(Vec2 point) const { return !m_solids.polygonsAt(point).empty(); }
    /// The point itself if a box of that size, in tiles, fits there. Otherwise the nearest place on the map
    /// where it does, if there is one within `searchedTiles`.
    std::optional<Vec2> roomNear(Vec2 point, Vec2 size) const;

    static constexpr int searchedTiles = 24;

private:
    void addShape(b2Body& body, const ExportGroup& group, const Box2dShape& whole, Point origin);
    void addFixture(b2Body& body, const LevelFixture& origin, std::span<const Point> points);
    bool fits(Vec2 centre, Vec2 size) const;

    double m_tilePixels;
    Vec2 m_origin;
    Bounds m_extent;
    Bounds m_area;
    double m_pixelsPerMeter;
    ExportGeometry m_geometry;
    OutlineIndex m_solids; ///< Chains have no inside.
    reach::Figures m_figures;
    reach::Terrain m_terrain;
    std::vector<LevelFixture> m_fixtures;
    std::size_t m_lostPieces = 0;
    b2World m_world{{0, 0}};
};

} // namespace tileweld
