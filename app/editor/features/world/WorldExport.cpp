#include "editor/features/world/WorldExport.h"

#include "editor/features/files/FileDialogs.h"
#include "editor/features/world/ProjectLevels.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/formats/files/Replacing.h"

#include <QMainWindow>

namespace tileweld {

void exportWorld(Workbench& workbench, const WorldLayout& layout)
{
    const ProjectFile* worldFile = workbench.document()->map().worldFile();
    const std::filesystem::path source = worldFile != nullptr ? worldFile->path : layout.front().file;
    QStringList filters;
    std::vector<const ExportFormat*> formats;
    for (const ExportFormat& format : exportFormats()) {
        if (format.marker != exportedLayerMark) {
            filters << toQt(std::string(format.title)).remove('(').remove(')') + " (*" +
                           toQt(std::string(format.extensions.front())) + ')';
            formats.push_back(&format);
        }
    }
    const auto [file, filter] = askWhereToSave(workbench, Workbench::tr("Export World"), filters,
                                               toQt(source.parent_path() / source.stem()) + "_collision");
    if (file.empty()) {
        return;
    }
    ExportOptions options{.file = file};
    options.format = formats.at(filter)->hasExtensionOf(file) ? formats.at(filter)->name : "";
    const ProjectLevels levels(workbench.project());
    std::vector<Message> warnings;
    try {
        const bool isDone = runWithProgress(
            workbench.window(), Workbench::tr("Exporting the world…"), [&](Progress& progress) {
                Map world = levels.loadWorld(layout, progress);
                for (const Shared<Map>& level : world.levels) {
                    refuseIncompleteMap(*level);
                }
                world.path = source;
                warnings = settleDisagreements(world);
                refuseToOverwriteInput(options.file, world);
                const ExportResult result = exportCollision(
                    world, traceOutlines(merge(world, &progress), &progress), options, &progress);
                writeFileAtomically(options.file, result.bytes);
                warnings.insert(warnings.end(), result.warnings.begin(), result.warnings.end());
            });
        if (isDone) {
            workbench.showStatus(
                Workbench::tr("Exported the world to %1").arg(toQt(options.file.filename())));
        }
    } catch (const Error& error) {
        workbench.showError(Workbench::tr("The world could not be exported."), toQt(error));
    }
    QStringList texts;
    std::ranges::transform(warnings, std::back_inserter(texts),
                           [](const Message& warning) { return toQt(warning.text()); });
    if (!texts.isEmpty()) {
        workbench.showError(Workbench::tr("The export has warnings."), texts.join("\n\n"));
    }
}

} // namespace tileweld
