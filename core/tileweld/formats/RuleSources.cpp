#include "tileweld/formats/RuleSources.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/formats/MapFile.h"

namespace tileweld {

std::vector<automap::RuleSource> readRuleSources(const std::vector<std::filesystem::path>& files,
                                                 ReadOptions options)
{
    Progress reading(options.progress);
    options.progress = &reading;
    options.level.clear();
    std::vector<automap::RuleSource> sources(files.size());
    parallelFor(files.size(), [&](std::size_t index, int) {
        try {
            LoadedMap loaded = readMap(files[index], options);
            sources[index] = {
                std::move(loaded.map), {}, std::move(loaded.warnings), std::move(loaded.sourceFiles)};
        } catch (const Error& error) {
            sources[index] = {
                Map{.path = files[index]}, error.message(), {}, {files[index], error.message().file}};
        }
    });
    return sources;
}

} // namespace tileweld
