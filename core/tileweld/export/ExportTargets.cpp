#include "tileweld/export/ExportTargets.h"

#include "tileweld/base/Text.h"

#include <sstream>

namespace tileweld {
namespace {

constexpr std::string_view exportOnSaveName = "collision_export_on_save";
constexpr std::string_view exportOptionsSuffix = "_options";

std::string targetPropertyName(std::size_t index)
{
    return index == 0 ? "collision_export" : "collision_export_" + std::to_string(index + 1);
}

/// As `format=box2d simplify=0.5`, with the names of the command's flags. Defaults are left out.
std::string optionsText(const ExportOptions& options)
{
    const ExportOptions defaults;
    std::string text;
    const auto add = [&](const std::string& key, std::string_view value) {
        text += (text.empty() ? "" : " ") + key + '=' + std::string(value);
    };
    if (!options.format.empty()) {
        add("format", options.format);
    }
    if (options.shape) {
        add("shape", nameOf(*options.shape));
    }
    if (options.maxVertices != defaults.maxVertices) {
        add("max-vertices", std::to_string(options.maxVertices));
    }
    if (options.simplifyPx != defaults.simplifyPx) {
        add("simplify", formatNumber(options.simplifyPx));
    }
    if (options.pixelsPerUnit) {
        add("pixels-per-unit", formatNumber(*options.pixelsPerUnit));
    }
    if (options.sources) {
        add("sources", "true");
    }
    return text;
}

void readExportOption(const std::string& word, ExportOptions& options)
{
    const std::string key = word.substr(0, word.find('='));
    const std::string value = word.substr(std::min(word.size(), key.size() + 1));
    const std::optional<double> number = parseNumber(value);
    if (key == "format") {
        options.format = value;
    } else if (key == "shape") {
        options.shape = pieceShapeNamed(value);
    } else if (key == "max-vertices" && number) {
        options.maxVertices = checkedMaxVertices(*number);
    } else if (key == "simplify" && number) {
        options.simplifyPx = *number;
    } else if (key == "pixels-per-unit" && number) {
        options.pixelsPerUnit = number;
    } else if (const std::optional<bool> isOn = parseSwitch(value); key == "sources" && isOn) {
        options.sources = *isOn;
    } else {
        throw Error({.cause = inQuotes(word) + " is not an export option"});
    }
}

void readExportOptions(const Map& map, const Property& property, ExportOptions& options)
{
    try {
        std::istringstream words(property.text());
        for (std::string word; words >> word;) {
            readExportOption(word, options);
        }
        checkOptions(options);
    } catch (const Error& error) {
        throw Error({map.path, "property " + inQuotes(property.name), error.message().cause});
    }
}

} // namespace

bool exportsOnSave(const Map& map)
{
    const Property* onSave = findSetting(map.properties, exportOnSaveName);
    return onSave != nullptr && parseSwitch(onSave->text()).value_or(false);
}

ExportTargets exportTargetsOf(const Map& map)
{
    ExportTargets result{.onSave = exportsOnSave(map)};
    for (std::size_t index = 0; index < ExportTargets::mostTargets; ++index) {
        const std::string name = targetPropertyName(index);
        const Property* file = findSetting(map.properties, name);
        if (file == nullptr || file->text().empty()) {
            continue;
        }
        ExportOptions& target = result.targets.emplace_back();
        target.file =
            std::filesystem::absolute(map.path.parent_path() / pathFromUtf8(file->text())).lexically_normal();
        if (const Property* options = findSetting(map.properties, name + std::string(exportOptionsSuffix))) {
            readExportOptions(map, *options, target);
        }
    }
    return result;
}

void setExportTargets(Map& map, const ExportTargets& targets)
{
    const auto store = [&map](std::string_view name, std::string_view type, const std::string& value) {
        if (value.empty()) {
            removeSetting(map.properties, name);
        } else {
            setSetting(map.properties, name, parsePropertyValue(type, value));
        }
    };
    for (std::size_t index = 0; index < ExportTargets::mostTargets; ++index) {
        const ExportOptions target =
            index < targets.targets.size() ? targets.targets[index] : ExportOptions();
        const std::string name = targetPropertyName(index);
        store(name, "file",
              target.file.empty() ? "" : toUtf8(target.file.lexically_proximate(map.path.parent_path())));
        store(name + std::string(exportOptionsSuffix), "string", optionsText(target));
    }
    store(exportOnSaveName, "bool", targets.onSave ? "true" : "");
}

} // namespace tileweld
