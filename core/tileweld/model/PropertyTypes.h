#pragma once

#include "tileweld/model/EntityDefinition.h"
#include "tileweld/model/Properties.h"

#include <map>
#include <span>

namespace tileweld {

/// A class or an enum, as a Tiled or an LDtk project defines them.
struct PropertyType {
    std::string name;
    bool isClass = false;
    Properties members;              ///< Of a class, with their defaults.
    std::vector<std::string> uses;   ///< Of a class: "tile", "object", "layer", "property" and so on.
    std::vector<std::string> values; ///< Of an enum.
    bool hasFlags = false;
    bool storesNumber = false; ///< Of an enum: its values are saved as positions or bits, not as names.
    int id = 0;                ///< Unique in its project. Maps go by the name.
    std::string color;         ///< Of a class's objects: "#aarrggbb", or empty for the default.
    bool drawsFill = true;
    Preserved preserved;
    std::optional<EntityDefinition> entity;     ///< Of an LDtk class.
    std::map<std::string, EnumValueLook> looks; ///< Of an LDtk enum's values.
    bool isExternal = false; ///< An LDtk enum that mirrors another file, and is not edited.

    bool operator==(const PropertyType&) const = default;
};
using PropertyTypes = std::span<const PropertyType>;

/// The first with that name and use, or null.
const PropertyType* findClass(PropertyTypes types, std::string_view name, std::string_view use);

/// The class or enum of a value, or null.
const PropertyType* typeOfValue(const Property& property, PropertyTypes types);

/// One more than the highest id.
int nextTypeId(PropertyTypes types);

/// The names that a value of that enum stands for. A position that it lacks gives the number.
std::vector<std::string> enumNamesOf(const PropertyValue& value, const PropertyType& type);
/// The reverse. With a name that the enum lacks, the value is text, so that the name is kept.
PropertyValue enumValueOf(std::vector<std::string> names, const PropertyType& type);

/// What a new property of that class or enum is, but for its name.
Property newPropertyOf(const PropertyType& type);

/// A value as settings and selectors see it: an enum by its names, and a list with commas between its items.
std::string meaningOf(const Property& property, PropertyTypes types);

/// The members of a class value: those that are set, and the defaults of the others.
Properties allMembersOf(const Property& property, PropertyTypes types);

/// Gives the members of class values the types that their classes define, which JSON does not store.
void applyMemberTypes(Properties& properties, PropertyTypes types);

} // namespace tileweld
