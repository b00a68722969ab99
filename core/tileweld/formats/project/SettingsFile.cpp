#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/project/JsonValues.h"
#include "tileweld/formats/project/NoteJson.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/project/ProjectReaders.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/model/CharacterMeasures.h"

#include <cmath>

namespace tileweld {
namespace io {
namespace {

constexpr int settingsVersion = 1;

std::optional<bool> optionalSwitch(const Element& owner, std::string_view key)
{
    const Element value = owner.child(key);
    return value ? std::optional(value.as(Switch{})) : std::nullopt;
}

std::optional<double> optionalCoefficient(const Element& owner, std::string_view key)
{
    const Element value = owner.child(key);
    if (value && !parseCoefficient(value.as(Words{}))) {
        value.refuse("it must be a number from 0 to " + formatNumber(mostCoefficient));
    }
    return value ? std::optional(value.as(Decimal{})) : std::nullopt;
}

Rule readRule(const Element& element, LoadedMap& notes)
{
    Rule rule{.selector = Selector::parse(element.required("select").as(Words{})),
              .maps = element.words("maps")};
    remember(rule.preserved, element);
    if (rule.selector.name.empty()) {
        element.member("select").refuse("it must name something, as in class:ladder");
    }
    OwnSettings& settings = rule.settings;
    settings = {.collides = optionalSwitch(element, "collides"),
                .oneWay = optionalSwitch(element, "oneWay"),
                .sensor = optionalSwitch(element, "sensor")};
    if (const std::string group = element.words("group"); !trimmed(group).empty()) {
        settings.group = trimmed(group);
    }
    settings.body = parseBody(element.words("body"));
    if (!settings.body && !element.words("body").empty()) {
        element.member("body").refuse("it must be one of: static, kinematic, dynamic");
    }
    rule.material = {std::string(trimmed(element.words("material"))),
                     optionalCoefficient(element, "friction"), optionalCoefficient(element, "restitution")};
    for (const Node* member : element.node().children) {
        for (const std::string_view key : {"collides", "oneWay", "sensor", "group", "body", "maps",
                                           "material", "friction", "restitution"}) {
            if (member->name != key && isSameSettingName(member->name, key)) {
                notes.warnings.push_back(element.message(inQuotes(member->name) +
                                                         " is ignored; a rule's key is " + inQuotes(key)));
            }
        }
    }
    return rule;
}

CharacterSettings readCharacter(const Element& element, LoadedMap& notes)
{
    CharacterSettings character;
    if (element.node().kind != Node::Kind::Object) {
        element.refuse("it must be an object, as in {\"speed\": 110}");
    }
    remember(character.preserved, element);
    for (const CharacterMeasure& measure : characterMeasures) {
        if (const Element value = element.child(measure.name)) {
            character.*measure.member = value.as(Decimal{});
            if (!measure.allows(*(character.*measure.member))) {
                value.refuse(measure.demand());
            }
        }
        for (const Node* member : element.node().children) {
            if (member->name != measure.name && isSameSettingName(member->name, measure.name)) {
                notes.warnings.push_back(element.message(inQuotes(member->name) +
                                                         " is ignored; the character's key is " +
                                                         inQuotes(measure.name)));
            }
        }
    }
    return character;
}

template <typename Value>
void putOrErase(Json& object, const char* key, const std::optional<Value>& value)
{
    if (value) {
        object[key] = *value;
    } else {
        object.erase(key);
    }
}

/// As a person would type it: a line for each key, and for each rule or group.
std::string typedJson(const Json& json, int depth)
{
    if (!json.is_structured() || json.empty()) {
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    const bool hasLines = depth == 0 || (depth == 1 && json.is_array());
    const auto lineAt = [&](int level) {
        return hasLines ? '\n' + std::string(static_cast<std::size_t>(level) * 2, ' ') : "";
    };
    std::string text;
    for (const auto& item : json.items()) {
        text += (text.empty() ? "" : hasLines ? "," : ", ") + lineAt(depth + 1);
        text +=
            (json.is_object() ? typedJson(item.key(), 0) + ": " : "") + typedJson(item.value(), depth + 1);
    }
    return (json.is_object() ? '{' : '[') + text + lineAt(depth) + (json.is_object() ? '}' : ']');
}

} // namespace

void readSettings(const Element& root, ProjectFile& settings, LoadedMap& notes)
{
    remember(settings.preserved, root);
    if (root.get("format", Words{}, std::string("tileweld-project")) != "tileweld-project") {
        root.member("format").refuse("it must be \"tileweld-project\"");
    }
    if (root.get("version", Whole{1}, settingsVersion) > settingsVersion) {
        root.member("version").refuse("this file needs a later Tileweld");
    }
    const std::vector<Element> rules = root.array("rules");
    if (rules.size() > limits::rules) {
        root.member("rules").fail("there are too many rules; the limit is " + std::to_string(limits::rules));
    }
    for (const Element& element : rules) {
        settings.rules.push_back(readRule(element, notes));
    }
    for (const Element& element : root.array("groups")) {
        settings.groups.push_back({element.required("name").as(Words{}), optionalSwitch(element, "sensor")});
        remember(settings.groups.back().preserved, element);
        settings.groups.back().deadly = optionalSwitch(element, "deadly");
        if (const Element bit = element.child("bit")) {
            settings.groups.back().bit = static_cast<int>(bit.as(Whole{0, mostBit}));
        }
    }
    std::ranges::transform(root.array("ldtk"), std::back_inserter(settings.ldtkNotes), readLdtkNote);
    if (const Element character = root.child("character")) {
        settings.character = readCharacter(character, notes);
    }
    for (const Element& element : root.array("exports")) {
        settings.exports.push_back(
            {element.words("maps"), element.required("to").as(Words{}), element.words("options")});
    }
}

} // namespace io

std::string serializeSettingsFile(const ProjectFile& settings)
{
    io::Json rules = io::Json::array();
    for (const Rule& rule : settings.rules) {
        io::Json& entry = rules.emplace_back(io::asRead(rule.preserved));
        entry["select"] = rule.selector.text();
        io::putOrErase(entry, "collides", rule.settings.collides);
        io::putOrErase(entry, "oneWay", rule.settings.oneWay);
        io::putOrErase(entry, "group", rule.settings.group);
        io::putOrErase(entry, "sensor", rule.settings.sensor);
        io::putOrErase(entry, "body", rule.settings.body);
        io::putOrErase(entry, "material",
                       rule.material.name.empty() ? std::nullopt : std::optional(rule.material.name));
        io::putOrErase(entry, "friction", rule.material.friction);
        io::putOrErase(entry, "restitution", rule.material.restitution);
        io::putOrErase(entry, "maps", rule.maps.empty() ? std::nullopt : std::optional(rule.maps));
    }
    io::Json groups = io::Json::array();
    for (const GroupSettings& group : settings.groups) {
        io::Json& entry = groups.emplace_back(io::asRead(group.preserved));
        entry["name"] = group.name;
        io::putOrErase(entry, "bit", group.bit);
        io::putOrErase(entry, "sensor", group.sensor);
        io::putOrErase(entry, "deadly", group.deadly);
    }
    io::Json character = io::asRead(settings.character.preserved);
    for (const CharacterMeasure& measure : characterMeasures) {
        const std::optional<double> value = settings.character.*measure.member;
        const bool isWhole = value && *value == std::floor(*value);
        io::putOrErase(character, std::string(measure.name).c_str(),
                       isWhole ? std::optional<io::Json>(std::llround(*value))
                               : std::optional<io::Json>(value));
    }
    io::Json notes = io::Json::array();
    std::ranges::transform(settings.ldtkNotes, std::back_inserter(notes), io::ldtkNoteJson);
    io::Json root =
        io::asRead(settings.preserved, {{"format", "tileweld-project"}, {"version", io::settingsVersion}});
    for (const auto& [key, list] :
         {std::pair("rules", &rules), {"groups", &groups}, {"character", &character}, {"ldtk", &notes}}) {
        if (!list->empty() || root.contains(key)) {
            root[key] = *list;
        }
    }
    return io::typedJson(root, 0) + '\n';
}

} // namespace tileweld
