#pragma once

#include "tileweld/formats/reading/Loader.h"

namespace tileweld::io {

Property readProperty(const Element& element);
Properties readProperties(const Element& owner);
/// JSON before Tiled 1.2 has an object of values, and another of their types.
Properties readOldProperties(const Element& values, const Element& types);

/// The ids of all layers and objects in their order, and the next free ones.
std::vector<int> idsOf(const Map& map);

/// The points of a polygon or polyline.
std::vector<Vec2> readPoints(const Element& shape);

WangId readWangId(const Element& wangTile);
/// Old Wang sets also list flipped tiles, which say nothing of their own.
bool isFlippedWangTile(const Element& wangTile);
/// Before Tiled 0.15 an image layer had `x` and `y` instead of an offset.
bool hasOldImageOffset(const Element& layer);
/// Whether an object's child or member of a shape's name gives it that shape.
bool isShapeMark(const Element& mark);
/// What an instance of a template would override by saying this much.
Aspects markedAspects(const Element& object);
/// The bytes of a picture inside the file; empty if there is none. `image` is an `<image>` or its JSON owner.
std::string readEmbeddedImage(const Element& image);
std::optional<ImageRect> readImageRect(const Element& tile);
/// The layer around a tile's shapes, without them. The model has no place for it.
Layer readShapeLayer(const Element& element);

/// The Wang sets of a tileset, with its old terrains as one more. `tiles` are its tiles' elements by id.
/// Returns whether any of them has a form from before Tiled 1.5.
bool readWangSets(const Element& element, const std::map<int, Element>& tiles, Tileset& tileset);

/// Reads Tiled's files, XML or JSON, with the files that they refer to. Throws Error or Cancelled.
class TiledReader {
public:
    explicit TiledReader(Loader& loader) : m_loader(loader), m_map(loader.result.map) {}

    /// Into the loader's result.
    void readMap(const Element& root);
    Tileset readTilesetFile(const std::filesystem::path& file);
    ObjectTemplate readTemplateFile(const std::filesystem::path& file);
    Tile readTile(const Element& element);

private:
    /// With the types that the project gives to members.
    Properties typedProperties(const Element& owner) const;
    void readTilesets(const Element& root);
    Shared<Tileset> externalTileset(const Element& source);
    Tileset readTileset(const Element& element);
    Image readImage(const Element& owner);

    /// Holds all the layers against the limits, before any is decoded.
    void reserveCells(const Element& owner);
    std::vector<Layer> readLayers(const Element& owner);
    Layer readLayer(const Element& element);
    TileLayer readTileLayer(const Element& element, Layer& layer);
    void readCells(const Element& holder, CellRect area, const std::string& subject, TileLayer& layer);
    void noteGid(const Element& place, const std::string& subject, Gid gid);

    MapObject readObject(const Element& element);
    TemplateRef objectTemplate(const Element& source);
    void placeTemplateTiles();

    Loader& m_loader;
    Map& m_map;
    Gid m_highestGid = 0;
    std::map<std::filesystem::path, Shared<Tileset>> m_tilesets;
    std::map<std::filesystem::path, TemplateRef> m_templates;
};

/// Throws Error unless the file is what Tiled calls `kind`: a map, tileset or template.
void expectRoot(const Element& root, std::string_view kind);

} // namespace tileweld::io
