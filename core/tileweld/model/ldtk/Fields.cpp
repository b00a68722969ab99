#include "tileweld/model/ldtk/Fields.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"

#include <charconv>

namespace tileweld {
namespace {

std::string_view propertyTypeOf(FieldDefinition::Type type)
{
    constexpr std::array<std::string_view, 11> names{"int",  "float",  "bool",   "string", "string", "color",
                                                     "file", "string", "string", "object", "string"};
    return names[static_cast<std::size_t>(type)];
}

} // namespace

const PropertyType* findType(PropertyTypes types, int uid)
{
    const auto found = std::ranges::find(types, uid, &PropertyType::id);
    return found != types.end() && uid != noUid ? &*found : nullptr;
}

const FieldDefinition* findField(const PropertyType* type, std::string_view name)
{
    if (type == nullptr || !type->entity) {
        return nullptr;
    }
    const auto found = std::ranges::find(type->entity->fields, name, &FieldDefinition::name);
    return found != type->entity->fields.end() ? &*found : nullptr;
}

Property fieldItemOf(const FieldDefinition& field, const std::optional<std::string>& text,
                     PropertyTypes types)
{
    using enum FieldDefinition::Type;
    const PropertyType* options = field.type == Enum ? findType(types, field.enumUid) : nullptr;
    Property item{.value = parsePropertyValue(propertyTypeOf(field.type), text.value_or("")),
                  .customType = options != nullptr ? options->name : ""};
    if (field.type == Reference) {
        item.value = text ? PropertyValue(OpaqueValue{"object", *text}) : ObjectValue();
    } else if (!text && (field.type == Int || field.type == Float || field.type == Bool)) {
        item.value = OpaqueValue{std::string(propertyTypeOf(field.type)), ""};
    }
    return item;
}

Property defaultItemOf(const FieldDefinition& field, PropertyTypes types)
{
    using enum FieldDefinition::Type;
    std::optional<std::string> text = field.fallback;
    if (!text && !field.canBeNull) {
        if (field.type == Int || field.type == Float) {
            const double raised = std::max(0.0, field.least.value_or(0));
            text = formatNumber(std::min(raised, field.most.value_or(raised)));
        } else if (field.type == Bool) {
            text = "false";
        } else if (field.type == Color) {
            text = colorOfRgb(0);
        }
    }
    return fieldItemOf(field, text, types);
}

std::optional<std::string> textOfFieldItem(const Property& item)
{
    const auto* reference = item.as<ObjectValue>();
    std::string text = item.text();
    return text.empty() || (reference != nullptr && reference->id == 0) ? std::nullopt
                                                                        : std::optional(std::move(text));
}

void updateMembers(std::vector<PropertyType>& types)
{
    for (PropertyType& type : types) {
        if (!type.entity) {
            continue;
        }
        type.members.clear();
        for (const FieldDefinition& field : type.entity->fields) {
            type.members.push_back(field.isArray ? Property{.value = ListValue()}
                                                 : defaultItemOf(field, types));
            type.members.back().name = field.name;
        }
        std::ranges::stable_sort(type.members, {}, &Property::name);
    }
}

const Property& valueOfField(const FieldDefinition& field, const Properties& own, const PropertyType& type)
{
    const auto set = std::ranges::find(own, field.name, &Property::name);
    return set != own.end() ? *set : *std::ranges::find(type.members, field.name, &Property::name);
}

std::span<const Property> itemsOf(const Property& value)
{
    return value.as<ListValue>() != nullptr ? std::span(value.members()) : std::span(&value, 1);
}

std::vector<int> numbersOf(std::string_view text, std::size_t count)
{
    std::vector<int> numbers;
    for (const std::string_view part : commaSeparated(text)) {
        const std::optional<double> number = parseNumber(part);
        if (!number || std::abs(*number) > limits::coordinatePx || *number != std::trunc(*number)) {
            return {};
        }
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers.size() == count ? numbers : std::vector<int>();
}

int rgbOf(std::string_view color)
{
    constexpr std::size_t digits = 6;
    color.remove_prefix(color.size() - std::min(color.size(), digits));
    int rgb = 0;
    std::from_chars(color.data(), color.data() + color.size(), rgb, 16);
    return std::max(rgb, 0);
}

std::string colorOfRgb(int rgb)
{
    std::string color = "#";
    for (int shift = 20; shift >= 0; shift -= 4) {
        color += "0123456789abcdef"[rgb >> shift & 15];
    }
    return color;
}

std::optional<SheetPart> pictureOfField(const FieldDefinition& field, const Property& value,
                                        PropertyTypes types)
{
    if (!field.givesPicture || itemsOf(value).empty()) {
        return std::nullopt;
    }
    const std::string text = itemsOf(value).front().text();
    if (const std::vector<int> rect = numbersOf(text, 4);
        field.type == FieldDefinition::Type::Tile && !rect.empty()) {
        return SheetPart{field.tilesetUid, {rect[0], rect[1], rect[2], rect[3]}};
    }
    const PropertyType* options = findType(types, field.enumUid);
    return options != nullptr && options->looks.contains(text) ? options->looks.at(text).picture
                                                               : std::nullopt;
}

std::optional<SheetPart> pictureOfEntity(const MapObject& entity, const PropertyType& type,
                                         PropertyTypes types)
{
    for (const FieldDefinition& field : type.entity->fields) {
        if (auto picture = pictureOfField(field, valueOfField(field, entity.properties, type), types)) {
            return picture;
        }
    }
    return type.entity->picture;
}

} // namespace tileweld
