#include "tileweld/export/Export.h"

#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/TextWriter.h"
#include "tileweld/formats/MapFile.h"

#include "tileweld/collision/Overrides.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ExportTest : public QObject {
    Q_OBJECT

    static Outlines outlinesOfShapes(const std::vector<MapObject>& shapes)
    {
        Map map = mapWithTiles({});
        addObjectLayer(map, shapes);
        return traceOutlines(merge(map));
    }

    static std::string refusalOf(const ExportOptions& options)
    {
        try {
            exportGeometry({}, {}, options);
        } catch (const Error& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void jsonOfOneBlock()
    {
        QCOMPARE(exportCollision({}, outlinesOfShapes({rectangleShape(0, 0, 32, 16)}), {}).bytes,
                 R"({"format": "tileweld-collision", "version": 1, "unit": "px",
 "groups": [{"name": "solid", "oneWay": false, "sensor": false,
             "polygons": [{"outer": [[0,0],[32,0],[32,16],[0,16]], "holes": []}],
             "lines": []}],
 "objects": []}
)");
    }

    void oneWayLinesAreAnEntryOfTheirOwn()
    {
        MapObject platform = rectangleShape(0, 40, 16, 4);
        platform.properties = test::oneProperty("one_way", "true");
        const auto groupsOf = [](const std::vector<MapObject>& shapes) {
            const std::string bytes = exportCollision({}, outlinesOfShapes(shapes), {}).bytes;
            return QJsonDocument::fromJson(bytes.c_str())["groups"].toArray();
        };
        const QJsonArray groups = groupsOf({platform, rectangleShape(0, 0, 8, 8)});
        QCOMPARE(groups.size(), 2);
        QCOMPARE(groups[0]["lines"], QJsonArray());
        QCOMPARE(groups[1]["oneWay"], true);
        QCOMPARE(groups[1]["lines"][0], (QJsonArray{QJsonArray{0, 40}, QJsonArray{16, 40}}));
        QCOMPARE(groupsOf({platform}), QJsonArray{groups[1]});
    }

    void sourcesTellIceFromGrassOnOneEdge()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {rectangleShape(0, 0, 16, 16)}});
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.name = "sheet";
        tileset.tiles[1].className = "ice \"A\"";
        addTileLayer(map, {"112"}).as<TileLayer>()->cells.set({1, 0}, 1 | flipHorizontal);
        MapObject ledge = polylineShape({{0, 40}, {3, 44}});
        ledge.properties = test::oneProperty("one_way", "true");
        addObjectLayer(map, {ledge});
        const Outlines outlines = traceOutlines(merge(map));
        const auto textOf = [&](const ExportOptions& options) {
            const QByteArray bytes = exportCollision(map, outlines, options).bytes.c_str();
            QJsonObject json = QJsonDocument::fromJson(bytes).object();
            json.remove("objects");
            json.remove("materials");
            return QString(QJsonDocument(json).toJson(QJsonDocument::Compact)).replace('"', '\'');
        };
        QCOMPARE(
            textOf({.sources = true}),
            "{'format':'tileweld-collision','groups':["
            "{'lineSources':[],'lines':[],'name':'solid','oneWay':false,'polygons':["
            "{'holeSources':[],'holes':[],'outer':[[0,0],[48,0],[48,16],[0,16]],"
            "'outerSources':[[[0,32,0],[32,48,1]],[[0,16,1]],[[0,16,1],[16,48,0]],[[0,16,0]]]}],"
            "'sensor':false,'stretches':[[32,0,48,0,0],[48,0,48,16,0],[48,16,32,16,0]]},"
            "{'lineSources':[[[[0,5,2]]]],'lines':[[[0,40],[3,44]]],'name':'solid','oneWay':true,"
            "'polygons':[],'sensor':false}],'sources':["
            "{'class':'','kind':'tile','layer':'ground','layerId':1,'tile':0,'tileset':'sheet'},"
            "{'class':'ice \\'A\\'','kind':'tile','layer':'ground','layerId':1,'tile':1,'tileset':'sheet'},"
            "{'class':'','kind':'object','layer':'collision','layerId':2,'name':'','object':1}],"
            "'unit':'px','version':1}");
        QVERIFY(
            textOf({.pixelsPerUnit = 32, .sources = true}).contains("'outerSources':[[[0,1,0],[1,1.5,1]],"));
    }

    void theBorderIsTheSourceOfItsHole()
    {
        const Map map = withOverrides(mapWithTiles({}, 2, 1), {.border = true});
        const QJsonDocument json = QJsonDocument::fromJson(
            exportCollision(map, traceOutlines(merge(map)), {.sources = true}).bytes.c_str());
        QCOMPARE(json["groups"][0]["polygons"][0]["holeSources"][0][1][0], (QJsonArray{0, 32, 0}));
        QCOMPARE(json["sources"][0]["kind"], "border");
    }

    void sourcesNeedPlainOutlinesInJson()
    {
        QCOMPARE(refusalOf({.format = "svg", .sources = true}),
                 "the format svg cannot hold sources; json can");
        QVERIFY(
            refusalOf({.shape = PieceShape::Convex, .sources = true}).starts_with("sources need the shape"));
        QVERIFY(refusalOf({.simplifyPx = 1, .sources = true}).starts_with("sources cannot go with simplify"));
    }

    void pixelsAreWrittenExactly()
    {
        for (const Coord start : {-300, (1 << 30) - 600, -(1 << 30)}) {
            for (Coord units = start; units <= start + 600; ++units) {
                const std::string expected = formatNumber(toPixels(units));
                QCOMPARE(TextWriter().point({units, 0}, {"", " ", "", ""}).take(), expected + " 0");
            }
        }
    }

    void otherAxesScaleMirrorAndKeepTheWinding()
    {
        const std::vector<Point> points{{0, 0}, {100 * 256, 1}, {-50 * 256, 1000 * 256}};
        QCOMPARE(TextWriter({100, true}).points(points, {"", ",", "", " "}).take(),
                 "-0.5,-10 1,-0.00003906 0,0");
        QCOMPARE(TextWriter().point({512, 0}, {"", "f,", "f", "", true}).take(), "2.0f,0.0f");
    }

    void brokenUtf8IsReplaced()
    {
        QCOMPARE(jsonString("a\xff\xc3 \xed\xa0\x80\xc0\x80é"), "\"a�� �����é\"");
        QCOMPARE(jsonString(std::string("\0\xe2\x80\xa8", 4)), R"("\u0000\u2028")");
        QCOMPARE(xmlText("\x01<"), "�&#60;");
        QCOMPARE(identifierFrom("1 été!"), "n1_t");
    }

    void theExtensionPicksTheFormat()
    {
        const std::map<std::string, std::string> formats{{"a.json", "json"},
                                                         {"a.svg", "svg"},
                                                         {"a.geojson", "geojson"},
                                                         {"a.tmx", "tiled"},
                                                         {"a.TMJ", "tiled"},
                                                         {"a.h", "box2d"},
                                                         {"a.lua", "lua"},
                                                         {"a.tscn", "godot4"},
                                                         {"a.prefab", "unity"},
                                                         {"a.collisionobject", "defold"},
                                                         {"a", "json"}};
        for (const auto& [file, format] : formats) {
            QCOMPARE(formatOf({.file = file}).name, format);
        }
        QCOMPARE(formatOf({.file = "a.tscn", .format = "godot3"}).name, "godot3");
        QCOMPARE(exportCollision({}, {}, {.file = "a.cs"}).warnings.size(), 1U);
    }

    void impossibleOptionsAreRefused()
    {
        QVERIFY(refusalOf({.format = "flash"}).find("the formats are json, svg, geojson") !=
                std::string::npos);
        QVERIFY(refusalOf({.format = "matter", .shape = PieceShape::Outline})
                    .ends_with("convex, triangles, rects"));
        QVERIFY(!refusalOf({.maxVertices = 2}).empty());
        QVERIFY(!refusalOf({.simplifyPx = -1}).empty());
        QVERIFY(!refusalOf({.pixelsPerUnit = 0}).empty());
        QVERIFY(!refusalOf({.format = "tiled", .pixelsPerUnit = 16}).empty());
    }

    void aStepBelowTheEnginesToleranceIsRepairedSilently()
    {
        const Outlines floor =
            outlinesOfShapes({rectangleShape(0, 0, 32, 16), rectangleShape(32, 0.1, 32, 15.9)});
        const ExportGeometry chains = exportGeometry({}, floor, {.format = "box2d"});
        QCOMPARE(chains.groups.at(0).polygons.pointCount(), 5U);
        QVERIFY(chains.warnings.empty());
        const ExportGeometry finer = exportGeometry({}, floor, {.format = "box2d", .pixelsPerUnit = 8});
        QCOMPARE(finer.groups.at(0).polygons.pointCount(), 6U);
    }

    void whatIsTooThinIsLeftOutWithItsPosition()
    {
        std::vector<MapObject> hairs;
        for (int x = 40; x < 170; x += 10) {
            hairs.push_back(rectangleShape(x, 7, 0.1, 16));
        }
        for (const PieceShape shape : {PieceShape::Outline, PieceShape::Convex}) {
            const ExportGeometry geometry =
                exportGeometry({}, outlinesOfShapes(hairs), {.format = "box2d", .shape = shape});
            QVERIFY(geometry.groups.empty());
            QCOMPARE(geometry.warnings.front().place, "group \"solid\" at (40, 7)");
            QVERIFY(geometry.warnings.back().cause.starts_with("3 more"));
        }
    }

    void aTriangleTooSmallForAFourthPointIsLeftOut()
    {
        const Outlines speck = outlinesOfShapes({polygonShape({{0, 0}, {0.2, 0}, {0, 0.2}})});
        QCOMPARE(exportGeometry({}, speck, {.format = "box2d"}).warnings.size(), 1U);
    }

    void otherLimitsAreKeptWithAWarning()
    {
        const MapObject disc{.shape = ObjectShape::Ellipse, .size = {400, 400}};
        const ExportGeometry pieces = exportGeometry(
            {}, outlinesOfShapes({disc}), {.format = "lua", .shape = PieceShape::Convex, .maxVertices = 20});
        QCOMPARE(pieces.warnings.size(), 1U);
        for (const Polygon piece : pieces.groups.at(0).polygons) {
            QVERIFY(piece.outer().size() <= 8);
        }
        QCOMPARE(exportGeometry({}, outlinesOfShapes({rectangleShape(70000, 0, 8, 8)}), {.format = "box2d"})
                     .warnings.size(),
                 1U);
    }

    void aRingTooLongForAMapIsCutUp()
    {
        std::vector<Point> saw;
        for (Coord tooth = 0; tooth <= 66000; ++tooth) {
            saw.push_back({tooth * 1024, tooth % 2 * 1024});
        }
        saw.insert(saw.end(), {{saw.back().x, 4096}, {0, 4096}});
        GroupOutline group{.name = "solid"};
        group.polygons.addPolygon(saw);
        const ExportGeometry geometry = exportGeometry({}, {group}, {.format = "tiled"});
        QCOMPARE(geometry.groups.at(0).shape, PieceShape::Convex);
        QCOMPARE(geometry.warnings.size(), 1U);
    }

    void targetsAreRememberedRelativeToTheMap()
    {
        Map map{.path = "/game/maps/one.tmx"};
        const ExportTargets targets{{{.file = "/game/out/one a.json",
                                      .format = "matter",
                                      .shape = PieceShape::Rects,
                                      .maxVertices = 6,
                                      .simplifyPx = 0.5,
                                      .pixelsPerUnit = 2},
                                     {.file = "/game/maps/one.h"}},
                                    true};
        setExportTargets(map, targets);
        QCOMPARE(findSetting(map.properties, "collision_export")->text(), "../out/one a.json");
        QCOMPARE(exportTargetsOf(map), targets);

        setSetting(map.properties, "collision_export_2_options", "shape=round");
        QVERIFY_THROWS_EXCEPTION(Error, exportTargetsOf(map));
        setExportTargets(map, {});
        QVERIFY(map.properties.empty());
    }

    void theMapsOwnFilesAreNeverTargets()
    {
        const Map map = readMap(projectFile("resources/samples/platformer.tmx")).map;
        for (const std::string name : {"platformer.tmx", "../samples/meadow.tsx", "meadow.png"}) {
            QVERIFY_THROWS_EXCEPTION(Error,
                                     refuseToOverwriteInput(projectFile("resources/samples/" + name), map));
        }
        QVERIFY_THROWS_NO_EXCEPTION(refuseToOverwriteInput(projectFile("resources/samples/other.json"), map));
    }
};

TILEWELD_TEST(ExportTest)
#include "ExportTest.moc"
