#pragma once

#include "tileweld/model/LdtkProject.h"
#include "tileweld/model/PropertyTypes.h"
#include "tileweld/model/Rule.h"
#include "tileweld/model/WorldLayout.h"

#include <filesystem>

namespace tileweld {

constexpr std::string_view settingsFileName = "tileweld.json";
constexpr int mostBit = 63;

/// What the whole game says of a collision group.
struct GroupSettings {
    std::string name;
    std::optional<bool> sensor;
    std::optional<int> bit; ///< Its category or layer in engines, from 0.
    std::optional<bool> deadly;
    Preserved preserved;

    bool operator==(const GroupSettings&) const = default;
};

/// The player, in pixels, seconds and degrees. What is not set follows the size of a tile.
struct CharacterSettings {
    std::optional<double> width;
    std::optional<double> height;
    std::optional<double> speed;
    std::optional<double> jumpHeight;
    std::optional<double> gravity;
    std::optional<double> maxSlope;
    Preserved preserved;

    bool operator==(const CharacterSettings&) const = default;
};

/// One export for each of many levels.
struct ExportPattern {
    std::string maps;    ///< As a rule's.
    std::string to;      ///< From the folder of `tileweld.json`. `{name}` stands for the level's name.
    std::string options; ///< As in a map's `collision_export_options`.

    bool operator==(const ExportPattern&) const = default;
};

/// A file that holds for many maps: a Tiled project with its types, a world with its levels, an LDtk
/// project with both, or `tileweld.json` with the rest.
struct ProjectFile {
    std::filesystem::path path; ///< Absolute.
    std::vector<PropertyType> types;
    std::vector<Rule> rules;
    std::vector<GroupSettings> groups;
    CharacterSettings character;
    std::vector<ExportPattern> exports; ///< Only read: a save keeps them as they were typed.
    WorldLayout levels;
    Preserved preserved;
    bool hasOldObjectTypes = false; ///< Then `types` include those of another file, which a save takes over.
    std::optional<LdtkProject> ldtk;
    std::vector<LdtkNote> ldtkNotes; ///< Of `tileweld.json`.

    bool isWorld() const { return isWorldFile(path); }
    bool isSettings() const
    {
        static const std::filesystem::path name(settingsFileName);
        return !path.empty() && *--path.end() == name;
    }
    bool isTiledProject() const { return !isWorld() && !isSettings() && !ldtk; }
    bool operator==(const ProjectFile&) const = default;
};

} // namespace tileweld
