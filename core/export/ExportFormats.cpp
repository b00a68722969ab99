#include "ExportFormats.h"

#include "Error.h"
#include "Text.h"

#include <algorithm>

namespace tileweld {

// Each is a file in formats/.
ExportFormat jsonFormat();
ExportFormat svgFormat();
ExportFormat geoJsonFormat();
ExportFormat tiledFormat();
ExportFormat box2dFormat();
ExportFormat luaFormat();
ExportFormat godot4Format();
ExportFormat godot3Format();
ExportFormat matterFormat();
ExportFormat unityFormat();
ExportFormat defoldFormat();

std::span<const ExportFormat> exportFormats()
{
    static const std::vector<ExportFormat> formats{
        jsonFormat(),   svgFormat(),    geoJsonFormat(), tiledFormat(), box2dFormat(), luaFormat(),
        godot4Format(), godot3Format(), matterFormat(),  unityFormat(), defoldFormat()};
    return formats;
}

bool ExportFormat::hasExtensionOf(const std::filesystem::path& file) const
{
    return std::ranges::count(extensions, asciiLowercase(toUtf8(file.extension()))) > 0;
}

const ExportFormat* formatOfExtension(const std::filesystem::path& file)
{
    for (const ExportFormat& format : exportFormats()) {
        if (format.hasExtensionOf(file)) {
            return &format;
        }
    }
    return nullptr;
}

const ExportFormat& formatOf(const ExportOptions& options)
{
    if (options.format.empty()) {
        const ExportFormat* format = formatOfExtension(options.file);
        return format != nullptr ? *format : exportFormats().front();
    }
    std::string names;
    for (const ExportFormat& format : exportFormats()) {
        if (format.name == options.format) {
            return format;
        }
        names += (names.empty() ? "" : ", ") + std::string(format.name);
    }
    throw Error({.cause = "there is no format " + inQuotes(options.format) + "; the formats are " + names});
}

} // namespace tileweld
