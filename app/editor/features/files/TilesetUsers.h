#pragma once

#include "tileweld/base/Error.h"

#include <QString>

#include <optional>
#include <vector>

namespace tileweld {

struct UserSearch;
class Document;
class Editor;

/// Brings the maps and templates of the document's project that use the tileset into the open project, as
/// they are on disk now, so that they follow a remap. Returns what is wrong with those that cannot be read;
/// nothing if the search fails, which is shown, or is cancelled.
std::optional<std::vector<Message>> loadTilesetUsers(Editor& editor, const Document& document,
                                                     const std::filesystem::path& tileset);
/// The same for any search of the project that the file `member` is in, or of a folder around that. The user
/// knows it by `name`.
std::optional<std::vector<Message>> loadUsers(Editor& editor, const std::filesystem::path& member,
                                              const UserSearch& wanted, const QString& name,
                                              const std::filesystem::path& outerFolder = {});

} // namespace tileweld
