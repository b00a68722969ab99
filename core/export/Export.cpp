#include "Export.h"

#include "ExportJob.h"
#include "Text.h"

namespace tileweld {

ExportResult exportCollision(const Map& map, const Outlines& outlines, const ExportOptions& options,
                             Progress* progress)
{
    const ExportFormat& format = formatOf(options);
    ExportResult result;
    Progress::report(progress, 0);
    result.bytes = format.write(
        {map, outlines, options.file, options.pixelsPerUnit.value_or(format.pixelsPerUnit), result.warnings});
    return result;
}

} // namespace tileweld
