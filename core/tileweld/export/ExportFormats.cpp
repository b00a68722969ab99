#include "tileweld/export/ExportFormats.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"

#include <algorithm>

// Declares and calls the `ExportFormat nameFormat()` of a file in formats/, which so needs no header.
#define ADD_FORMAT(name)                                                                                     \
    extern ExportFormat name##Format();                                                                      \
    all.push_back(name##Format())

namespace tileweld {

std::span<const ExportFormat> exportFormats()
{
    static const std::vector<ExportFormat> formats = [] {
        std::vector<ExportFormat> all;
        ADD_FORMAT(json);
        ADD_FORMAT(svg);
        ADD_FORMAT(geoJson);
        ADD_FORMAT(tiled);
        ADD_FORMAT(box2d);
        ADD_FORMAT(box2dJson);
        ADD_FORMAT(lua);
        ADD_FORMAT(godot4);
        ADD_FORMAT(godot3);
        ADD_FORMAT(matter);
        ADD_FORMAT(unity);
        ADD_FORMAT(defold);
        ADD_FORMAT(runtime);
        ADD_FORMAT(navMesh);
        ADD_FORMAT(navMeshGodot4);
        ADD_FORMAT(navMeshSvg);
        return all;
    }();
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
    for (const ExportFormat& format : exportFormats()) {
        if (format.name == options.format) {
            return format;
        }
    }
    throw Error({.cause = "there is no format " + inQuotes(options.format) + "; the formats are " +
                          listed(exportFormats(), &ExportFormat::name)});
}

} // namespace tileweld
