#pragma once

#include "tileweld/model/Map.h"

// LDtk's fields as properties. An owner holds the values that are set, and its class the defaults.
// - A null is an OpaqueValue of the field's type without text, or empty text.
// - A point is the text "column,row", and a tile "x,y,width,height".
// - A reference is an ObjectValue within the level, and otherwise an OpaqueValue with the entity's iid.
namespace tileweld {

/// Of the class that has the levels' fields. No entity can be called so.
constexpr std::string_view levelClassName = "Level fields";

/// Null if there is none.
const PropertyType* findType(PropertyTypes types, int uid);
const FieldDefinition* findField(const PropertyType* type, std::string_view name);

/// One value of that field, or one item of it, from its text.
Property fieldItemOf(const FieldDefinition& field, const std::optional<std::string>& text,
                     PropertyTypes types);
/// What such a value is until it is set.
Property defaultItemOf(const FieldDefinition& field, PropertyTypes types);
/// The reverse of fieldItemOf(). Nothing for a null.
std::optional<std::string> textOfFieldItem(const Property& item);
/// Gives each LDtk class the members that its fields stand for.
void updateMembers(std::vector<PropertyType>& types);

/// The owner's own value, or else its class's. `type` has that field.
const Property& valueOfField(const FieldDefinition& field, const Properties& own, const PropertyType& type);
/// The items of a list, or else the value itself.
std::span<const Property> itemsOf(const Property& value);
/// Of a point or a tile. Empty unless the text is that many whole numbers.
std::vector<int> numbersOf(std::string_view text, std::size_t count);
/// 0xRRGGBB, of "#rrggbb" or "#aarrggbb".
int rgbOf(std::string_view color);
/// "#rrggbb"
std::string colorOfRgb(int rgb);

/// The picture that one value of a field stands for, if the field gives its owner one.
std::optional<SheetPart> pictureOfField(const FieldDefinition& field, const Property& value,
                                        PropertyTypes types);
/// That of the first such field, or else of its class.
std::optional<SheetPart> pictureOfEntity(const MapObject& entity, const PropertyType& type,
                                         PropertyTypes types);

} // namespace tileweld
