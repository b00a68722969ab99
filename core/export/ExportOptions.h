#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tileweld {

struct ExportOptions {
    /// Where the bytes will go, if to a file. Some formats take names and relative paths from it.
    std::filesystem::path file;
    std::string format; ///< A name from exportFormats(). If empty, the file's extension decides.
    std::optional<double> pixelsPerUnit; ///< The format's own, if unset.

    bool operator==(const ExportOptions&) const = default;
};

} // namespace tileweld
