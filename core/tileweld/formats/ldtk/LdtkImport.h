#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/formats/reading/Loader.h"

// The parts of importing one LDtk level.
namespace tileweld::io {

constexpr Whole ldtkSize{1, limits::coordinatePx};

/// An array of two coordinates.
Vec2 readLdtkPair(const Element& owner, std::string_view name);

/// The definition with that `uid` in the project's list `kind`, or none.
Element findLdtkDefinition(const Element& project, std::string_view kind, int uid);

/// Turns the tiles of Tiles, AutoLayer and IntGrid layers into tile layers, and where they must, objects.
class LdtkTiles {
public:
    LdtkTiles(const Element& project, Loader& loader) : m_project(project), m_loader(loader) {}

    /// Bottom first and still without names: as many as it takes to stack the tiles in their order.
    std::vector<Layer> importLayer(const Element& instance, const Element& definition);
    /// The level's background picture, cropped and scaled, as a tile object.
    std::optional<Layer> importBackground(const Element& level);

private:
    struct Sheet {
        Gid firstGid = 0; ///< 0 if the tileset has no picture.
        Tileset tileset;
        std::map<Cell, Gid> strays; ///< By source pixel: tiles that Tiled's way of cutting the sheet misses.
    };

    Sheet& sheetOf(const Element& instance);
    Gid gidOf(Sheet& sheet, const Element& tile);
    Image imageAt(const Element& reference);

    Element m_project;
    Loader& m_loader;
    std::map<int, Sheet> m_sheets; ///< By uid.
};

/// A solid group with a layer for each value.
Layer importIntGrid(const Element& instance, const Element& definition, Loader& loader);

/// Object ids by iid.
using EntityIds = std::map<std::string, int>;
/// Numbers the entities of all layers first, so that fields can refer to them.
EntityIds numberEntities(const std::vector<Element>& instances, Map& map);
Layer importEntities(const Element& instance, const EntityIds& ids, Map& map);
Properties importFields(const Element& owner, const EntityIds& ids);

} // namespace tileweld::io
