#include "tileweld/export/ExportTargets.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/export/LevelObjects.h"

#include <boost/algorithm/string/replace.hpp>

#include <iomanip>
#include <sstream>

namespace tileweld {
namespace {

constexpr std::string_view exportOnSaveName = "collision_export_on_save";
constexpr std::string_view exportOptionsSuffix = "_options";
constexpr std::array<std::pair<std::string_view, bool ExportOptions::*>, 3> switchOptions{
    {{"sources", &ExportOptions::sources},
     {"tiles", &ExportOptions::tiles},
     {"occluders", &ExportOptions::occluders}}};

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
    if (options.radius) {
        add("radius", formatNumber(*options.radius));
    }
    for (const auto& [key, isOn] : switchOptions) {
        if (options.*isOn) {
            add(std::string(key), "true");
        }
    }
    if (!options.name.empty()) {
        add("name", (std::ostringstream() << std::quoted(options.name)).str());
    }
    return text;
}

void readExportOption(const std::string& word, ExportOptions& options)
{
    const std::string key = word.substr(0, word.find('='));
    const std::string value = word.substr(std::min(word.size(), key.size() + 1));
    const std::optional<double> number = parseNumber(value);
    const auto* const named =
        std::ranges::find_if(switchOptions, [&](const auto& entry) { return entry.first == key; });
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
    } else if (key == "radius" && number) {
        options.radius = number;
    } else if (const std::optional<bool> isOn = parseSwitch(value); named != switchOptions.end() && isOn) {
        options.*named->second = *isOn;
    } else {
        throw Error({.cause = inQuotes(word) + " is not an export option"});
    }
}

/// `place` has no cause.
void readExportOptions(const std::string& text, Message place, ExportOptions& options)
{
    constexpr std::string_view nameKey = "name=";
    try {
        std::istringstream words(text);
        for (std::string word; !(words >> std::ws).eof();) {
            // Only a name may be in quotes.
            const bool isName =
                std::string_view(text).substr(static_cast<std::size_t>(words.tellg())).starts_with(nameKey);
            if (isName) {
                words.ignore(nameKey.size()) >> std::quoted(options.name);
            } else if (words >> word) {
                readExportOption(word, options);
            }
        }
        checkOptions(options);
    } catch (const Error& error) {
        place.cause = error.message().cause;
        throw Error(std::move(place));
    }
}

/// The map's paths are relative to the file that it was read from. A new map's go by where it has been saved.
std::filesystem::path folderOfTargets(const Map& map)
{
    return (map.path.empty() ? map.savedAs : map.path).parent_path();
}

std::string levelNameOf(const Map& map)
{
    return map.level.empty() || !map.savedAs.empty() ? toUtf8(map.place().stem()) : map.level;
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
            std::filesystem::absolute(folderOfTargets(map) / pathFromUtf8(file->text())).lexically_normal();
        if (const Property* options = findSetting(map.properties, name + std::string(exportOptionsSuffix))) {
            readExportOptions(options->text(), {map.path, "property " + inQuotes(options->name)}, target);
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
              target.file.empty()
                  ? ""
                  : toUtf8(map.path.empty() ? target.file
                                            : target.file.lexically_proximate(map.path.parent_path())));
        store(name + std::string(exportOptionsSuffix), "string", optionsText(target));
    }
    store(exportOnSaveName, "bool", targets.onSave ? "true" : "");
}

std::vector<ExportOptions> patternTargetsOf(const Map& map)
{
    const ProjectFile* settings = map.settingsFile();
    // A copy that the format `tiled` wrote is no level, although its name may match.
    if (settings == nullptr || isExportedCopy(map)) {
        return {};
    }
    std::vector<ExportOptions> targets;
    for (const ExportPattern& pattern : settings->exports) {
        if (holdsIn({.maps = pattern.maps}, map)) {
            const std::string file = boost::replace_all_copy(pattern.to, "{name}", levelNameOf(map));
            ExportOptions& target = targets.emplace_back();
            target.file = (settings->path.parent_path() / pathFromUtf8(file)).lexically_normal();
            readExportOptions(pattern.options, {settings->path, "the export to " + inQuotes(pattern.to)},
                              target);
        }
    }
    return targets;
}

std::vector<ExportOptions> savedExportsOf(const Map& map)
{
    std::vector<ExportOptions> targets = exportTargetsOf(map).targets;
    std::ranges::move(patternTargetsOf(map), std::back_inserter(targets));
    for (ExportOptions& target : targets) {
        target.title = levelNameOf(map);
        target.unpinned = Unpinned::Refused;
    }
    return targets;
}

ExportTargets targetsForCopy(ExportTargets targets, const std::filesystem::path& original,
                             const std::filesystem::path& copy)
{
    const std::string oldName = toUtf8(original.stem());
    const std::string newName = toUtf8(copy.stem());
    for (ExportOptions& target : targets.targets) {
        std::filesystem::path folder = target.file.parent_path();
        // What lay beside or below the map goes with it. A folder elsewhere serves several levels.
        if (isInFolder(folder, original.parent_path())) {
            folder =
                (copy.parent_path() / folder.lexically_relative(original.parent_path())).lexically_normal();
        }
        const std::string stem = toUtf8(target.file.stem());
        const std::string extension = toUtf8(target.file.extension());
        const std::filesystem::path renamed =
            folder / pathFromUtf8(boost::replace_first_copy(stem, oldName, newName) + extension);
        const bool isOtherLevel = oldName != newName || original.parent_path() != copy.parent_path();
        const std::string mark = oldName != newName ? newName : toUtf8(copy.parent_path().filename());
        target.file =
            renamed == target.file && isOtherLevel
                ? folder / pathFromUtf8(std::string(mark).append("_").append(stem).append(extension))
                : renamed;
        if (isOtherLevel) {
            target.name.clear();
        }
    }
    return targets;
}

void anchorExportTargets(Map& map, const std::filesystem::path& file)
{
    map.path = file;
    for (std::size_t index = 0; index < ExportTargets::mostTargets; ++index) {
        const std::string name = targetPropertyName(index);
        if (const Property* target = findSetting(map.properties, name);
            target != nullptr && pathFromUtf8(target->text()).is_absolute()) {
            setSetting(
                map.properties, name,
                FileValue{toUtf8(pathFromUtf8(target->text()).lexically_proximate(file.parent_path()))});
        }
    }
}

} // namespace tileweld
