#include "tests/bench/merge/BakeTimings.h"

#include "tests/bench/merge/Timing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/export/Bake.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QTemporaryDir>

namespace tileweld::bench {

QJsonObject timeBake(const Map& map, int levelCount, const std::string& format, int runs)
{
    const QTemporaryDir scratch;
    const std::filesystem::path folder = pathFromUtf8(scratch.path().toStdString());
    const std::string bytes = serializeMap(map, folder / "level.tmx").bytes;
    for (int level = 0; level < levelCount; ++level) {
        writeFileAtomically(folder / ("level" + std::to_string(level) + ".tmx"), bytes);
    }
    writeFileAtomically(folder / settingsFileName,
                        R"({"exports": [{"to": "baked/{name})" +
                            std::string(formatOf({.format = format}).extensions.front()) +
                            R"(", "options": "format=)" + format + R"("}]})");
    const std::vector<std::filesystem::path> files = mapFilesOf(folder);

    const auto loadAndMerge = [&] {
        const ReadOptions options;
        for (const std::filesystem::path& file : files) {
            traceOutlines(merge(readMap(file, options).map));
        }
    };
    const auto bake = [&] {
        const Bake prepared = prepareBake(mapFilesOf(folder));
        std::vector<const BakedFile*> stale;
        for (const BakedFile& file : prepared.files) {
            if (file.isStale) {
                stale.push_back(&file);
            }
        }
        for (const std::vector<Message>& errors : {prepared.errors, writeBaked(stale)}) {
            if (!errors.empty()) {
                throw Error(errors.front());
            }
        }
    };
    std::vector<double> merging;
    std::vector<double> baking;
    std::vector<double> bakingAgain;
    for (int run = 0; run < runs; ++run) {
        std::filesystem::remove_all(folder / "baked");
        merging.push_back(millisecondsOf(loadAndMerge));
        baking.push_back(millisecondsOf(bake));
        bakingAgain.push_back(millisecondsOf(bake));
    }
    return {{"levels", levelCount},
            {"loadAndMergeMs", percentile(merging, 0.5)},
            {"bakeMs", percentile(baking, 0.5)},
            {"unchangedBakeMs", percentile(bakingAgain, 0.5)}};
}

} // namespace tileweld::bench
