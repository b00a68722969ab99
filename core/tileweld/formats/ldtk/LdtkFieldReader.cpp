#include "tileweld/formats/ldtk/LdtkReader.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Fields.h"

#include <charconv>

namespace tileweld::io::ldtk {
namespace {

using FieldType = FieldDefinition::Type;

std::optional<SheetPart> readSheetPart(const Element& element)
{
    if (!element) {
        return std::nullopt;
    }
    return SheetPart{uidOf(element, "tilesetUid"),
                     {valueOr(element, "x", distance, 0), valueOr(element, "y", distance, 0),
                      valueOr(element, "w", gap, 0), valueOr(element, "h", gap, 0)}};
}

std::string unescapedLines(std::string_view text)
{
    std::string plain;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool isEscape = text.substr(index).starts_with("\\n") || text.substr(index).starts_with("\\\\");
        index += isEscape ? 1 : 0;
        plain += isEscape && text[index] == 'n' ? '\n' : text[index];
    }
    return plain;
}

/// Of a value as LDtk itself reads it: `{"id": "V_Int", "params": [3]}`, or null for the default.
std::optional<std::string> textOfWrapped(const Element& wrapper, FieldType type)
{
    const std::vector<Element> parameters =
        wrapper.is(Node::Kind::Object) ? wrapper.array("params") : std::vector<Element>();
    if (parameters.empty() || !parameters.front().node().isScalar()) {
        return std::nullopt;
    }
    const Element& value = parameters.front();
    return type == FieldType::Color  ? colorOfRgb(static_cast<int>(value.as(Whole{})))
           : type == FieldType::Text ? unescapedLines(value.node().value)
                                     : std::string(value.node().value);
}

/// Of a value as games read it.
std::optional<std::string> textOfPlain(const Element& value)
{
    if (!value.is(Node::Kind::Object)) {
        return value.is(Node::Kind::Null) ? std::nullopt : std::optional(std::string(value.node().value));
    }
    std::string text = value.words("entityIid");
    for (const char* key : {"cx", "cy", "x", "y", "w", "h"}) {
        text += value.has(key) ? (text.empty() ? "" : ",") + value.words(key) : "";
    }
    return text;
}

/// What can be told from `__type`, such as "Array<LocalEnum.Item>".
FieldDefinition fieldOfTitle(std::string_view title)
{
    constexpr std::string_view prefix = "Array<";
    FieldDefinition field{.isArray = title.starts_with(prefix) && title.ends_with('>'), .canBeNull = true};
    title = field.isArray ? title.substr(prefix.size(), title.size() - prefix.size() - 1) : title;
    field.type = static_cast<FieldType>(
        Word{{fieldTypeTitles}}.parse(title).value_or(static_cast<int>(FieldType::String)));
    return field;
}

FieldDefinition readFieldDefinition(const Element& element)
{
    FieldDefinition field = fieldOfTitle(element.words("__type"));
    field.type = wordOr(element, "type", fieldTypes, field.type);
    // Before LDtk 1.0 the type of an enum was an object.
    const Element type = element.child("type");
    const std::string_view spelled = type ? type.node().value : "";
    if (constexpr std::string_view prefix = "F_Enum("; spelled.starts_with(prefix)) {
        field.type = FieldType::Enum;
        std::from_chars(spelled.data() + prefix.size(), spelled.data() + spelled.size(), field.enumUid);
    } else if (type.is(Node::Kind::Object) && type.words("id") == "F_Enum" && !type.array("params").empty()) {
        field.type = FieldType::Enum;
        field.enumUid = listOf(type, "params", uid).front();
    }
    const auto limit = [&](std::string_view key) {
        return element.child(key) ? std::optional(element.child(key).as(Decimal{})) : std::nullopt;
    };
    field.uid = uidOf(element);
    field.name = element.words("identifier");
    field.tilesetUid = uidOf(element, "tilesetUid");
    field.isArray = valueOr(element, "isArray", Switch{}, field.isArray);
    field.canBeNull = valueOr(element, "canBeNull", Switch{}, false);
    field.fallback = textOfWrapped(element.child("defaultOverride"), field.type);
    field.least = limit("min");
    field.most = limit("max");
    field.leastItems = limit("arrayMinLength");
    field.mostItems = limit("arrayMaxLength");
    field.targets = wordOr(element, "allowedRefs", referenceTargets, FieldDefinition::Targets::Any);
    field.targetUid = uidOf(element, "allowedRefsEntityUid");
    field.targetTags = listOf(element, "allowedRefTags", Words{});
    field.mayLeaveLevel = valueOr(element, "allowOutOfLevelRef", Switch{}, true);
    field.isSymmetrical = valueOr(element, "symmetricalRef", Switch{}, false);
    field.givesColor = valueOr(element, "useForSmartColor", Switch{}, false);
    field.givesPicture = element.words("editorDisplayMode") == "EntityTile";
    field.isInContents = valueOr(element, "exportToToc", Switch{}, false);
    return field;
}

std::vector<FieldDefinition> readFieldDefinitions(const Element& owner, std::string_view key)
{
    const std::vector<Element> elements = owner.array(key);
    if (elements.size() > limits::classMembers) {
        owner.member(key).fail("there are too many fields; the limit is " +
                               std::to_string(limits::classMembers));
    }
    std::vector<FieldDefinition> fields;
    std::ranges::transform(elements, std::back_inserter(fields), readFieldDefinition);
    return fields;
}

PropertyType readEntityDefinition(const Element& element)
{
    const auto sizeOf = [&](std::string_view width, std::string_view height, double fallback) {
        return Vec2{valueOr(element, width, Pixels{}, fallback),
                    valueOr(element, height, Pixels{}, fallback)};
    };
    const std::string color = element.get("color", Color{}, std::string());
    return {
        .name = element.words("identifier"),
        .isClass = true,
        .uses = {"object"},
        .id = uidOf(element),
        .color = color.empty() ? "" : "#ff" + colorOfRgb(rgbOf(color)).substr(1),
        .drawsFill = !valueOr(element, "hollow", Switch{}, false),
        .entity = EntityDefinition{
            .fields = readFieldDefinitions(element, "fieldDefs"),
            .tags = listOf(element, "tags", Words{}),
            .size = sizeOf("width", "height", 16),
            .pivot = pivotOf(element, "pivot"),
            .resizesX = valueOr(element, "resizableX", Switch{}, false),
            .resizesY = valueOr(element, "resizableY", Switch{}, false),
            .keepsAspect = valueOr(element, "keepAspectRatio", Switch{}, false),
            .leastSize = sizeOf("minWidth", "minHeight", 0),
            .mostSize = sizeOf("maxWidth", "maxHeight", 0),
            .mostCount = valueOr(element, "maxCount", Whole{}, 0),
            .scope = wordOr(element, "limitScope", limitScopes, EntityDefinition::Scope::Level),
            .atLimit = wordOr(element, "limitBehavior", limitBehaviours, EntityDefinition::AtLimit::MoveLast),
            .look = wordOr(element, "renderMode", entityLooks, EntityDefinition::Look::Rectangle),
            .fit = wordOr(element, "tileRenderMode", pictureFits, EntityDefinition::Fit::Inside),
            .picture = readSheetPart(element.child("tileRect")),
            .isInContents = valueOr(element, "exportToToc", Switch{}, false)}};
}

PropertyType readEnumDefinition(const Element& element, bool isExternal)
{
    PropertyType type{.name = element.words("identifier"),
                      .uses = {"property"},
                      .id = uidOf(element),
                      .isExternal = isExternal};
    for (const Element& value : element.array("values")) {
        type.values.push_back(value.words("id"));
        type.looks[type.values.back()] = {valueOr(value, "color", Whole{}, 0),
                                          readSheetPart(value.child("tileRect"))};
    }
    return type;
}

} // namespace

std::vector<PropertyType> readTypes(const Element& definitions)
{
    std::vector<PropertyType> types;
    std::ranges::transform(definitions.array("entities"), std::back_inserter(types), readEntityDefinition);
    for (const bool isExternal : {false, true}) {
        for (const Element& element : definitions.array(isExternal ? "externalEnums" : "enums")) {
            types.push_back(readEnumDefinition(element, isExternal));
        }
    }
    types.push_back({.name = std::string(levelClassName),
                     .isClass = true,
                     .uses = {"map"},
                     .id = noUid,
                     .entity = EntityDefinition{.fields = readFieldDefinitions(definitions, "levelFields")}});
    updateMembers(types);
    return types;
}

Properties readFields(const Element& owner, const PropertyType* type, PropertyTypes types)
{
    Properties properties;
    for (const Element& instance : owner.array("fieldInstances")) {
        const FieldDefinition* defined = findField(type, instance.words("__identifier"));
        for (const FieldDefinition& other :
             type != nullptr ? std::span(type->entity->fields) : std::span<const FieldDefinition>()) {
            defined = other.uid != noUid && other.uid == uidOf(instance, "defUid") ? &other : defined;
        }
        const Element plain = instance.child("__value");
        FieldDefinition field = defined != nullptr ? *defined : fieldOfTitle(instance.words("__type"));
        field.isArray = field.isArray || (defined == nullptr && plain.is(Node::Kind::Array));

        std::vector<std::optional<std::string>> texts;
        if (defined != nullptr && instance.has("realEditorValues")) {
            std::ranges::transform(
                instance.array("realEditorValues"), std::back_inserter(texts),
                [&](const Element& wrapper) { return textOfWrapped(wrapper, field.type); });
        } else if (plain) {
            std::ranges::transform(plain.is(Node::Kind::Array) ? plain.items() : std::vector{plain},
                                   std::back_inserter(texts), textOfPlain);
        }
        if (field.isArray ? texts.empty() && (defined != nullptr || !plain)
                          : texts.empty() || !texts.front()) {
            continue;
        }
        ListValue list;
        for (const std::optional<std::string>& text : texts) {
            list.items.push_back(text ? fieldItemOf(field, text, types) : defaultItemOf(field, types));
        }
        properties.push_back(field.isArray ? Property{.value = std::move(list)} : list.items.front());
        properties.back().name = defined != nullptr ? field.name : instance.words("__identifier");
    }
    std::ranges::stable_sort(properties, {}, &Property::name);
    return properties;
}

} // namespace tileweld::io::ldtk
