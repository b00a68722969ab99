#include "tileweld/model/Properties.h"

#include "tileweld/base/Text.h"

#include <algorithm>

namespace tileweld {
namespace {

std::string settingKey(std::string_view name)
{
    std::string key = asciiLowercase(name);
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return key;
}

auto isCalled(std::string_view name)
{
    return [name](const Property& property) { return isSameSettingName(property.name, name); };
}

} // namespace

bool isSameSettingName(std::string_view first, std::string_view second)
{
    return settingKey(first) == settingKey(second);
}

const Property* findSetting(const Properties& properties, std::string_view name)
{
    const auto found = std::ranges::find_if(properties, isCalled(name));
    return found == properties.end() ? nullptr : &*found;
}

void setSetting(Properties& properties, std::string_view name, std::string_view type, std::string_view value)
{
    auto found = std::ranges::find_if(properties, isCalled(name));
    if (found == properties.end()) {
        // Tiled keeps properties sorted by name; adding in that order saves it a change.
        const auto later =
            std::ranges::find_if(properties, [&](const Property& other) { return other.name > name; });
        found = properties.insert(later, Property{.name = std::string(name)});
    }
    found->type = type;
    found->value = value;
}

void removeSetting(Properties& properties, std::string_view name)
{
    std::erase_if(properties, isCalled(name));
}

std::optional<bool> parseSwitch(std::string_view text)
{
    const std::string word = asciiLowercase(trimmed(text));
    const std::optional<double> number = parseNumber(word);
    if (word == "true" || word == "yes" || number == 1.0) {
        return true;
    }
    if (word == "false" || word == "no" || number == 0.0) {
        return false;
    }
    return std::nullopt;
}

} // namespace tileweld
