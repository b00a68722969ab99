#pragma once

#include "tileweld/model/Preserved.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tileweld {

struct Property;
using Properties = std::vector<Property>;

struct ColorValue {
    std::string text; ///< "#aarrggbb", "#rrggbb", or empty.
    bool operator==(const ColorValue&) const = default;
};
struct FileValue {
    std::string reference; ///< From the folder of the file that has the property.
    bool operator==(const FileValue&) const = default;
};
struct ObjectValue {
    int id = 0; ///< 0 for none.
    bool operator==(const ObjectValue&) const = default;
};
struct ClassValue {
    Properties members; ///< Those that are set.
    bool operator==(const ClassValue& other) const;
};
struct ListValue {
    Properties items; ///< They have no names.
    bool operator==(const ListValue& other) const;
};
/// A type that we do not know, or text that is not of its type. It is saved as it came.
struct OpaqueValue {
    std::string type;
    std::string text;
    bool operator==(const OpaqueValue&) const = default;
};
using PropertyValue = std::variant<std::string, bool, std::int64_t, double, ColorValue, FileValue,
                                   ObjectValue, ClassValue, ListValue, OpaqueValue>;

/// From Tiled's name for the type, and the value as TMX spells it.
PropertyValue parsePropertyValue(std::string_view type, std::string_view text);

/// One of Tiled's custom properties.
struct Property {
    std::string name;
    PropertyValue value;
    std::string customType; ///< The name of its class or enum.
    Preserved preserved;

    /// Null if the value is of another type.
    template <typename Type>
    const Type* as() const
    {
        return std::get_if<Type>(&value);
    }
    template <typename Type>
    Type* as()
    {
        return std::get_if<Type>(&value);
    }

    /// What parsePropertyValue() takes. A class or a list has no text.
    std::string_view type() const;
    std::string text() const;
    /// Of a class or a list; otherwise none.
    const Properties& members() const;
    Properties* editMembers();

    bool operator==(const Property&) const = default;
};

/// Calls `visit` for each value of that type, the members of classes and lists included.
template <typename Type>
void forEachValue(Properties& properties, const auto& visit)
{
    for (Property& property : properties) {
        if (Type* value = property.as<Type>()) {
            visit(*value);
        }
        if (Properties* members = property.editMembers()) {
            forEachValue<Type>(*members, visit);
        }
    }
}

/// Tileweld's own property names ignore case, spaces, `_` and `-`.
bool isSameSettingName(std::string_view first, std::string_view second);

/// The first property called `name` in that loose sense, or null.
const Property* findSetting(const Properties& properties, std::string_view name);
/// Replaces the value of that property, keeping its spelling, or adds it.
void setSetting(Properties& properties, std::string_view name, PropertyValue value);
void removeSetting(Properties& properties, std::string_view name);

/// Reads true/false, yes/no or 1/0, in any case and any type.
std::optional<bool> parseSwitch(std::string_view text);

} // namespace tileweld
