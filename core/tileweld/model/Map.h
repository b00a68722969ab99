#pragma once

#include "tileweld/grid/Grid.h"
#include "tileweld/model/Layer.h"
#include "tileweld/model/ProjectFile.h"
#include "tileweld/model/Tileset.h"

namespace tileweld {

enum class RenderOrder { RightDown, RightUp, LeftDown, LeftUp };

/// A tileset's place in a map.
struct MapTileset {
    Gid firstGid = 1;
    Shared<Tileset> tileset;
    bool onlyForTemplates = false; ///< The map's file does not list it; a template brought it in.
    Preserved preserved;

    bool operator==(const MapTileset&) const = default;
};

/// What a gid stands for. It points into the map.
struct TileRef {
    const Tileset* tileset = nullptr; ///< Null for an empty cell, or a gid below every tileset.
    int tilesetIndex = -1;
    int id = 0;
};

/// A layer with what it inherits from its groups. It points into the map.
struct PlacedLayer {
    const Layer* layer = nullptr;
    std::vector<const Layer*> groups; ///< Outermost first.
    Vec2 offset;
    Vec2 parallax{1, 1};
    double opacity = 1;
    bool visible = true;
    bool locked = false;
};

/// A whole map as a value. A copy costs little and shares its cells, objects and tilesets until they are
/// edited, so a copy serves as an undo step or as a snapshot for another thread.
struct Map {
    std::filesystem::path path; ///< The file that it was read from, absolute; empty for a new map.
    Grid grid;
    std::string className;
    RenderOrder renderOrder = RenderOrder::RightDown;
    std::string backgroundColor; ///< "#rrggbb", "#aarrggbb", or empty.
    Vec2 parallaxOrigin;
    int nextLayerId = 1;
    int nextObjectId = 1;
    std::vector<MapTileset> tilesets; ///< By rising firstGid.
    std::vector<Layer> layers;        ///< Bottom first.
    Properties properties;
    Preserved preserved;

    // Its own file does not hold these.
    std::filesystem::path
        savedAs;          ///< Where it has been saved since, if that is not `path`. Rules go by this.
    std::string level;    ///< Its name in an LDtk project, or empty.
    std::string levelIid; ///< What it goes by there, whatever its name.
    std::vector<Shared<ProjectFile>> projectFiles;
    std::vector<Rule> flags; ///< A command's. The last that selects an owner counts.
    /// Where it lies as one of another map's `levels`. It counts as an offset of every layer.
    Vec2 origin;
    /// Maps whose shapes weld with its own. A whole world is a map that has these and no layers.
    std::vector<Shared<Map>> levels;

    const std::filesystem::path& place() const { return savedAs.empty() ? path : savedAs; }
    PropertyTypes types() const;
    /// Each is null if it has none. The types are in the LDtk project, or else in Tiled's.
    const ProjectFile* tiledProject() const;
    const ProjectFile* ldtkFile() const;
    const ProjectFile* typesFile() const;
    /// `tileweld.json`, or null.
    const ProjectFile* settingsFile() const;

    /// The `.world` that the editor has found it in, or null.
    const ProjectFile* worldFile() const;
    /// The LDtk level's, or its file's without the extension.
    std::string name() const;

    bool isWorld() const { return layers.empty() && !levels.empty(); }
    /// Itself, unless it is a whole world, and then its levels.
    std::vector<const Map*> withLevels() const;
    /// Around its cells and those of its levels, in pixels.
    Bounds bounds() const;

    TileRef tileOf(Gid gid) const;
    /// The gid of a template's tile in this map. 0 if it has none, or the map lacks its tileset.
    Gid gidOf(const ObjectTemplate& source) const;
    /// Of the tileset with that file, or -1.
    int indexOfTileset(const std::filesystem::path& file) const;
    /// Appends it above every gid in use, and returns its first. Throws Error past the limit.
    Gid addTileset(Shared<Tileset> tileset, bool onlyForTemplates = false);

    /// Its own, or the one that this LDtk layer has.
    Grid gridOf(const Layer& layer) const;
    /// Looks inside groups and parts too. Null if there is none.
    const Layer* findLayer(int id) const;
    Layer* findLayer(int id);
    /// Every layer in drawing order, each group before its members.
    std::vector<PlacedLayer> allLayers() const;
    /// The same with the parts of each LDtk layer in its place. These are what collides.
    std::vector<PlacedLayer> flatLayers() const;

    /// Of each cell and object that shows a tile, without flags.
    void forEachGid(const std::function<void(Gid)>& visit) const;
    void forEachObject(const std::function<void(const MapObject&)>& visit) const;
    /// Changes each object that `wants` picks. The others stay shared with the map's copies.
    void changeObjectsIf(const std::function<bool(const MapObject&)>& wants,
                         const std::function<void(MapObject&)>& change);
    /// Those of the map, its layers and its objects.
    void changeOwnProperties(const std::function<void(Properties&)>& change);
    /// Gives each instance of a tile template that has no gid its template's.
    void inheritTemplateTiles();

    /// The map's cells, or on an infinite map the rectangle around the used ones.
    CellRect cellBounds() const;
    /// The cells that hold a tile, over all layers.
    std::int64_t tileCount() const;

    bool operator==(const Map&) const = default;
};

/// Every picture of the map's tilesets and layers. They point into the map.
std::vector<const Image*> imagesOf(const Map& map);

} // namespace tileweld
