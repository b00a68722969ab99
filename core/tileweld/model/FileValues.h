#pragma once

#include "tileweld/model/Properties.h"

#include <filesystem>

namespace tileweld {

/// Such as `https://host/a`, `C:/a`, `ext:a`, or Qt's `:/a`.
bool startsWithScheme(std::string_view reference);

/// For properties that move from one file to another: their `file` values lead where they did. An empty path
/// stands for a map that has no file yet.
void rebaseFileValues(Properties& properties, const std::filesystem::path& fromFile,
                      const std::filesystem::path& toFile);

} // namespace tileweld
