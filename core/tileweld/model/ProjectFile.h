#pragma once

#include "tileweld/model/PropertyTypes.h"
#include "tileweld/model/Rule.h"

#include <filesystem>

namespace tileweld {

constexpr std::string_view settingsFileName = "tileweld.json";

/// What the whole game says of a collision group.
struct GroupSettings {
    std::string name;
    std::optional<bool> sensor;
    Preserved preserved;

    bool operator==(const GroupSettings&) const = default;
};

/// A file that holds for every map of a project: a Tiled project with its types, or `tileweld.json` with the
/// rest.
struct ProjectFile {
    std::filesystem::path path; ///< Absolute.
    std::vector<PropertyType> types;
    std::vector<Rule> rules;
    std::vector<GroupSettings> groups;
    Preserved preserved;

    bool isSettings() const { return path.filename() == settingsFileName; }
    bool operator==(const ProjectFile&) const = default;
};

} // namespace tileweld
