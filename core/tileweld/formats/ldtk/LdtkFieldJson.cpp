#include "tileweld/base/Text.h"
#include "tileweld/formats/ldtk/LdtkJson.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Fields.h"

namespace tileweld::io::ldtk {
namespace {

std::string escapedLines(std::string_view text)
{
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '\n' ? "\\n" : letter == '\\' ? "\\\\" : std::string(1, letter);
    }
    return escaped;
}

Json numberOrNull(const std::optional<double>& number)
{
    return number ? Json(*number) : Json();
}

} // namespace

std::string ProjectJson::titleOfType(const FieldDefinition& field) const
{
    std::string title(wordOf(fieldTypeTitles, field.type));
    if (field.type == FieldDefinition::Type::Text && !hasFlag("UseMultilinesType")) {
        title = "String";
    } else if (const PropertyType* options = findType(m_file.types, field.enumUid);
               options != nullptr && field.type == FieldDefinition::Type::Enum) {
        title = (options->isExternal ? "ExternEnum." : "LocalEnum.") + options->name;
    }
    return field.isArray ? "Array<" + title + '>' : title;
}

Json ProjectJson::fieldDefinitions(const PropertyType& type) const
{
    using enum FieldDefinition::Type;
    Json list = Json::array();
    for (const FieldDefinition& field : type.entity->fields) {
        const std::string suffix = field.type == Enum ? '(' + std::to_string(field.enumUid) + ')' : "";
        const char* display = field.givesPicture        ? "EntityTile"
                              : field.type == Reference ? "RefLinkBetweenCenters"
                              : field.type == Point     ? "PointStar"
                                                        : "Hidden";
        // clang-format off
        list.push_back(
            {{"identifier", field.name}, {"doc", nullptr}, {"__type", titleOfType(field)}, {"uid", field.uid},
             {"type", std::string(wordOf(fieldTypes, field.type)) + suffix}, {"isArray", field.isArray},
             {"canBeNull", field.canBeNull}, {"arrayMinLength", numberOrNull(field.leastItems)},
             {"arrayMaxLength", numberOrNull(field.mostItems)}, {"editorDisplayMode", display},
             {"editorDisplayScale", 1}, {"editorDisplayPos", "Above"}, {"editorLinkStyle", "StraightArrow"},
             {"editorDisplayColor", nullptr}, {"editorAlwaysShow", false}, {"editorShowInWorld", true},
             {"editorCutLongValues", true}, {"editorTextSuffix", nullptr}, {"editorTextPrefix", nullptr},
             {"useForSmartColor", field.givesColor}, {"exportToToc", field.isInContents}, {"searchable", false},
             {"min", numberOrNull(field.least)}, {"max", numberOrNull(field.most)}, {"regex", nullptr},
             {"acceptFileTypes", nullptr}, {"defaultOverride", wrappedValue(field, field.fallback)},
             {"textLanguageMode", nullptr}, {"symmetricalRef", field.isSymmetrical}, {"autoChainRef", true},
             {"allowOutOfLevelRef", field.mayLeaveLevel}, {"allowedRefs", wordOf(referenceTargets, field.targets)},
             {"allowedRefsEntityUid", uidOrNull(field.targetUid)}, {"allowedRefTags", field.targetTags},
             {"tilesetUid", uidOrNull(field.tilesetUid)}});
        // clang-format on
    }
    return list;
}

std::optional<std::string> ProjectJson::textOf(const FieldDefinition& field, const Property& item,
                                               const Map* level) const
{
    if (const auto* own = item.as<ObjectValue>()) {
        const auto found = m_entitiesById.find({level, own->id});
        return found != m_entitiesById.end() ? std::optional(m_entities[found->second].entity->iid)
                                             : std::nullopt;
    }
    // An entity that is not known may be in a level that could not be read.
    const bool isGone = field.type == FieldDefinition::Type::Reference &&
                        !m_entitiesByIid.contains(item.text()) && m_maps.size() == m_file.levels.size();
    return isGone ? std::nullopt : textOfFieldItem(item);
}

Json ProjectJson::wrappedValue(const FieldDefinition& field, const std::optional<std::string>& text) const
{
    using enum FieldDefinition::Type;
    if (!text) {
        return nullptr;
    }
    const auto wrapped = [](const char* wrapper, const Json& value) {
        return value.is_null() ? value : Json{{"id", wrapper}, {"params", Json::array({value})}};
    };
    switch (field.type) {
    case Int:
        return wrapped("V_Int", plainItem(field, text));
    case Float:
        return wrapped("V_Float", plainItem(field, text));
    case Bool:
        return wrapped("V_Bool", plainItem(field, text));
    case Color:
        return wrapped("V_Int", rgbOf(*text));
    case Text:
        return wrapped("V_String", escapedLines(*text));
    case Path:
        return wrapped("V_String", reference(*text));
    default:
        return wrapped("V_String", *text);
    }
}

Json ProjectJson::plainItem(const FieldDefinition& field, const std::optional<std::string>& text) const
{
    using enum FieldDefinition::Type;
    if (!text) {
        return nullptr;
    }
    const std::vector<int> numbers = numbersOf(*text, field.type == Point ? 2 : 4);
    const std::optional<double> number = parseNumber(*text);
    const auto target = m_entitiesByIid.find(*text);
    switch (field.type) {
    case Int:
        return number ? Json(std::trunc(*number)) : Json();
    case Float:
        return number ? Json(std::abs(*number) < 1e12 ? std::round(*number * 1000) / 1000 : *number) : Json();
    case Bool:
        return parseSwitch(*text).value_or(false);
    case Color:
        return colorJson(rgbOf(*text));
    case Path:
        return reference(*text);
    case Point:
        return numbers.empty() ? Json() : Json{{"cx", numbers[0]}, {"cy", numbers[1]}};
    case Tile:
        return numbers.empty()
                   ? Json()
                   : sheetPart(SheetPart{field.tilesetUid, {numbers[0], numbers[1], numbers[2], numbers[3]}});
    case Reference:
        return target != m_entitiesByIid.end()
                   ? iidsOf(m_entities[target->second], true)
                   : Json{{"entityIid", *text}, {"layerIid", "?"}, {"levelIid", "?"}, {"worldIid", "?"}};
    default:
        return *text;
    }
}

Json ProjectJson::plainValue(const FieldDefinition& field, const Property& value, const Map& level) const
{
    Json items = Json::array();
    for (const Property& item : itemsOf(value)) {
        items.push_back(plainItem(field, textOf(field, item, &level)));
    }
    return field.isArray ? items : items.empty() ? Json() : items.front();
}

Json ProjectJson::fieldInstances(const Properties& own, const PropertyType& type, const Map& level) const
{
    Json list = Json::array();
    for (const FieldDefinition& field : type.entity->fields) {
        const Property& value = valueOfField(field, own, type);
        Json wrapped = Json::array();
        for (const Property& item : std::ranges::count(own, field.name, &Property::name) > 0
                                        ? itemsOf(value)
                                        : std::span<const Property>()) {
            wrapped.push_back(wrappedValue(field, textOf(field, item, &level)));
        }
        list.push_back({{"__identifier", field.name},
                        {"__type", titleOfType(field)},
                        {"__value", plainValue(field, value, level)},
                        {"__tile", sheetPart(pictureOfField(field, value, m_file.types))},
                        {"defUid", field.uid},
                        {"realEditorValues", wrapped}});
    }
    return list;
}

std::optional<int> ProjectJson::colorFromFields(const Properties& own, const PropertyType& type) const
{
    for (const FieldDefinition& field : type.entity->fields) {
        const PropertyType* options = findType(m_file.types, field.enumUid);
        for (const Property& item :
             field.givesColor ? itemsOf(valueOfField(field, own, type)) : std::span<const Property>()) {
            if (field.type == FieldDefinition::Type::Color && textOfFieldItem(item)) {
                return rgbOf(item.text());
            }
            if (options != nullptr && options->looks.contains(item.text())) {
                return options->looks.at(item.text()).color;
            }
        }
    }
    return std::nullopt;
}

} // namespace tileweld::io::ldtk
