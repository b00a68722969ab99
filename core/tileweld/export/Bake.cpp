#include "tileweld/export/Bake.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <set>

namespace tileweld {
namespace {

/// Runs `work`, and turns its failure into an entry of `errors` that names some file.
void collectingErrors(const std::filesystem::path& file, std::vector<Message>& errors, const auto& work)
{
    try {
        work();
    } catch (const Error& error) {
        errors.push_back(error.message());
        errors.back().file = errors.back().file.empty() ? file : errors.back().file;
    } catch (const std::bad_alloc&) {
        errors.push_back({.file = file, .cause = "there is not enough memory for this map"});
    }
}

bool hasMarker(std::string_view bytes, const ExportFormat& format)
{
    // A Matter file without bodies has no place for a mark, and nothing to lose.
    if (bytes == "{}\n") {
        return true;
    }
    // Further down it could be a user's comment. Only a copy of the map has its mark on a layer.
    constexpr std::size_t headBytes = 512;
    return bytes.substr(0, format.marker == exportedLayerMark ? bytes.size() : headBytes)
               .find(format.marker) != std::string_view::npos;
}

BakedFile compareWithDisk(const ExportOptions& target, std::string bytes, const LoadedMap& loaded,
                          const ReadOptions& options)
{
    BakedFile file{target.file, withLinksFollowed(target.file), loaded.map.path, loaded.sourceFiles};
    std::error_code absent;
    file.isNew = !std::filesystem::exists(file.realPath, absent);
    if (!file.isNew && !std::filesystem::is_regular_file(file.realPath, absent)) {
        throw Error(
            {.file = target.file, .cause = "this is no ordinary file, so an export cannot replace it"});
    }
    const std::string old = file.isNew ? "" : diskFiles().read(file.realPath);
    file.isStale = file.isNew || old != bytes;
    if (file.isStale) {
        file.bytes = std::move(bytes);
        file.obstacles = {.isOutsideProject = !isInFolder(
                              file.realPath, withLinksFollowed(findProject(file.map, options).folder)),
                          .isForeign = !file.isNew && !hasMarker(old, formatOf(target))};
    }
    return file;
}

void bakeLevel(const LoadedMap& loaded, Bake& bake, const ReadOptions& options)
{
    Progress* const progress = options.progress;
    if (const ProjectFile* settings = loaded.map.settingsFile()) {
        for (const ExportPattern& pattern : settings->exports) {
            bake.patterns[{settings->path, pattern.maps}] = holdsIn({.maps = pattern.maps}, loaded.map);
        }
    }
    const std::vector<ExportOptions> targets = savedExportsOf(loaded.map);
    if (targets.empty()) {
        return;
    }
    const Map map =
        preparedMap(loaded, {}, [&](const Message& warning) { bake.warnings.push_back(warning); });
    const Outlines outlines = traceOutlines(merge(map, progress), progress);
    for (const ExportOptions& target : targets) {
        collectingErrors(map.path, bake.errors, [&] {
            refuseToOverwriteInput(target.file, map, loaded.sourceFiles);
            ExportResult result = exportCollision(map, outlines, target, progress);
            for (Message& warning : result.warnings) {
                warning.file = warning.file.empty() ? target.file : warning.file;
                bake.warnings.push_back(std::move(warning));
            }
            bake.files.push_back(compareWithDisk(target, std::move(result.bytes), loaded, options));
        });
    }
}

/// Leaves out what two targets would write, or what another level is made from.
void refuseClashes(Bake& bake)
{
    // Many file systems ignore case, and a project should bake alike on all.
    const auto keyOf = [](const BakedFile& file) { return foldedCase(toUtf8(file.realPath)); };
    std::map<std::string, std::vector<std::filesystem::path>> writers;
    const std::set<std::filesystem::path> inputs(bake.levelFiles.begin(), bake.levelFiles.end());
    for (const BakedFile& file : bake.files) {
        writers[keyOf(file)].push_back(file.map);
    }
    std::erase_if(bake.files, [&](const BakedFile& file) {
        const std::vector<std::filesystem::path>& maps = writers.at(keyOf(file));
        if (maps.size() > 1) {
            bake.errors.push_back({.file = file.path,
                                   .cause = "two targets would write this file, of " + toUtf8(maps[0]) +
                                            " and " + toUtf8(maps[1])});
        } else if (inputs.contains(file.path) || inputs.contains(file.realPath)) {
            bake.errors.push_back(
                {.file = file.path,
                 .cause = "a level is made from this file, so an export may not replace it"});
        } else {
            return false;
        }
        return true;
    });
}

/// Levels that share a tileset or a settings file would repeat its messages.
void removeRepeats(std::vector<Message>& messages)
{
    std::set<std::string> seen;
    std::erase_if(messages, [&](const Message& message) { return !seen.insert(message.text()).second; });
}

/// Counts finished steps for one Progress, and passes its cancelling on to the work within a step.
class StepCounter {
public:
    StepCounter(Progress* whole, std::size_t count) : m_whole(whole), m_count(count), m_inner(whole) {}

    void finishOne()
    {
        Progress::report(m_whole, static_cast<double>(++m_done) / static_cast<double>(m_count));
    }
    Progress* inner() { return &m_inner; }

private:
    Progress* m_whole;
    std::size_t m_count;
    std::atomic<std::size_t> m_done = 0;
    Progress m_inner;
};

} // namespace

std::filesystem::path withLinksFollowed(std::filesystem::path file)
{
    constexpr int mostLinks = 40;
    std::error_code failure;
    // weakly_canonical stops at a link whose target does not exist yet.
    for (int link = 0; link < mostLinks && std::filesystem::is_symlink(file, failure); ++link) {
        file = file.parent_path() / std::filesystem::read_symlink(file, failure);
    }
    const std::filesystem::path real = std::filesystem::weakly_canonical(file, failure);
    return failure ? file : real;
}

Bake prepareBake(const std::vector<std::filesystem::path>& mapFiles, Progress* progress,
                 const std::function<bool(const LoadedMap&)>& wants)
{
    std::vector<std::vector<Bake>> parts(mapFiles.size());
    StepCounter steps(progress, mapFiles.size());
    const ReadOptions options{.progress = steps.inner()};
    parallelFor(mapFiles.size(), [&](std::size_t index, int) {
        const std::filesystem::path& file = mapFiles[index];
        std::vector<Message> failures;
        collectingErrors(file, failures, [&] {
            const MapSource source(file, options);
            std::vector<std::string> levels = source.levelNames();
            levels.resize(std::max<std::size_t>(levels.size(), 1));
            parts[index].resize(levels.size());
            parallelFor(levels.size(), [&](std::size_t level, int) {
                Bake& part = parts[index][level];
                bool isWanted = !wants;
                collectingErrors(file, part.errors, [&] {
                    const LoadedMap loaded = source.read(
                        {.level = levels[level], .progress = options.progress, .projects = options.projects});
                    part.sources = loaded.sourceFiles;
                    if (!isExportedCopy(loaded.map)) {
                        part.levelFiles = loaded.sourceFiles;
                    }
                    isWanted = isWanted || wants(loaded);
                    if (isWanted) {
                        bakeLevel(loaded, part, options);
                    }
                });
                if (!isWanted) {
                    part.errors.clear();
                }
            });
        });
        parts[index].push_back(
            {.errors = wants ? std::vector<Message>() : std::move(failures), .sources = {file}});
        steps.finishOne();
    });

    Bake bake;
    for (std::vector<Bake>& ofFile : parts) {
        for (Bake& part : ofFile) {
            std::ranges::move(part.files, std::back_inserter(bake.files));
            std::ranges::move(part.warnings, std::back_inserter(bake.warnings));
            std::ranges::move(part.sources, std::back_inserter(bake.sources));
            std::ranges::move(part.levelFiles, std::back_inserter(bake.levelFiles));
            for (const auto& [pattern, matches] : part.patterns) {
                bake.patterns[pattern] |= matches;
            }
            for (Message& error : part.errors) {
                bake.sources.push_back(error.file);
                bake.errors.push_back(std::move(error));
            }
        }
    }
    refuseClashes(bake);
    removeRepeats(bake.warnings);
    removeRepeats(bake.errors);
    return bake;
}

std::vector<Message> writeBaked(const std::vector<const BakedFile*>& files, Progress* progress)
{
    std::vector<std::vector<Message>> failures(files.size());
    StepCounter steps(progress, files.size());
    parallelFor(files.size(), [&](std::size_t index, int) {
        const BakedFile& file = *files[index];
        collectingErrors(file.path, failures[index], [&] {
            // If that fails, the write says why.
            std::error_code ignored;
            std::filesystem::create_directories(file.realPath.parent_path(), ignored);
            writeFileAtomically(file.path, file.bytes);
        });
        steps.finishOne();
    });
    std::vector<Message> errors;
    for (const std::vector<Message>& ofFile : failures) {
        errors.insert(errors.end(), ofFile.begin(), ofFile.end());
    }
    return errors;
}

} // namespace tileweld
