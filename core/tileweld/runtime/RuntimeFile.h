#pragma once

#include "tileweld/model/Map.h"

// One JSON file with all that the library needs of a map or a world, so that a game can do without the
// readers of Tiled's and LDtk's files.
namespace tileweld {

constexpr std::string_view runtimeFormatName = "tileweld-runtime";

/// The content of `file`, from whose folder its paths lead.
std::string writeRuntimeFile(const Map& map, const std::filesystem::path& file);
/// Nothing if the bytes are some other kind of file. Throws Error.
std::optional<Map> readRuntimeFile(std::string_view bytes, const std::filesystem::path& file);

} // namespace tileweld
