#pragma once

#include "tileweld/model/Image.h"
#include "tileweld/model/MapObject.h"

#include <array>
#include <map>

namespace tileweld {

struct AnimationFrame {
    int tileId = 0;
    int durationMs = 0;

    bool operator==(const AnimationFrame&) const = default;
};

/// What a tileset says about one tile. Most tiles of a sheet have no such entry.
struct Tile {
    std::string className;
    double probability = 1;
    Image image;                        ///< In an image collection.
    std::optional<ImageRect> imageRect; ///< The part of `image` that is the tile.
    std::vector<MapObject> shapes;      ///< Collision shapes, from the tile image's top-left corner.
    std::vector<AnimationFrame> animation;
    Properties properties;
    Properties shapeLayerProperties; ///< Of the layer around its shapes, where old files have the tile's.
    Preserved preserved;

    bool operator==(const Tile&) const = default;
};

/// Colours clockwise from the top: top, top-right, right, ... top-left. 0 is unset, 1 the first colour.
using WangId = std::array<std::uint8_t, 8>;

struct WangColor {
    std::string name;
    std::string color; ///< "#rrggbb"
    int tileId = -1;
    double probability = 1;
    Properties properties;
    Preserved preserved;

    bool operator==(const WangColor&) const = default;
};

enum class WangType { Corner, Edge, Mixed };

/// A terrain set. Terrains of Tiled before 1.5 are read as one corner set.
struct WangSet {
    std::string name;
    WangType type = WangType::Corner;
    int tileId = -1;
    std::vector<WangColor> colors;
    std::map<int, WangId> tiles; ///< By tile id.
    Properties properties;
    Preserved preserved;

    bool operator==(const WangSet&) const = default;
};

/// How the terrain brush may vary a tile.
struct AllowedTransformations {
    bool flipHorizontally = false;
    bool flipVertically = false;
    bool rotate = false;
    bool preferUntransformed = false;

    bool operator==(const AllowedTransformations&) const = default;
};

enum class ObjectAlignment {
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight
};

struct Tileset {
    std::filesystem::path path; ///< Absolute. Empty for a tileset embedded in its map.
    bool missing = false;       ///< The file was not found; the reference is kept for saving.
    std::string name;
    std::string className;
    int tileWidth = 0; ///< In an image collection, only the greatest.
    int tileHeight = 0;
    int spacing = 0;
    int margin = 0;
    int tileCount = 0;
    int columns = 0;
    /// What the file states, if the sheet has had another width since and nobody has said how to follow. Or
    /// 0.
    int formerColumns = 0;
    Image image; ///< The sheet. Empty in an image collection.
    Vec2 tileOffset;
    ObjectAlignment objectAlignment = ObjectAlignment::Unspecified;
    bool rendersAtGridSize = false;
    bool preservesAspect = false;
    bool hasIsometricGrid = false; ///< Then its shapes are stored unprojected.
    int gridWidth = 0;
    int gridHeight = 0;
    AllowedTransformations transformations;
    std::map<int, Tile> tiles; ///< By tile id.
    std::vector<WangSet> wangSets;
    Properties properties;
    Preserved preserved;

    bool isCollection() const { return image.isEmpty(); }
    /// Null if the tileset says nothing about that tile.
    const Tile* findTile(int id) const;
    bool hasTile(int id) const;
    /// One more than the highest tile id: how many gids the tileset takes up.
    int idCount() const;
    /// The picture that holds the tile, and where in it. The rectangle's size is the tile's own size.
    const Image& imageOf(int id) const;
    ImageRect imageRectOf(int id) const;

    bool operator==(const Tileset&) const = default;
};

/// How many tiles fit along one side of a sheet. As in Tiled, the margin counts once.
int tilesAlong(int imageLength, int tileLength, int margin, int spacing);

} // namespace tileweld
