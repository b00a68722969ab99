#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/formats/syntax/Element.h"
#include "tileweld/model/Map.h"

// How LDtk's files spell things, for the reader and the writer. Each table is in the order of its enum.
namespace tileweld::io::ldtk {

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

constexpr Names<4> layerKinds{"IntGrid", "Entities", "Tiles", "AutoLayer"};
constexpr Names<4> worldLayouts{"Free", "GridVania", "LinearHorizontal", "LinearVertical"};
constexpr Names<4> nameCases{"Capitalize", "Uppercase", "Lowercase", "Free"};
constexpr Names<3> checkers{"None", "Horizontal", "Vertical"};
constexpr Names<2> tileModes{"Single", "Stamp"};
constexpr Names<3> limitScopes{"PerLayer", "PerLevel", "PerWorld"};
constexpr Names<3> limitBehaviours{"DiscardOldOnes", "PreventAdding", "MoveLastOne"};
constexpr Names<4> entityLooks{"Rectangle", "Ellipse", "Cross", "Tile"};
constexpr Names<7> pictureFits{"Cover",           "FitInside",         "Repeat",   "Stretch",
                               "FullSizeCropped", "FullSizeUncropped", "NineSlice"};
constexpr Names<4> referenceTargets{"Any", "OnlySame", "OnlyTags", "OnlySpecificEntity"};
constexpr Names<11> fieldTypes{"F_Int",  "F_Float", "F_Bool", "F_String",    "F_Text", "F_Color",
                               "F_Path", "F_Point", "F_Tile", "F_EntityRef", "F_Enum"};
/// As a game's loader sees them.
constexpr Names<11> fieldTypeTitles{"Int",      "Float", "Bool", "String",    "Multilines", "Color",
                                    "FilePath", "Point", "Tile", "EntityRef", "Enum"};

/// One of those names, in its very letters.
struct Word : Choice {
    std::optional<int> parse(std::string_view text) const
    {
        const auto found = std::ranges::find(names, text);
        return found != names.end() ? std::optional(static_cast<int>(found - names.begin())) : std::nullopt;
    }
};

constexpr Whole length{1, limits::coordinatePx};
constexpr Whole gap{0, limits::coordinatePx};
constexpr Whole distance{-limits::coordinatePx, limits::coordinatePx};
/// Leaves room for new ones.
constexpr Whole uid{-1, 1 << 30};

/// LDtk writes null where it has no value.
template <typename Kind, typename Value>
Value valueOr(const Element& owner, std::string_view name, const Kind& kind, const Value& fallback)
{
    return owner.child(name) ? owner.get(name, kind, fallback) : fallback;
}

inline int uidOf(const Element& owner, std::string_view name = "uid")
{
    return valueOr(owner, name, uid, noUid);
}

/// A word that is not known, as from an older or later LDtk, counts as the fallback.
template <typename Value>
Value wordOr(const Element& owner, std::string_view name, std::span<const std::string_view> names,
             Value fallback)
{
    const Element word = owner.child(name);
    const std::optional<int> index = word ? Word{{names}}.parse(word.node().value) : std::nullopt;
    return index ? static_cast<Value>(*index) : fallback;
}

std::string_view wordOf(std::span<const std::string_view> names, auto value)
{
    return names[static_cast<std::size_t>(value)];
}

template <typename Kind>
auto listOf(const Element& owner, std::string_view name, const Kind& kind)
{
    using Item = std::conditional_t<std::is_same_v<Kind, Whole>, int, decltype(owner.as(kind))>;
    std::vector<Item> items;
    for (const Element& item : owner.array(name)) {
        items.push_back(static_cast<Item>(item.as(kind)));
    }
    return items;
}

/// An array of two coordinates.
inline Vec2 pairOf(const Element& owner, std::string_view name)
{
    const Element pair = owner.required(name);
    if (!pair.is(Node::Kind::Array) || pair.node().children.size() != 2) {
        pair.refuse("it must have two numbers");
    }
    const std::vector<Element> numbers = pair.items();
    return {numbers[0].as(Pixels{}), numbers[1].as(Pixels{})};
}

/// The members `stem` + "X" and `stem` + "Y".
inline Vec2 axesOf(const Element& owner, const std::string& stem, Vec2 fallback = {})
{
    return {valueOr(owner, stem + 'X', Pixels{}, fallback.x),
            valueOr(owner, stem + 'Y', Pixels{}, fallback.y)};
}

inline Vec2 pivotOf(const Element& owner, const std::string& stem)
{
    const Vec2 pivot = axesOf(owner, stem);
    return {std::clamp(pivot.x, 0.0, 1.0), std::clamp(pivot.y, 0.0, 1.0)};
}

} // namespace tileweld::io::ldtk
