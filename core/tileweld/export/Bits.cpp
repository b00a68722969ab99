#include "tileweld/export/Bits.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

constexpr std::array<std::pair<std::string_view, int>, 5> standardBits{
    {{defaultGroup, 0}, {"ladder", 12}, {"sensor", 13}, {"trigger", 14}, {"water", 15}}};

std::map<std::string, int> pinsOf(const Map& map, const ExportOptions& options)
{
    std::map<std::string, int> pins = options.bits;
    std::map<std::string, int> ofEarlierLevels;
    for (const Map* level : map.withLevels()) {
        const ProjectFile* settings = level->settingsFile();
        std::map<std::string, int> own;
        for (const GroupSettings& group :
             settings != nullptr ? std::span(settings->groups) : std::span<const GroupSettings>()) {
            if (group.bit && !options.bits.contains(group.name) &&
                own.emplace(group.name, *group.bit).second &&
                ofEarlierLevels.emplace(group.name, *group.bit).first->second != *group.bit) {
                throw Error({settings->path, "group " + inQuotes(group.name),
                             "another level of the world pins it to another bit; choose one with --bit"});
            }
        }
    }
    pins.merge(ofEarlierLevels);
    return pins;
}

} // namespace

std::map<std::string, GroupBit> proposeBits(const std::set<std::string>& groups, const Map& map,
                                            const ExportOptions& options)
{
    const std::map<std::string, int> pins = pinsOf(map, options);
    const auto isClaimed = [&](int bit) {
        const auto hasIt = [bit](const auto& entry) { return entry.second == bit; };
        return std::ranges::any_of(pins, hasIt) || std::ranges::any_of(standardBits, hasIt);
    };
    std::map<std::string, GroupBit> bits;
    int next = 0;
    for (const std::string& group : groups) {
        const auto* const standard = std::ranges::find_if(
            standardBits, [&](const auto& entry) { return isOneOf(group, {entry.first}); });
        if (const auto pin = pins.find(group); pin != pins.end()) {
            bits[group] = {pin->second};
        } else if (standard != standardBits.end()) {
            bits[group] = {standard->second};
        } else {
            while (isClaimed(next)) {
                ++next;
            }
            bits[group] = {next++, true};
        }
    }
    return bits;
}

std::map<std::string, int> assignBits(const std::set<std::string>& groups, const Map& map,
                                      const ExportOptions& options, std::vector<Message>& warnings)
{
    const ExportFormat& format = formatOf(options);
    const int count = options.unpinned == Unpinned::Ignored ? 0 : format.limits.categories;
    std::map<std::string, int> bits;
    std::string lines;
    for (const auto& [group, proposed] : proposeBits(groups, map, options)) {
        bits[group] = count == 0 ? 0 : proposed.bit;
        if (count > 0 && proposed.bit >= count) {
            throw Error({map.path, "group " + inQuotes(group),
                         "the format " + std::string(format.name) + " has the bits 0 to " +
                             std::to_string(count - 1) +
                             (proposed.isGuess
                                  ? ", and none is free; pin it to one that another group has, in "
                                  : ", but this has " + std::to_string(proposed.bit) + "; change that in ") +
                             std::string(settingsFileName) + " or with --bit"});
        }
        if (count > 0 && proposed.isGuess) {
            lines += (lines.empty() ? R"({"name": )" : R"(, {"name": )") + jsonString(group) +
                     R"(, "bit": )" + std::to_string(proposed.bit) + "}";
        }
    }
    if (lines.empty()) {
        return bits;
    }
    const std::string advice =
        "add this to " + std::string(settingsFileName) + R"(: "groups": [)" + lines + "]";
    if (options.unpinned == Unpinned::Refused) {
        throw Error({.file = map.path, .cause = "a group has no collision bit; " + advice});
    }
    warnings.push_back(
        {.file = map.path,
         .cause = "a group's collision bit may differ in another level; to pin it, use --bit or " + advice});
    return bits;
}

} // namespace tileweld
