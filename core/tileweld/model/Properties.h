#pragma once

#include "tileweld/model/Preserved.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tileweld {

/// One of Tiled's custom properties.
struct Property {
    std::string name;
    std::string type = "string"; ///< Or int, float, bool, color, file, object, class, list.
    std::string value;           ///< As TMX spells it.
    std::string customType;
    std::vector<Property> members; ///< Of a class, or the nameless items of a list.
    Preserved preserved;

    bool operator==(const Property&) const = default;
};

using Properties = std::vector<Property>;

/// Tileweld's own property names ignore case, spaces, `_` and `-`.
bool isSameSettingName(std::string_view first, std::string_view second);

/// The first property called `name` in that loose sense, or null.
const Property* findSetting(const Properties& properties, std::string_view name);
/// Replaces the type and value of that property, keeping its spelling, or adds it.
void setSetting(Properties& properties, std::string_view name, std::string_view type, std::string_view value);
void removeSetting(Properties& properties, std::string_view name);

/// Reads true/false, yes/no or 1/0, in any case and any type.
std::optional<bool> parseSwitch(std::string_view text);

} // namespace tileweld
