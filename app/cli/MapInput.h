#pragma once

#include "cli/Command.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/WorldReading.h"

namespace tileweld::cli {

/// The flags of every command that reads a map.
struct SourceFlags {
    std::string level;
    std::filesystem::path tiledProject;
    bool hasNoProject = false;

    void declare(Arguments& arguments);
    /// Throws Error.
    ReadOptions options() const;
};

/// The MAP argument, and the flags that every command that merges takes.
class MapInput {
public:
    void declare(Arguments& arguments);

    const std::filesystem::path& file() const { return m_file; }
    const std::string& level() const { return m_source.level; }

    /// What the flags ask for. Throws Error for one that no map could make right.
    Overrides overrides() const;
    /// The map or world as its file has it. Throws Error.
    LoadedMap read() const;
    /// The world of the level that is named, and its index there.
    std::pair<LoadedMap, std::size_t> readWorldOfLevel() const;
    /// Prints the warnings of `loaded`, and gives its map with the flags applied.
    /// Throws Error for a bad flag, or a missing file that could change the collision.
    Map prepare(const LoadedMap& loaded) const;
    Map load() const { return prepare(read()); }

private:
    PlaneChoice planeChoice() const;

    std::filesystem::path m_file;
    SourceFlags m_source;
    std::string m_world;
    std::optional<double> m_depth;
    std::string m_method;
    bool m_border = false;
    std::optional<double> m_weld;
    std::vector<std::string> m_solid;
    std::vector<std::string> m_ignored;
    std::vector<std::string> m_oneWay;
    std::vector<std::string> m_groups;
    std::vector<std::string> m_sensors;
};

} // namespace tileweld::cli
