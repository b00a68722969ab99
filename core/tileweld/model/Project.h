#pragma once

#include "tileweld/model/MapDiff.h"

namespace tileweld {

/// Names a map within a Project, whether or not it has a file.
using MapId = int;

/// The maps that have been loaded, with their tileset, template and project files, each once.
/// A value whose copies share all that is unchanged. Its maps hold these very parts, which
/// the functions of edit/project keep true.
struct Project {
    std::map<MapId, Shared<Map>> maps;
    std::map<std::filesystem::path, Shared<Tileset>> tilesets;
    std::map<std::filesystem::path, TemplateRef> templates;
    std::map<std::filesystem::path, Shared<ProjectFile>> projectFiles;
};

template <typename Part>
struct PartChange {
    Part before;
    Part after;
};

/// What differs in the parts that two projects both have. It serves as an undo step, too.
struct ProjectDiff {
    ProjectDiff() = default;
    ProjectDiff(const Project& before, const Project& after);

    std::map<MapId, MapDiff> maps; ///< Also those in which only a shared part has changed.
    std::vector<PartChange<Shared<Tileset>>> tilesets;
    std::vector<PartChange<TemplateRef>> templates;
    std::vector<PartChange<Shared<ProjectFile>>> projectFiles;

    /// Whether every part compares equal to what it was.
    bool changesNothing() const;
};

/// Whether their own files would say the same, whatever is in the tilesets and project files that they refer
/// to.
bool haveSameOwnContent(Map first, const Map& second);

} // namespace tileweld
