#pragma once

#include "tileweld/geometry/Point.h"
#include "tileweld/grid/Cell.h"
#include "tileweld/model/Properties.h"

#include <filesystem>

namespace tileweld {

enum class ObjectShape { Rectangle, Ellipse, Capsule, Polygon, Polyline, Point, Text, Tile };

struct ObjectText {
    std::string text;
    std::string fontFamily = "sans-serif";
    int pixelSize = 16;
    std::string color = "#000000";
    std::string horizontalAlignment = "left"; ///< Or center, right, justify.
    std::string verticalAlignment = "top";    ///< Or center, bottom.
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;

    bool operator==(const ObjectText&) const = default;
};

/// What an instance of a template overrides as a whole. Each is a bit of Aspects.
namespace aspect {
enum : unsigned {
    Name = 1,
    Class = 2,
    Size = 4,
    Tile = 8,
    Rotation = 16,
    Opacity = 32,
    Visible = 64,
    Shape = 128
};
}
using Aspects = unsigned;

struct ObjectTemplate;

/// Null for none. It compares by what it points to.
struct TemplateRef : std::shared_ptr<const ObjectTemplate> {
    TemplateRef() = default;
    TemplateRef(ObjectTemplate content);
    bool operator==(const TemplateRef& other) const;
};

/// An object on an object layer, or a collision shape of a tile. An instance of a template holds the
/// values in force, its own or inherited, except that `properties` are its own only.
struct MapObject {
    int id = 0;
    std::string name;
    std::string className;
    ObjectShape shape = ObjectShape::Rectangle;
    Vec2 position;       ///< As in the file, so unprojected on isometric and oblique maps.
    Vec2 size;           ///< For a tile object, 0 means the tile's own.
    double rotation = 0; ///< Degrees clockwise about `position`.
    double opacity = 1;
    bool visible = true;
    Gid gid = 0;              ///< Of a tile object, in the map's numbering.
    std::vector<Vec2> points; ///< Of a polygon or polyline, relative to `position`.
    ObjectText text;
    Properties properties;
    TemplateRef objectTemplate;
    Preserved preserved;
    Aspects pinned = 0; ///< Overridden, though they have the template's value.
    std::string iid;    ///< Of an LDtk entity.
    Vec2 pivot;         ///< Of an LDtk entity: the point of its box, from 0 to 1, whose place the file has.

    bool operator==(const MapObject& other) const = default;
};

struct ObjectTemplate {
    std::filesystem::path path;    ///< Absolute.
    MapObject object;              ///< Its gid counts from 1 in `tileset`, so that it suits every map.
    bool missing = false;          ///< The file was not found; the reference is kept for saving.
    std::filesystem::path tileset; ///< Of a tile object.
    Preserved preserved;

    bool operator==(const ObjectTemplate&) const = default;
};

inline TemplateRef::TemplateRef(ObjectTemplate content)
    : shared_ptr(std::make_shared<const ObjectTemplate>(std::move(content)))
{
}

inline bool TemplateRef::operator==(const TemplateRef& other) const
{
    return get() == other.get() || (get() != nullptr && other.get() != nullptr && **this == *other);
}

} // namespace tileweld
