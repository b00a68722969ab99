#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/runtime/RuntimeFile.h"

namespace tileweld {
namespace {

std::string writeForLibrary(const ExportJob& job)
{
    // A game has no use for these, and the bytes should not depend on whether the export is a saved one.
    Map map = job.map;
    setExportTargets(map, {});
    std::ranges::for_each(map.levels, [](Shared<Map>& level) { setExportTargets(level.edit(), {}); });
    return writeRuntimeFile(map, job.options.file.empty()
                                     ? job.map.place()
                                     : std::filesystem::absolute(job.options.file).lexically_normal());
}

} // namespace

ExportFormat runtimeFormat()
{
    return {.name = "runtime",
            .title = "Level for the Tileweld library",
            .extensions = {".tileweld", ".json"},
            .shapes = {PieceShape::Outline},
            .canScale = false,
            .isForEngine = false,
            .holdsObjects = false,
            .canSimplify = false,
            .marker = R"("format":"tileweld-runtime")",
            .write = writeForLibrary};
}

} // namespace tileweld
