#pragma once

#include <filesystem>
#include <string_view>

namespace tileweld {

/// Replaces the file's content in one step, keeping a symlink and the permissions. On failure it throws
/// Error and the old file stays whole.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace tileweld
