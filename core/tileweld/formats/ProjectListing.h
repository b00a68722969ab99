#pragma once

#include "tileweld/formats/project/FileRole.h"
#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld {

/// Something of a project that can be opened.
struct ProjectEntry {
    FileRole role = FileRole::Other;
    std::filesystem::path file;
    std::string level; ///< Of an LDtk project; empty if that cannot be read.

    bool isLevel() const { return role == FileRole::Map || role == FileRole::LdtkProject; }
    std::string name() const;
    auto operator<=>(const ProjectEntry&) const = default;
};

struct ProjectListing {
    ProjectPlace place;
    std::vector<ProjectEntry> entries; ///< By role and file. An LDtk project's levels keep their order.
};

/// Of the project that the file `member` is in, or would be. Throws Error or Cancelled.
ProjectListing listProject(const std::filesystem::path& member, const ReadOptions& options);

} // namespace tileweld
