#include "tileweld/export/godot/GodotValues.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/Quoting.h"

#include <charconv>
#include <cmath>

namespace tileweld {
namespace {

std::string godotValue(const Property& property)
{
    if (property.as<ClassValue>() != nullptr) {
        return godotProperties(property.members());
    }
    if (property.as<ListValue>() != nullptr) {
        std::string items;
        for (const Property& item : property.members()) {
            items += (items.empty() ? "" : ", ") + godotValue(item);
        }
        return '[' + items + ']';
    }
    if (const auto* number = property.as<double>(); number != nullptr && std::isfinite(*number)) {
        return floatText(*number);
    }
    if (const auto* color = property.as<ColorValue>()) {
        const auto channels = channelsOfColor(color->text);
        return channels ? godotColor(*channels) : "null";
    }
    const bool isBare = property.as<bool>() != nullptr || property.as<std::int64_t>() != nullptr ||
                        property.as<ObjectValue>() != nullptr;
    return isBare ? property.text() : godotString(property.text());
}

} // namespace

std::optional<std::array<double, 4>> channelsOfColor(std::string_view text)
{
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    if ((text.size() != 6 && text.size() != 8) || end != text.data() + text.size()) {
        return std::nullopt;
    }
    const auto channel = [bits](int shift) { return ((bits >> shift) & 0xff) / 255.0; };
    return std::array{channel(16), channel(8), channel(0), text.size() == 8 ? channel(24) : 1};
}

std::string godotColor(const std::array<double, 4>& channels)
{
    constexpr double millionths = 1e6;
    std::string text;
    for (const double channel : channels) {
        text +=
            (text.empty() ? "Color(" : ", ") + formatNumber(std::round(channel * millionths) / millionths);
    }
    return text + ')';
}

std::string godotDictionary(const std::vector<std::pair<std::string, std::string>>& entries)
{
    std::string text;
    for (const auto& [key, value] : entries) {
        text += (text.empty() ? "" : ", ") + godotString(key) + ": " + value;
    }
    return '{' + text + '}';
}

std::string godotProperties(const Properties& properties)
{
    std::vector<std::pair<std::string, std::string>> entries;
    for (const Property& property : properties) {
        entries.emplace_back(property.name, godotValue(property));
    }
    return godotDictionary(entries);
}

} // namespace tileweld
