// Usage: tileweld-automap-bench MAP [SKETCH]
// Times a map's automapping rules on all of it, beside the installed Tiled, and under strokes on a small and
// a large level. The first layer of SKETCH is repeated over the map, for one that lacks what its rules read.
// Prints one JSON object.

#include "tests/bench/merge/Timing.h"
#include "tileweld/edit/tilesets/TilesetImport.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/RuleSources.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/rules/automap/Automap.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <ctime>
#include <iostream>
#include <random>

namespace tileweld::bench {
namespace {

constexpr int automapRuns = 7;

/// Tiled 1.8 runs scripts only as extensions, and automaps only what is open in its window.
constexpr std::string_view tiledExtension = R"(
function processorMs() {
    const fields = new TextFile("/proc/self/stat").readLine().split(" ");
    return 10 * (Number(fields[13]) + Number(fields[14]));
}
tiled.assetOpened.connect(map => {
    const times = [];
    for (let run = 0; run < job.runs; ++run) {
        const start = [Date.now(), processorMs()];
        map.autoMap(job.rules);
        times.push([Date.now() - start[0], processorMs() - start[1]]);
        tiled.mapFormat("tmx").write(map, job.folder + "/result.tmx");
        map.undo();
    }
    const file = new TextFile(job.folder + "/times.json", TextFile.WriteOnly);
    file.write(JSON.stringify(times));
    file.commit();
});
)";

/// Milliseconds, by the clock and over all threads.
struct RunTimes {
    std::vector<double> wall;
    std::vector<double> processor;

    void add(const auto& work)
    {
        const std::clock_t start = std::clock();
        wall.push_back(millisecondsOf(work));
        processor.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    QJsonObject figures() const
    {
        return {{"ms", percentile(wall, 0.5)},
                {"p99Ms", percentile(wall, 0.99)},
                {"processorMs", percentile(processor, 0.5)}};
    }
};

void repeatSketchOver(Map& map, const Map& sketch)
{
    const Layer& source = sketch.layers.at(0);
    TilesetImport import(sketch.tilesets, map);
    TileLayer tiles;
    for (int y = 0; y < map.grid.height; ++y) {
        for (int x = 0; x < map.grid.width; ++x) {
            const Cell from{x % sketch.grid.width, y % sketch.grid.height};
            tiles.cells.set({x, y}, import(std::get<TileLayer>(source.content).cells.at(from)));
        }
    }
    map.layers.push_back({.id = map.nextLayerId++, .name = source.name, .content = tiles});
}

QJsonObject timeTiled(const Map& map, const std::filesystem::path& rules)
{
    const QTemporaryDir scratch;
    const std::filesystem::path folder = pathFromUtf8(scratch.path().toStdString());
    const auto write = [&](const std::filesystem::path& file, const std::string& bytes) {
        create_directories(file.parent_path());
        writeFileAtomically(file, bytes);
    };
    const QJsonObject job{
        {"folder", scratch.path()}, {"rules", QString::fromStdString(toUtf8(rules))}, {"runs", automapRuns}};
    write(folder / "tiled/extensions/bench.js",
          "const job = " + QJsonDocument(job).toJson().toStdString() + ';' + std::string(tiledExtension));
    // Otherwise it asks its web site for news as it starts.
    write(folder / "mapeditor.org/tiled.conf", "[Install]\nCheckForUpdates=false\nDisplayNews=false\n");
    const std::filesystem::path level = folder / map.path.filename();
    write(level, serializeMap(map, level).bytes);

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
        environment.insert(name, scratch.path());
    }
    QProcess tiled;
    tiled.setProcessEnvironment(environment);
    tiled.start("tiled", {"--new-instance", QString::fromStdString(toUtf8(level))});
    QFile results(scratch.filePath("times.json"));
    constexpr int mostSeconds = 900;
    for (int second = 0; second < mostSeconds && !results.exists() && tiled.state() != QProcess::NotRunning;
         ++second) {
        tiled.waitForFinished(1000);
    }
    tiled.kill();
    tiled.waitForFinished();
    if (!results.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("Tiled gave no result: " + tiled.readAllStandardError().toStdString());
    }
    RunTimes times;
    for (const auto run : QJsonDocument::fromJson(results.readAll()).array()) {
        times.wall.push_back(run.toArray().at(0).toDouble());
        times.processor.push_back(run.toArray().at(1).toDouble());
    }
    QJsonObject figures = times.figures();
    figures["tiles"] = qint64{readMap(folder / "result.tmx").map.tileCount()};
    return figures;
}

/// Each stroke gives a random cell of the sketch the tile of another, and is timed with its rules.
QJsonObject timeStrokes(const Map& sketch, const std::vector<automap::RuleMap>& ruleMaps, int side)
{
    Map map{.path = sketch.path, .grid = sketch.grid};
    map.grid.width = map.grid.height = side;
    repeatSketchOver(map, sketch);
    QJsonObject figures{{"wholeMs", millisecondsOf([&] { automap::runRules(map, ruleMaps, {}); })}};
    std::mt19937 random(1);
    std::uniform_int_distribution<int> anywhere(0, side - 1);
    RunTimes times;
    for (int attempt = 0; attempt < 100000 && times.wall.size() < 500; ++attempt) {
        const Map before = map;
        TileGrid& cells = map.layers[0].as<TileLayer>()->cells;
        const Cell cell{anywhere(random), anywhere(random)};
        if (const Gid gid = cells.at({anywhere(random), anywhere(random)}); gid != cells.at(cell)) {
            times.add([&] {
                cells.set(cell, gid);
                automap::runRules(map, ruleMaps, automap::runAfterPainting(before, map));
            });
        }
    }
    figures["stroke"] = times.figures();
    return figures;
}

QJsonObject timeAutomapping(const QStringList& files)
{
    Map map = readMap(pathFromUtf8(files[0].toStdString())).map;
    const std::optional<Map> sketch =
        files.size() > 1 ? std::optional(readMap(pathFromUtf8(files[1].toStdString())).map) : std::nullopt;
    if (sketch) {
        repeatSketchOver(map, *sketch);
    }
    const std::filesystem::path rules =
        findRulesFile(map.path, map.tiledProject() != nullptr ? map.tiledProject()->path : "", diskFiles());

    std::vector<automap::RuleMap> ruleMaps;
    Map result;
    std::int64_t matches = 0;
    RunTimes running;
    RunTimes readingAndRunning;
    for (int run = 0; run < automapRuns; ++run) {
        readingAndRunning.add([&] {
            const RuleList list = readRuleList(rules, diskFiles());
            if (!list.errors.empty()) {
                throw Error(list.errors.front());
            }
            ruleMaps = automap::ruleMapsOf(readRuleSources(list.ruleMapsFor(map.path)));
            result = map;
            running.add([&] { matches = automap::runRules(result, ruleMaps, {}); });
        });
    }
    QJsonObject figures{{"ruleMaps", static_cast<int>(ruleMaps.size())},
                        {"matches", qint64{matches}},
                        {"tilesBefore", qint64{map.tileCount()}},
                        {"tiles", qint64{result.tileCount()}},
                        {"running", running.figures()},
                        {"readingAndRunning", readingAndRunning.figures()},
                        {"tiled", timeTiled(map, rules)}};
    for (const int side : sketch ? std::vector{64, 2048} : std::vector<int>()) {
        figures["level" + QString::number(side)] = timeStrokes(*sketch, ruleMaps, side);
    }
    return figures;
}

} // namespace
} // namespace tileweld::bench

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        if (argc < 2 || argc > 3) {
            throw std::runtime_error("Usage: tileweld-automap-bench MAP [SKETCH]");
        }
        const QJsonObject figures = tileweld::bench::timeAutomapping(QCoreApplication::arguments().mid(1));
        std::cout << QJsonDocument(figures).toJson(QJsonDocument::Compact).toStdString() << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
    return 0;
}
