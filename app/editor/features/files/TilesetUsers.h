#pragma once

#include "tileweld/base/Error.h"

#include <optional>
#include <vector>

namespace tileweld {

class Document;
class Editor;

/// Brings the maps and templates of the document's project that use the tileset into the open project, as
/// they are on disk now, so that they follow a remap. Returns what is wrong with those that cannot be read;
/// nothing if the search fails, which is shown, or is cancelled.
std::optional<std::vector<Message>> loadTilesetUsers(Editor& editor, const Document& document,
                                                     const std::filesystem::path& tileset);

} // namespace tileweld
