#include "tileweld/model/PropertyTypes.h"

#include "tileweld/base/Text.h"

#include <algorithm>

namespace tileweld {
namespace {

constexpr std::size_t mostFlagBits = 63;

} // namespace

// A value may be of a class whatever that is used for.
const PropertyType* typeOfValue(const Property& property, PropertyTypes types)
{
    const bool isClass = property.as<ClassValue>() != nullptr;
    if (const PropertyType* meant = isClass ? findClass(types, property.customType, "property") : nullptr) {
        return meant;
    }
    const auto found = std::ranges::find_if(types, [&](const PropertyType& type) {
        return type.isClass == isClass && type.name == property.customType;
    });
    return found != types.end() && !property.customType.empty() ? &*found : nullptr;
}

const PropertyType* findClass(PropertyTypes types, std::string_view name, std::string_view use)
{
    const auto found = std::ranges::find_if(types, [&](const PropertyType& type) {
        return type.isClass && type.name == name && std::ranges::count(type.uses, use) > 0;
    });
    return found != types.end() ? &*found : nullptr;
}

int nextTypeId(PropertyTypes types)
{
    return types.empty() ? 1 : std::ranges::max_element(types, {}, &PropertyType::id)->id + 1;
}

std::vector<std::string> enumNamesOf(const PropertyValue& value, const PropertyType& type)
{
    std::vector<std::string> names;
    const auto* number = std::get_if<std::int64_t>(&value);
    const std::string text = Property{.value = value}.text();
    if (!type.hasFlags) {
        const bool isListed = number != nullptr && *number >= 0 && *number < std::ssize(type.values);
        names.push_back(isListed ? type.values[static_cast<std::size_t>(*number)] : text);
    } else if (number == nullptr) {
        std::ranges::transform(commaSeparated(text), std::back_inserter(names),
                               [](std::string_view name) { return std::string(name); });
        std::erase(names, "");
    } else {
        for (std::size_t bit = 0; bit < std::min(type.values.size(), mostFlagBits); ++bit) {
            if ((*number >> bit & 1) != 0) {
                names.push_back(type.values[bit]);
            }
        }
    }
    return names;
}

PropertyValue enumValueOf(std::vector<std::string> names, const PropertyType& type)
{
    const auto positionOf = [&](const std::string& name) -> std::int64_t {
        return std::ranges::find(type.values, name) - type.values.begin();
    };
    std::ranges::stable_sort(names, {}, positionOf);
    const auto known = static_cast<std::int64_t>(type.hasFlags ? std::min(type.values.size(), mostFlagBits)
                                                               : type.values.size());
    if (!type.storesNumber || (!names.empty() && positionOf(names.back()) >= known) ||
        (!type.hasFlags && names.size() > 1)) {
        return joinedByCommas(names);
    }
    std::int64_t number = 0;
    for (const std::string& name : names) {
        number |= type.hasFlags ? std::int64_t{1} << positionOf(name) : positionOf(name);
    }
    return number;
}

Property newPropertyOf(const PropertyType& type)
{
    if (type.isClass) {
        return {.value = ClassValue(), .customType = type.name};
    }
    std::vector<std::string> names;
    if (!type.hasFlags && !type.values.empty()) {
        names.push_back(type.values.front());
    }
    return {.value = enumValueOf(std::move(names), type), .customType = type.name};
}

std::string meaningOf(const Property& property, PropertyTypes types)
{
    if (const auto* list = property.as<ListValue>()) {
        std::vector<std::string> items;
        std::ranges::transform(list->items, std::back_inserter(items),
                               [&](const Property& item) { return meaningOf(item, types); });
        return joinedByCommas(items);
    }
    const PropertyType* type =
        property.as<std::int64_t>() != nullptr ? typeOfValue(property, types) : nullptr;
    return type != nullptr ? joinedByCommas(enumNamesOf(property.value, *type)) : property.text();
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
