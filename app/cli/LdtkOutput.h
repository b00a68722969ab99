#pragma once

#include "tileweld/formats/LdtkFile.h"

namespace tileweld::cli {

/// Reads an LDtk project, gives `change` each level, or only the one that the options name, and writes the
/// whole project to `output`, which may be `input`. Throws Error.
void rewriteLdtk(const std::filesystem::path& input, const std::filesystem::path& output,
                 const ReadOptions& options, const std::function<void(Map&)>& change);

} // namespace tileweld::cli
