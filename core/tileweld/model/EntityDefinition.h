#pragma once

#include "tileweld/geometry/Point.h"
#include "tileweld/model/Image.h"

#include <optional>
#include <vector>

// What LDtk says of a class or an enum beyond what Tiled does.
namespace tileweld {

/// Stands for no definition where LDtk's files have a `uid`.
constexpr int noUid = -1;

/// A part of an LDtk tileset's picture.
struct SheetPart {
    int tileset = noUid;
    ImageRect rect;

    bool operator==(const SheetPart&) const = default;
};

struct FieldDefinition {
    enum class Type { Int, Float, Bool, String, Text, Color, Path, Point, Tile, Reference, Enum };
    enum class Targets { Any, SameClass, Tagged, OneClass };

    int uid = noUid;
    std::string name;
    Type type = Type::Int;
    int enumUid = noUid;
    int tilesetUid = noUid; ///< Of a tile.
    bool isArray = false;
    bool canBeNull = false;
    std::optional<std::string>
        fallback; ///< The default of the value, or of each item, as a property spells it.
    std::optional<double> least;
    std::optional<double> most;
    std::optional<double> leastItems;
    std::optional<double> mostItems;

    // Of a reference.
    Targets targets = Targets::Any;
    int targetUid = noUid;
    std::vector<std::string> targetTags;
    bool mayLeaveLevel = true;
    bool isSymmetrical = false;

    bool givesColor = false; ///< To its owner.
    bool givesPicture = false;
    bool isInContents = false; ///< The project's table of contents.

    bool operator==(const FieldDefinition&) const = default;
};

/// Of an entity or, with only its fields, of the levels.
struct EntityDefinition {
    enum class Scope { Layer, Level, World };
    enum class AtLimit { DiscardOldest, Refuse, MoveLast };
    enum class Look { Rectangle, Ellipse, Cross, Picture };
    enum class Fit { Cover, Inside, Repeat, Stretch, Cropped, Uncropped, NineSlice };

    std::vector<FieldDefinition> fields; ///< The class has a member for each.
    std::vector<std::string> tags;
    Vec2 size{16, 16};
    Vec2 pivot; ///< From 0 to 1.
    bool resizesX = false;
    bool resizesY = false;
    bool keepsAspect = false;
    Vec2 leastSize; ///< 0 for no limit.
    Vec2 mostSize;
    int mostCount = 0; ///< 0 for no limit.
    Scope scope = Scope::Level;
    AtLimit atLimit = AtLimit::MoveLast;
    Look look = Look::Rectangle;
    Fit fit = Fit::Inside;
    std::optional<SheetPart> picture;
    bool isInContents = false;

    bool operator==(const EntityDefinition&) const = default;
};

struct EnumValueLook {
    int color = 0; ///< 0xRRGGBB
    std::optional<SheetPart> picture;

    bool operator==(const EnumValueLook&) const = default;
};

} // namespace tileweld
