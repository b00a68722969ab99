#pragma once

#include "tileweld/model/Properties.h"

#include <span>

namespace tileweld {

/// A class or an enum of a Tiled project.
struct PropertyType {
    std::string name;
    bool isClass = false;
    Properties members;              ///< Of a class, with their defaults.
    std::vector<std::string> uses;   ///< Of a class: "tile", "object", "layer", "property" and so on.
    std::vector<std::string> values; ///< Of an enum.
    bool hasFlags = false;

    bool operator==(const PropertyType&) const = default;
};
using PropertyTypes = std::span<const PropertyType>;

/// The first with that name and use, or null.
const PropertyType* findClass(PropertyTypes types, std::string_view name, std::string_view use);

/// A value as settings and selectors see it: an enum by its names, and a list with commas between its items.
std::string meaningOf(const Property& property, PropertyTypes types);

/// The members of a class value: those that are set, and the defaults of the others.
Properties allMembersOf(const Property& property, PropertyTypes types);

/// Gives the members of class values the types that their classes define, which JSON does not store.
void applyMemberTypes(Properties& properties, PropertyTypes types);

} // namespace tileweld
