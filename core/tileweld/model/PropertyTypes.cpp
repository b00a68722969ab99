#include "tileweld/model/PropertyTypes.h"

#include <algorithm>

namespace tileweld {
namespace {

/// A value may be of a class whatever that is used for.
const PropertyType* typeOfValue(const Property& property, PropertyTypes types)
{
    const bool isClass = property.as<ClassValue>() != nullptr;
    if (const PropertyType* meant = isClass ? findClass(types, property.customType, "property") : nullptr) {
        return meant;
    }
    const auto found = std::ranges::find_if(types, [&](const PropertyType& type) {
        return type.isClass == isClass && type.name == property.customType;
    });
    return found != types.end() ? &*found : nullptr;
}

} // namespace

const PropertyType* findClass(PropertyTypes types, std::string_view name, std::string_view use)
{
    const auto found = std::ranges::find_if(types, [&](const PropertyType& type) {
        return type.isClass && type.name == name && std::ranges::count(type.uses, use) > 0;
    });
    return found != types.end() ? &*found : nullptr;
}

std::string meaningOf(const Property& property, PropertyTypes types)
{
    std::string names;
    const auto add = [&](const std::string& name) { names += (names.empty() ? "" : ",") + name; };
    if (const auto* list = property.as<ListValue>()) {
        for (const Property& item : list->items) {
            add(meaningOf(item, types));
        }
        return names;
    }
    const auto* number = property.as<std::int64_t>();
    const PropertyType* type = number != nullptr ? typeOfValue(property, types) : nullptr;
    if (type == nullptr) {
        return property.text();
    }
    if (!type->hasFlags) {
        return *number >= 0 && *number < std::ssize(type->values) ? type->values[*number] : property.text();
    }
    for (std::size_t bit = 0; bit < std::min<std::size_t>(type->values.size(), 63); ++bit) {
        if ((*number >> bit & 1) != 0) {
            add(type->values[bit]);
        }
    }
    return names;
}

Properties allMembersOf(const Property& property, PropertyTypes types)
{
    Properties members = property.members();
    if (const PropertyType* type = typeOfValue(property, types)) {
        for (const Property& member : type->members) {
            if (std::ranges::count(property.members(), member.name, &Property::name) == 0) {
                members.push_back(member);
            }
        }
    }
    return members;
}

void applyMemberTypes(Properties& properties, PropertyTypes types)
{
    for (Property& property : properties) {
        Properties* members = property.editMembers();
        if (members == nullptr) {
            continue;
        }
        if (const PropertyType* type =
                property.as<ClassValue>() != nullptr ? typeOfValue(property, types) : nullptr) {
            for (Property& member : *members) {
                const auto defined = std::ranges::find(type->members, member.name, &Property::name);
                if (defined == type->members.end() || !member.customType.empty()) {
                    continue;
                }
                // A value that does not fit its definition keeps the type that it came with.
                PropertyValue typed = member.editMembers() != nullptr
                                          ? member.value
                                          : parsePropertyValue(defined->type(), member.text());
                if (typed.index() == defined->value.index()) {
                    member.value = std::move(typed);
                    member.customType = defined->customType;
                }
            }
        }
        applyMemberTypes(*members, types);
    }
}

} // namespace tileweld
