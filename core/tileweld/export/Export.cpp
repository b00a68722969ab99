#include "tileweld/export/Export.h"

#include "tileweld/export/ExportJob.h"
#include "tileweld/formats/ldtk/TiledCopy.h"

namespace tileweld {

ExportResult exportCollision(const Map& map, const Outlines& outlines, const ExportOptions& options,
                             Progress* progress)
{
    return formatGeometry(map, exportGeometry(map, outlines, options, progress), options, progress);
}

ExportResult formatGeometry(const Map& map, const ExportGeometry& geometry, const ExportOptions& options,
                            Progress* progress)
{
    if (options.tiles && map.ldtkFile() != nullptr) {
        return formatGeometry(asTiledMap(map), geometry, options, progress);
    }
    const ExportFormat& format = formatOf(options);
    ExportResult result{.warnings = geometry.warnings};
    if (options.format.empty() && options.file.has_extension() &&
        formatOfExtension(options.file) == nullptr) {
        result.warnings.push_back(
            {.file = options.file,
             .cause = "no format has this extension, so the file holds " + std::string(format.name)});
    }
    Progress::report(progress, 1);
    result.bytes = format.write({map, geometry.groups, geometry.objects, geometry.materials, options,
                                 options.pixelsPerUnit.value_or(format.pixelsPerUnit), result.warnings,
                                 progress, geometry.mesh.get()});
    return result;
}

} // namespace tileweld
