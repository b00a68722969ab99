#include "tests/bench/PeakMemory.h"
#include "tests/bench/merge/BakeTimings.h"
#include "tests/bench/merge/GeneratedMaps.h"
#include "tests/bench/merge/NavigationTimings.h"
#include "tests/bench/merge/OwnTimings.h"
#include "tests/bench/merge/PeerTimings.h"
#include "tests/bench/merge/ProbeTimings.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QCommandLineParser>
#include <QJsonDocument>

#include <iostream>

namespace {

using namespace tileweld;
using namespace tileweld::bench;

int positiveValue(const QCommandLineParser& parser, const QString& option)
{
    constexpr int most = 10'000;
    const int value = parser.value(option).toInt();
    if (value <= 0 || value > most) {
        throw Error(
            {{}, "--" + option.toStdString(), "give a whole number from 1 to " + std::to_string(most)});
    }
    return value;
}

Map chosenMap(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().size() != (parser.isSet("make") ? 0 : 1)) {
        throw Error({{}, "", "give one map, or --make; see --help"});
    }
    if (parser.isSet("make")) {
        return generateMap(parser.value("make").toStdString());
    }
    const LoadedMap loaded = readMap(pathFromUtf8(parser.positionalArguments()[0].toStdString()),
                                     {parser.value("level").toStdString()});
    for (const MissingFile& missing : loaded.missing) {
        if (missing.affectsCollision) {
            throw Error(missing.message);
        }
    }
    return loaded.map;
}

void runBenchmark(const QCommandLineParser& parser)
{
    const int runs = positiveValue(parser, "runs");
    const int peerLimit = positiveValue(parser, "peer-limit");
    const Map map = chosenMap(parser);
    if (parser.isSet("save")) {
        const std::filesystem::path file =
            std::filesystem::absolute(pathFromUtf8(parser.value("save").toStdString()));
        writeFileAtomically(file, serializeMap(map, file).bytes);
        return;
    }
    if (parser.isSet("only-peer")) {
        runPeer(parser.value("only-peer"), map, runs);
        return;
    }

    if (parser.isSet("navigation")) {
        std::cout << QJsonDocument(timeNavigation(map, runs, parser.isSet("peers"))).toJson().toStdString();
        return;
    }
    if (parser.isSet("bake")) {
        std::cout << QJsonDocument(timeBake(map, positiveValue(parser, "bake"),
                                            parser.value("format").toStdString(), runs))
                         .toJson()
                         .toStdString();
        return;
    }

    QJsonObject result = timeBuild(map, runs);
    const auto add = [&](const QJsonObject& figures) {
        for (auto figure = figures.begin(); figure != figures.end(); ++figure) {
            result[figure.key()] = figure.value();
        }
    };
    if (parser.isSet("only-merge")) {
        std::cout << QJsonDocument(result).toJson().toStdString();
        return;
    }
    add(timeEdits(map));
    add(timeMoves(map));
    add(timeLargeEdit(map, runs));
    const Collision collision = merge(map);
    const Outlines outlines = traceOutlines(collision);
    add(timeHits(collision, outlines, std::min(runs, 9)));
    add(timeProbes(map, collision, outlines, std::min(runs, 9)));
    const OutlineTotals totals = totalsOf(outlines);
    add({{"peakMiB", peakMiB()},
         {"threads", workerCount()},
         {"shapes", static_cast<qint64>(collision.shapeCount)},
         {"polygons", static_cast<qint64>(totals.polygons)},
         {"holes", static_cast<qint64>(totals.holes)},
         {"vertices", static_cast<qint64>(totals.vertices)},
         {"area", totals.area}});
    if (parser.isSet("peers")) {
        add(timePeers(QCoreApplication::arguments().mid(1), collision, outlines, peerLimit));
    }
    std::cout << QJsonDocument(result).toJson().toStdString();
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Times the merge, edits and hit tests on a map, and prints one JSON object.");
    parser.addHelpOption();
    parser.addPositionalArgument("MAP", "A Tiled map or an LDtk project.");
    QCommandLineOption onlyPeer("only-peer", "", "NAME");
    onlyPeer.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOptions(
        {{"peers", "Also time Boost.Polygon, GEOS and Clipper."},
         {"peer-limit", "Stop each peer after this long (default 20).", "SECONDS", "20"},
         {"runs", "How many merges to take the median of (default 9).", "N", "9"},
         {"only-merge", "Time nothing but the merge, as for a profile."},
         {"level", "The level of an LDtk project.", "NAME"},
         {"make",
          "Make a map in place of MAP: cave-N, noise-N, snake-N, sieve-N, layers-N, forest-N or objects-N.",
          "NAME"},
         {"save", "Write the map to this file instead of timing it.", "FILE"},
         {"navigation",
          "Time the navigation mesh and reach instead; with --peers, paths, A* and Recast too."},
         {"bake", "Time a bake of this many copies of the map instead.", "N"},
         {"format", "The format of that bake (default json).", "F", "json"},
         onlyPeer});
    try {
        if (!parser.parse(QCoreApplication::arguments())) {
            throw Error({{}, "", parser.errorText().toStdString()});
        }
        parser.process(application);
        runBenchmark(parser);
    } catch (const std::exception& error) {
        std::cerr << "tileweld-bench: " << error.what() << '\n';
        return 2;
    }
    return 0;
}
