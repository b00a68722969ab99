#include "cli/Console.h"
#include "cli/FileWatch.h"
#include "cli/MapInput.h"
#include "tileweld/analysis/setup/CollisionCensus.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/query/Seamless.h"
#include "tileweld/export/Bake.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportTargets.h"

namespace tileweld::cli {
namespace {

std::string formatHelp()
{
    return listed(exportFormats(), &ExportFormat::name) + ".\nBy default, what the extension of OUT says";
}

std::vector<std::filesystem::path> filesThatMatter(const LoadedMap& loaded)
{
    std::vector<std::filesystem::path> files = loaded.sourceFiles;
    for (const MissingFile& missing : loaded.missing) {
        if (missing.affectsCollision) {
            files.push_back(missing.path);
        }
    }
    for (const LoadedMap& level : loaded.levels) {
        std::ranges::move(filesThatMatter(level), std::back_inserter(files));
    }
    if (isWorldFile(loaded.map.path)) {
        files.push_back(loaded.map.path.parent_path()); // A pattern may find a new level there.
    }
    std::ranges::move(settingsFilesAbove(loaded.map.path), std::back_inserter(files));
    return files;
}

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPath("-o,--output", "OUT", m_options.file, "The file to write; else standard output");
        arguments.addText("--format", "F", m_options.format, formatHelp());
        arguments.suggest("--format", exportFormats(), &ExportFormat::name);
        arguments.addText("--shape", "SHAPE", m_shape,
                          "outline, keyhole, convex, triangles or rects.\nBy default, what suits the format");
        arguments.suggest("--shape", allPieceShapes, [](PieceShape shape) { return nameOf(shape); });
        arguments.addNumber("--max-vertices", "N", m_maxVertices, "Of a convex piece; by default 8");
        arguments.addNumber("--simplify", "PX", m_simplify, "Drop vertices, staying within this distance");
        arguments.addNumber("--pixels-per-unit", "N", m_options.pixelsPerUnit,
                            "How many pixels make one of the engine's units");
        arguments.addNumber("--radius", "R", m_options.radius, "In a navmesh format, the agent's, in pixels");
        arguments.addFlag("--sources", m_options.sources,
                          "In json, record the tile or object behind each stretch of each edge");
        arguments.addText("--name", "NAME", m_options.name,
                          "Of the symbols or the root node; by default the level's");
        arguments.addList("--bit", "GROUP=N", m_bits, "A group's collision bit, from 0");
        arguments.addFlag("--tiles", m_options.tiles, "In godot4, add the tile layers and their tileset");
        arguments.addFlag("--occluders", m_options.occluders, "In godot4, add light occluders");
        arguments.addFlag("--seamless", m_isSeamless,
                          "With --level: its share of the world's outline, as chains with ghost vertices");
        arguments.addFlag("--watch", m_watch, "Export again whenever the map or its files change");
        m_input.declare(arguments);
    }

    int run() override
    {
        completeOptions();
        if (m_watch) {
            watch();
        } else {
            writeResult(m_options.file, exported(read(), nullptr));
        }
        return exitDone;
    }

private:
    void completeOptions()
    {
        if (m_options.file == "-") {
            m_options.file.clear();
        }
        if (!m_shape.empty()) {
            m_options.shape = pieceShapeNamed(m_shape);
        }
        m_options.maxVertices = checkedMaxVertices(m_maxVertices.value_or(m_options.maxVertices));
        m_options.simplifyPx = m_simplify.value_or(m_options.simplifyPx);
        for (const std::string& text : m_bits) {
            const std::size_t sign = text.rfind('=');
            const std::optional<double> bit =
                sign != std::string::npos ? parseNumber(text.substr(sign + 1)) : std::nullopt;
            if (!bit || *bit < 0 || *bit > mostBit || *bit != std::floor(*bit)) {
                throw Error({.place = "--bit",
                             .cause = inQuotes(text) + " is not of the form GROUP=N, with N from 0 to " +
                                      std::to_string(mostBit)});
            }
            m_options.bits[text.substr(0, sign)] = static_cast<int>(*bit);
        }
        m_options.title = m_input.level();
        checkOptions(m_options);
        if (m_isSeamless && m_input.level().empty()) {
            throw Error({.cause = "--seamless needs a level of a world: add --level NAME"});
        }
    }

    LoadedMap read()
    {
        if (!m_isSeamless) {
            return m_input.read();
        }
        auto [world, level] = m_input.readWorldOfLevel();
        m_seamlessLevel = level;
        return std::move(world);
    }

    /// Where the file is one of the map's saved exports, its options fill in for the flags that are not
    /// given.
    ExportOptions optionsFor(const Map& map) const
    {
        std::vector<ExportOptions> targets;
        try {
            targets = m_options.file.empty() || map.isWorld() ? targets : savedExportsOf(map);
        } catch (const Error& error) {
            printWarnings({error.message()});
        }
        const auto saved = std::ranges::find_if(targets, [this](const ExportOptions& target) {
            return withLinksFollowed(target.file) ==
                       withLinksFollowed(std::filesystem::absolute(m_options.file)) &&
                   (m_options.format.empty() || m_options.format == formatOf(target).name);
        });
        if (saved == targets.end()) {
            return m_options;
        }
        ExportOptions options = m_options;
        options.title = saved->title;
        options.format = saved->format;
        options.shape = options.shape ? options.shape : saved->shape;
        options.maxVertices = m_maxVertices ? options.maxVertices : saved->maxVertices;
        options.simplifyPx = m_simplify.value_or(saved->simplifyPx);
        options.pixelsPerUnit = options.pixelsPerUnit ? options.pixelsPerUnit : saved->pixelsPerUnit;
        options.radius = options.radius ? options.radius : saved->radius;
        options.name = options.name.empty() ? saved->name : options.name;
        options.sources = options.sources || saved->sources;
        options.tiles = options.tiles || saved->tiles;
        options.occluders = options.occluders || saved->occluders;
        return options;
    }

    std::string exported(const LoadedMap& loaded, Progress* progress) const
    {
        refuseToOverwriteInput(m_options.file, loaded.map, loaded.sourceFiles);
        Map map = m_input.prepare(loaded);
        Outlines outlines = traceOutlines(merge(map, progress), progress);
        if (m_isSeamless) {
            outlines = seamlessOutlines(map, outlines, m_seamlessLevel, progress);
            map = Map(*map.levels[m_seamlessLevel]);
            map.origin = {};
        }
        const ExportOptions options = optionsFor(map);
        if (m_isSeamless) {
            checkSeamless(options);
        }
        ExportResult result = exportCollision(map, outlines, options, progress);
        if (const std::string advice =
                outlines.empty() && !m_isSeamless ? nothingCollidesMessage(*map.withLevels().front()) : "";
            !advice.empty()) {
            printWarnings({{map.path, "", advice}});
        }
        printWarnings(result.warnings);
        return std::move(result.bytes);
    }

    void watch()
    {
        // These would not mend themselves, unlike whatever may be wrong inside the files.
        m_input.overrides();
        if (m_options.file.empty()) {
            throw Error({.cause = "--watch needs a file to write: add -o OUT"});
        }
        if (!std::filesystem::is_regular_file(m_input.file())) {
            throw Error({.file = m_input.file(), .cause = "there is no such file to watch"});
        }
        refuseToOverwriteInput(m_options.file, {}, {m_input.file()});

        watchUntilStopped(m_input.file(), [this](FileWatch& files, Progress& progress) {
            return exportWatched(files, progress);
        });
    }

    /// False if it came upon a file that was not watched yet. That may have changed since it was read, so
    /// everything has to be read again.
    bool exportWatched(FileWatch& files, Progress& progress)
    {
        std::optional<LoadedMap> loaded;
        try {
            loaded = read();
            if (files.add(filesThatMatter(*loaded))) {
                return false;
            }
            // A world's folder is watched, and writing may change that.
            if (const std::string bytes = exported(*loaded, &progress);
                !isWorldFile(loaded->map.path) || bytes != m_written) {
                writeResult(m_options.file, bytes);
                m_written = bytes;
                printMessage("wrote " + toUtf8(m_options.file));
            }
        } catch (const Error& error) {
            if (!loaded && files.add({error.message().file})) {
                return false;
            }
            printCurrentError();
        } catch (const std::bad_alloc&) {
            printCurrentError();
        }
        return true;
    }

    MapInput m_input;
    ExportOptions m_options;
    std::string m_shape;
    std::vector<std::string> m_bits;
    std::optional<double> m_maxVertices;
    std::optional<double> m_simplify;
    bool m_watch = false;
    std::string m_written;
    bool m_isSeamless = false;
    std::size_t m_seamlessLevel = 0;
};

} // namespace

CommandEntry exportCommand()
{
    return {"export",
            "Write a map's collision for a game engine",
            {"level.tmx -o level.tscn", "level.tmx --format box2d --shape convex --pixels-per-unit 16",
             "world.ldtk --level Cave --format matter -o cave.json --watch"},
            std::make_unique<ExportCommand>()};
}

} // namespace tileweld::cli
