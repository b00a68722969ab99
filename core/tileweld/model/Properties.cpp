#include "tileweld/model/Properties.h"

#include "tileweld/base/Text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace tileweld {
namespace {

auto isCalled(std::string_view name)
{
    return [name](const Property& property) { return isSameSettingName(property.name, name); };
}

/// In the order of PropertyValue.
constexpr std::array<std::string_view, 9> propertyTypeNames{"string", "bool",   "int",   "float", "color",
                                                            "file",   "object", "class", "list"};

template <typename Integer>
std::optional<Integer> parseInteger(std::string_view text)
{
    text = trimmed(text);
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

struct ValueSpelling {
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(bool isOn) const { return isOn ? "true" : "false"; }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(double number) const { return formatNumber(number); }
    std::string operator()(const ColorValue& color) const { return color.text; }
    std::string operator()(const FileValue& file) const { return file.reference; }
    std::string operator()(ObjectValue object) const { return std::to_string(object.id); }
    std::string operator()(const ClassValue& /*value*/) const { return {}; }
    std::string operator()(const ListValue& /*value*/) const { return {}; }
    std::string operator()(const OpaqueValue& value) const { return value.text; }
};

} // namespace

bool ClassValue::operator==(const ClassValue& other) const
{
    return members == other.members;
}

bool ListValue::operator==(const ListValue& other) const
{
    return items == other.items;
}

PropertyValue parsePropertyValue(std::string_view type, std::string_view text)
{
    const auto orOpaque = [&](const auto& parsed) -> PropertyValue {
        return parsed ? PropertyValue(*parsed) : OpaqueValue{std::string(type), std::string(text)};
    };
    if (type == "string") {
        return std::string(text);
    }
    if (type == "bool") {
        return orOpaque(parseSwitch(text));
    }
    if (type == "int") {
        return orOpaque(parseInteger<std::int64_t>(text));
    }
    if (type == "float") {
        return orOpaque(parseNumber(text));
    }
    if (type == "color") {
        return ColorValue{std::string(text)};
    }
    if (type == "file") {
        return FileValue{std::string(text)};
    }
    if (const std::optional<int> id = parseInteger<int>(text); id && type == "object") {
        return ObjectValue{*id};
    }
    if (text.empty() && (type == "class" || type == "list")) {
        return type == "class" ? PropertyValue(ClassValue()) : ListValue();
    }
    return OpaqueValue{std::string(type), std::string(text)};
}

std::string_view Property::type() const
{
    return as<OpaqueValue>() != nullptr ? as<OpaqueValue>()->type : propertyTypeNames[value.index()];
}

std::string Property::text() const
{
    return std::visit(ValueSpelling(), value);
}

const Properties& Property::members() const
{
    static const Properties none;
    return as<ClassValue>() != nullptr  ? as<ClassValue>()->members
           : as<ListValue>() != nullptr ? as<ListValue>()->items
                                        : none;
}

Properties* Property::editMembers()
{
    return as<ClassValue>() != nullptr  ? &as<ClassValue>()->members
           : as<ListValue>() != nullptr ? &as<ListValue>()->items
                                        : nullptr;
}

bool isSameSettingName(std::string_view first, std::string_view second)
{
    const auto takeLetter = [](std::string_view& name) {
        name.remove_prefix(std::min(name.find_first_not_of(" _-"), name.size()));
        const int letter = name.empty() ? -1 : static_cast<unsigned char>(name.front());
        name.remove_prefix(name.empty() ? 0 : 1);
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    while (!first.empty() || !second.empty()) {
        if (takeLetter(first) != takeLetter(second)) {
            return false;
        }
    }
    return true;
}

const Property* findSetting(const Properties& properties, std::string_view name)
{
    const auto found = std::ranges::find_if(properties, isCalled(name));
    return found == properties.end() ? nullptr : &*found;
}

void setSetting(Properties& properties, std::string_view name, PropertyValue value)
{
    auto found = std::ranges::find_if(properties, isCalled(name));
    if (found == properties.end()) {
        // Tiled keeps properties sorted by name; adding in that order saves it a change.
        const auto later =
            std::ranges::find_if(properties, [&](const Property& other) { return other.name > name; });
        found = properties.insert(later, Property{.name = std::string(name)});
    }
    found->value = std::move(value);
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
