#pragma once

#include "ExportOptions.h"

#include <span>
#include <string_view>
#include <vector>

namespace tileweld {

struct ExportJob;

struct ExportFormat {
    std::string_view name;
    std::string_view title;
    /// The first is the usual one. Where formats share one, it picks the earlier in the table.
    std::vector<std::string_view> extensions;
    double pixelsPerUnit = 1;
    std::string (*write)(const ExportJob& job) = nullptr;
};

/// The default comes first.
std::span<const ExportFormat> exportFormats();

/// Null if no format has the file's extension.
const ExportFormat* formatOfExtension(const std::filesystem::path& file);

/// By name, else by extension, else the default. Throws Error, listing the names, for an unknown name.
const ExportFormat& formatOf(const ExportOptions& options);

} // namespace tileweld
