#include "cli/Command.h"
#include "cli/Console.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/LevelObjects.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/WorldReading.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/project/FileRole.h"
#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld::cli {
namespace {

/// Those of an LDtk project, or the one of a Tiled map with its true size. One that cannot be read stays as
/// it is.
WorldLayout levelsInFile(WorldLevel entry, const ReadOptions& options)
{
    try {
        const MapSource source(entry.file);
        WorldLayout levels;
        for (const LevelPlane& plane : source.planes()) {
            levels.insert(levels.end(), plane.levels.begin(), plane.levels.end());
        }
        if (!levels.empty()) {
            return levels;
        }
        if (roleOf(entry.file, diskFiles()) == FileRole::LdtkProject) {
            return {};
        }
        const Map map = source.read(options).map;
        if (isExportedCopy(map)) {
            return {};
        }
        const Bounds bounds = map.bounds();
        entry.size = bounds.isEmpty() ? Vec2{} : Vec2{bounds.width(), bounds.height()};
    } catch (const Error& error) {
        printWarnings({error.message()});
    }
    return {entry};
}

class LevelsCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPath("FILE", "", m_path, "A world, an LDtk project, or a project's folder or file");
        arguments.addFlag("--json", m_asJson, "Print one JSON array");
    }

    int run() override
    {
        const std::filesystem::path path = io::absolutePath(m_path);
        const ReadOptions options;
        WorldLayout files;
        if (isWorldFile(path)) {
            LoadedMap notes;
            files = readProjectFile(path, diskFiles(), &notes).levels;
            printWarnings(notes.warnings);
        } else {
            std::map<std::filesystem::path, Vec2> origins;
            for (const std::filesystem::path& file : mapFilesOf(path)) {
                if (const std::optional<ProjectFile> world =
                        origins.contains(file) ? std::nullopt : findWorldOf(file, options)) {
                    for (const WorldLevel& level : world->levels) {
                        origins.emplace(level.file, level.origin);
                    }
                }
                files.push_back({.file = file, .origin = origins[file]});
            }
            if (files.size() == 1 && files.front().file == path) {
                MapSource(path).levelNames(); // The file that was named must be readable.
            }
        }
        std::string text;
        for (const WorldLevel& file : files) {
            for (const WorldLevel& level : levelsInFile(file, options)) {
                text += m_asJson && !text.empty() ? ",\n " : "";
                text += lineOf(level, std::filesystem::is_directory(path) ? path : path.parent_path());
            }
        }
        printResult(m_asJson ? '[' + text + "]\n" : text);
        return exitDone;
    }

private:
    std::string lineOf(const WorldLevel& level, const std::filesystem::path& folder) const
    {
        const std::string file = io::makeReference(level.file, folder);
        const std::array numbers{formatNumber(level.origin.x), formatNumber(level.origin.y),
                                 formatNumber(level.size.x), formatNumber(level.size.y)};
        if (!m_asJson) {
            return inQuotes(level.name()) + " at (" + numbers[0] + ", " + numbers[1] + "), " + numbers[2] +
                   " x " + numbers[3] + " px, in " + inQuotes(file) + '\n';
        }
        return R"({"name": )" + jsonString(level.name()) + R"(, "file": )" + jsonString(file) + R"(, "x": )" +
               numbers[0] + R"(, "y": )" + numbers[1] + R"(, "width": )" + numbers[2] + R"(, "height": )" +
               numbers[3] + '}';
    }

    std::filesystem::path m_path;
    bool m_asJson = false;
};

} // namespace

CommandEntry levelsCommand()
{
    return {"levels",
            "List the levels of a world or a project, with their places",
            {"game.world", "world.ldtk --json"},
            std::make_unique<LevelsCommand>()};
}

} // namespace tileweld::cli
