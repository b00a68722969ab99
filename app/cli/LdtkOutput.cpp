#include "cli/LdtkOutput.h"

#include "cli/Console.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/Export.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

#include <set>

namespace tileweld::cli {

void rewriteLdtk(const std::filesystem::path& input, const std::filesystem::path& output,
                 const ReadOptions& options, const std::function<void(Map&)>& change)
{
    LoadedLdtk loaded = readLdtk(input, options);
    if (!loaded.broken.empty()) {
        throw Error(loaded.broken.begin()->second);
    }
    const WorldLayout& levels = loaded.project->levels;
    if (!options.level.empty() && std::ranges::count(levels, options.level, &WorldLevel::level) == 0) {
        throw Error({loaded.project->path, "",
                     "there is no level " + inQuotes(options.level) + "; the levels are " +
                         listed(levels, [](const WorldLevel& level) { return inQuotes(level.level); })});
    }
    std::vector<Message> warnings;
    for (const Shared<LayerDefinition>& layer : loaded.project->ldtk->layers) {
        std::ranges::move(ruleFaults(*loaded.project, *layer), std::back_inserter(warnings));
    }
    for (LoadedMap& level : loaded.levels) {
        std::ranges::copy(level.warnings, std::back_inserter(warnings));
        std::ranges::transform(level.missing, std::back_inserter(warnings), &MissingFile::message);
        try {
            if (options.level.empty() || level.map.level == options.level) {
                change(level.map);
            }
        } catch (...) {
            rethrowAbout(loaded.project->path);
        }
    }
    std::set<std::string> given;
    std::erase_if(warnings, [&](const Message& warning) { return !given.insert(warning.text()).second; });
    printWarnings(warnings);

    std::error_code ignored;
    const bool isInPlace = std::filesystem::equivalent(loaded.project->path, output, ignored);
    std::vector<FileContent> files = serializeLdtk(
        loaded.content(), *loaded.sources, isInPlace ? loaded.project->path : io::absolutePath(output));
    for (const LoadedMap& level : isInPlace ? std::span<const LoadedMap>() : loaded.levels) {
        refuseToOverwriteInput(output, level.map, level.sourceFiles);
    }
    if (std::optional<FileContent> notes =
            isInPlace ? std::nullopt : notesForCopy(loaded.content(), io::absolutePath(output))) {
        files.insert(files.begin(), std::move(*notes));
    }
    // The project's own file is the last, so it never names a level that is not there yet.
    for (const FileContent& file : prepareChangedFiles(files)) {
        writeFileAtomically(file.path, file.bytes);
    }
}

} // namespace tileweld::cli
