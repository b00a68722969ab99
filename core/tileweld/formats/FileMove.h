#pragma once

#include "tileweld/formats/ProjectListing.h"
#include "tileweld/formats/files/Replacing.h"

namespace tileweld {

/// What it takes to move one of Tiled's files, besides removing the old one.
struct FileMove {
    /// The file in its new place, and then those that refer to it. Only their references differ.
    std::vector<FileContent> contents;
    /// Files that cannot be read and may refer to it, and rules that will hold for it differently.
    std::vector<Message> warnings;
};

/// Writes nothing. Throws Error if the new name will not do or the file cannot be read, or Cancelled.
FileMove planFileMove(const std::filesystem::path& from, const std::filesystem::path& to,
                      const ProjectListing& project, Progress* progress = nullptr);

} // namespace tileweld
