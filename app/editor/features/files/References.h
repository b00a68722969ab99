#pragma once

#include "tileweld/formats/MapFile.h"

// The other files that a map refers to.
namespace tileweld {

class ImageCache;

/// Cheap enough for every stroke. It may say yes in vain.
bool referToOtherFiles(const Map& first, const Map& second);

struct Reference {
    FileKind kind;
    std::filesystem::path path;

    auto operator<=>(const Reference&) const = default;
};

/// Sorted. A picture counts if it cannot be read.
std::vector<Reference> missingFilesOf(const Map& map, ImageCache& images);

/// Points every reference to `from` at `to`, without reading it.
void redirect(Map& map, const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace tileweld
