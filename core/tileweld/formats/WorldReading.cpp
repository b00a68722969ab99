#include "tileweld/formats/WorldReading.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <set>

namespace tileweld {
namespace {

std::string namesOfLevels(const WorldLayout& levels)
{
    return listed(levels, [](const WorldLevel& level) { return inQuotes(level.name()); });
}

/// A Tiled map may also be named by its path from the world's folder.
std::size_t indexOfLevel(const WorldLayout& levels, const std::string& name,
                         const std::filesystem::path& world)
{
    const auto pathOf = [&](const WorldLevel& level) {
        return io::makeReference(level.file, world.parent_path());
    };
    const auto isNamed = [&](const WorldLevel& level) {
        return level.name() == name || pathOf(level) == name;
    };
    const auto found = std::ranges::find_if(levels, isNamed);
    if (found == levels.end()) {
        throw Error({world, "",
                     "there is no level " + inQuotes(name) +
                         (levels.empty() ? ", nor any other" : "; the levels are " + namesOfLevels(levels))});
    }
    for (const WorldLevel& other : levels) {
        if (isNamed(other) && other.file != found->file) {
            throw Error({world, "",
                         "several levels are called " + inQuotes(name) + "; name one by its path, such as " +
                             inQuotes(pathOf(*found)) + " or " + inQuotes(pathOf(other))});
        }
    }
    return static_cast<std::size_t>(found - levels.begin());
}

bool isChosen(const LevelPlane& plane, const PlaneChoice& choice)
{
    return (choice.world.empty() || plane.world == choice.world) &&
           choice.depth.value_or(plane.depth) == plane.depth;
}

/// With the level named as the project's reader wants it. Throws Error if it is not where the choice says.
ReadOptions withinChoice(ReadOptions options, const std::vector<LevelPlane>& planes,
                         const PlaneChoice& choice, const std::filesystem::path& file)
{
    if (choice.world.empty() && !choice.depth) {
        return options;
    }
    for (const LevelPlane& plane : planes) {
        for (const WorldLevel& level : isChosen(plane, choice) ? plane.levels : WorldLayout()) {
            if (options.level.empty() || level.level == options.level ||
                level.level == plane.world + '/' + options.level) {
                options.level = level.level;
                return options;
            }
        }
    }
    throw Error({file, "",
                 "no level " + (options.level.empty() ? "" : inQuotes(options.level) + ' ') +
                     "lies in that world at that depth"});
}

WorldLayout chosenPlane(std::vector<LevelPlane> planes, const PlaneChoice& choice, const OptionNames& names,
                        const std::filesystem::path& file)
{
    WorldLayout all;
    std::set<std::string> worlds;
    std::set<int> depths;
    for (const LevelPlane& plane : planes) {
        all.insert(all.end(), plane.levels.begin(), plane.levels.end());
        worlds.insert(plane.world);
        depths.insert(plane.depth);
    }
    std::erase_if(planes, [&](const LevelPlane& plane) { return !isChosen(plane, choice); });
    if (planes.size() == 1 && (!planes.front().isLinear || planes.front().levels.size() == 1)) {
        return std::move(planes.front().levels);
    }
    std::string cause =
        planes.empty() ? "no level lies there" : "the project has several levels that share no plane";
    cause += "; choose one with " + names.level + ": " + namesOfLevels(all);
    cause += worlds.size() > 1 ? "; or a world with " + names.world + ": " + listed(worlds, inQuotes) : "";
    cause += depths.size() > 1 ? "; or a depth with " + names.depth + ": " +
                                     listed(depths, [](int depth) { return std::to_string(depth); })
                               : "";
    throw Error({file, "", cause});
}

/// `project` is that of an LDtk world, and null for one of Tiled's.
void readLevels(const WorldLayout& layout, const MapSource* project, const ReadOptions& options,
                LoadedMap& world)
{
    if (layout.empty()) {
        throw Error({world.map.path, "", "the world has no levels"});
    }
    world.levels.resize(layout.size());
    Progress inner(options.progress);
    std::atomic<std::int64_t> tiles = 0;
    parallelFor(layout.size(), [&](std::size_t index, int) {
        Progress::report(options.progress, static_cast<double>(index) / static_cast<double>(layout.size()));
        ReadOptions own = options;
        own.level = layout[index].level;
        own.progress = &inner;
        LoadedMap& level = world.levels[index] =
            project != nullptr ? project->read(own) : readMap(layout[index].file, own);
        level.map.origin = layout[index].origin;
        tiles += level.map.tileCount();
        if (tiles > limits::storedCells) {
            throw Error({world.map.path, "",
                         "the levels have too many tiles together; the limit is " +
                             std::to_string(limits::storedCells)});
        }
    });
    std::set<std::filesystem::path> files(world.sourceFiles.begin(), world.sourceFiles.end());
    for (const LoadedMap& level : world.levels) {
        files.insert(level.sourceFiles.begin(), level.sourceFiles.end());
    }
    world.sourceFiles.assign(files.begin(), files.end());
}

} // namespace

LoadedMap readMapOrWorld(const std::filesystem::path& file, const ReadOptions& options,
                         const PlaneChoice& choice)
{
    LoadedMap world{.map = {.path = io::absolutePath(file)}};
    const bool choosesPlane = !choice.world.empty() || choice.depth;
    const std::optional<MapSource> source =
        isWorldFile(file) ? std::nullopt : std::optional(MapSource(file, options));
    const std::vector<LevelPlane> planes = source ? source->planes() : std::vector<LevelPlane>();
    if (choosesPlane && planes.empty()) {
        throw Error({world.map.path, "", "only an LDtk project has worlds and depths to choose from"});
    }
    if (source) {
        if (!options.level.empty() || source->levelNames().size() <= 1) {
            return source->read(withinChoice(options, planes, choice, world.map.path));
        }
        const WorldLayout layout = chosenPlane(planes, choice, options.names, world.map.path);
        readLevels(layout, &*source, options, world);
        return world;
    }
    const WorldLayout layout = readProjectFile(world.map.path, *options.files, &world).levels;
    if (options.level.empty()) {
        readLevels(layout, nullptr, options, world);
        return world;
    }
    ReadOptions own = options;
    own.level.clear();
    LoadedMap level = readMap(layout[indexOfLevel(layout, options.level, world.map.path)].file, own);
    level.sourceFiles.push_back(world.map.path);
    std::ranges::transform(layout, std::back_inserter(level.sourceFiles),
                           &WorldLevel::file); // No output may replace them.
    return level;
}

std::pair<LoadedMap, std::size_t> readWorldOfLevel(const std::filesystem::path& file,
                                                   const ReadOptions& options, const PlaneChoice& choice)
{
    LoadedMap world{.map = {.path = io::absolutePath(file)}};
    if (isWorldFile(file)) {
        const WorldLayout layout = readProjectFile(world.map.path, *options.files, &world).levels;
        const std::size_t index = indexOfLevel(layout, options.level, world.map.path);
        readLevels(layout, nullptr, options, world);
        return {std::move(world), index};
    }
    const MapSource source(file, options);
    const std::string name =
        source.read(withinChoice(options, source.planes(), choice, world.map.path)).map.level;
    for (const LevelPlane& plane : source.planes()) {
        if (const auto found = std::ranges::find(plane.levels, name, &WorldLevel::level);
            found != plane.levels.end() && !plane.isLinear) {
            readLevels(plane.levels, &source, options, world);
            return {std::move(world), static_cast<std::size_t>(found - plane.levels.begin())};
        }
    }
    throw Error({world.map.path, "", "the levels of a linear layout have no neighbours to weld to"});
}

std::optional<ProjectFile> findWorldOf(const std::filesystem::path& mapFile, const ReadOptions& options)
{
    const std::filesystem::path top = findProject(mapFile, options).folder;
    const std::filesystem::path last = top == mapFile.parent_path() ? top.parent_path() : top;
    for (std::filesystem::path folder = mapFile.parent_path();; folder = folder.parent_path()) {
        for (const std::filesystem::path& file : options.files->list(folder)) {
            try {
                if (ProjectFile world =
                        isWorldFile(file) ? readProjectFile(file, *options.files) : ProjectFile();
                    std::ranges::count(world.levels, mapFile, &WorldLevel::file) > 0) {
                    return world;
                }
            } catch (const Error&) {
                continue; // Opening that world says what is wrong with it.
            }
        }
        if (folder == last || !folder.has_relative_path()) {
            return std::nullopt;
        }
    }
}

} // namespace tileweld
