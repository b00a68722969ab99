#pragma once

#include "tileweld/export/godot/GodotPictures.h"

namespace tileweld {

/// One Godot 4 TileSet for all the tile layers of a map that is not oblique. It has no physics: the
/// scene's bodies are the collision.
class GodotTileSet {
public:
    /// Adds it to the file, with all of each sheet that is used, and the used tiles of collections.
    GodotTileSet(const Map& map, GodotFile& file, GodotPictures& pictures);

    const std::string& reference() const { return m_reference; }
    /// Where a TileMapLayer must be for its cells to lie on the map's, in pixels.
    Vec2 layerPosition() const { return m_layerPosition; }
    /// Whether some tile leaves its cell, so that the order of drawing shows.
    bool tilesOverlap() const { return m_tilesOverlap; }

    /// The value of a TileMapLayer's tile_map_data.
    std::string cellsOf(const Layer& layer) const;

private:
    /// Its source, its place in that atlas, and its alternative.
    using AtlasTile = std::array<int, 4>;
    struct Atlas {
        std::string head;
        std::map<std::tuple<int, int, int>, std::string> tiles; ///< By row, column and alternative.
    };

    std::string layOutCells();
    void addTile(Gid gid);
    bool addAtlas(int source, const TileRef& tile, bool isSheet);
    std::string tileProperties(const TileRef& tile, Gid gid, const AtlasTile& place);

    const Map* m_map;
    GodotPictures* m_pictures;
    std::map<Gid, AtlasTile> m_tiles; ///< Without those that are left out.
    std::map<int, Atlas> m_atlases;
    std::map<Gid, int> m_sourcesOfLoneTiles;
    std::string m_reference;
    Vec2 m_layerPosition;
    bool m_tilesOverlap = false;
};

} // namespace tileweld
