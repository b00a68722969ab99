#include "tests/collision/Guarantees.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"

#include "tileweld/collision/Overrides.h"
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Holds maps against results that GEOS computed from the rules alone.
class ExpectedResultsTest : public QObject {
    Q_OBJECT

    static void addRows(const std::filesystem::path& folder, const QString& prefix)
    {
        QFile file(folder / "expected.json");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonObject maps = QJsonDocument::fromJson(file.readAll()).object();
        for (auto entry = maps.begin(); entry != maps.end(); ++entry) {
            if (entry.key().startsWith(prefix)) {
                QTest::newRow(qPrintable(entry.key()))
                    << QString::fromStdString(toUtf8(folder)) + '/' + entry.key() << entry->toObject();
            }
        }
    }

    static void compareGroup(const Map& map, const std::string& name, const QJsonObject& expected)
    {
        const Collision collision = merge(map);
        const Outlines outlines = traceOutlines(collision);
        const auto found = std::ranges::find(outlines, name, &GroupOutline::name);
        const GroupOutline group = found != outlines.end() ? *found : GroupOutline{};
        QCOMPARE(faultOfForm(group.polygons).c_str(), "");

        const OutlineTotals totals = totalsOf(group);
        if (expected.contains("area")) {
            QVERIFY2(std::abs(totals.area - expected["area"].toDouble()) <=
                         expected["areaTolerance"].toDouble(0.001),
                     formatNumber(totals.area).c_str());
        }
        if (expected.contains("polygons")) {
            QCOMPARE(totals.polygons, expected["polygons"].toInt());
            QCOMPARE(totals.holes, expected["holes"].toInt());
            QCOMPARE(totals.vertices, expected["vertices"].toInt());
        }
        Bounds bounds;
        for (const Polygon polygon : group.polygons) {
            bounds.include(boundsOf(polygon.outer()));
        }
        const std::array sides{bounds.left, bounds.top, bounds.right, bounds.bottom};
        for (int side = 0; side < expected["bounds"].toArray().size(); ++side) {
            QVERIFY2(std::abs(sides[side] - expected["bounds"][side].toDouble()) <= 0.25,
                     formatNumber(sides[side]).c_str());
        }
        for (const bool isInside : {true, false}) {
            for (const QJsonValue point : expected[isInside ? "inside" : "outside"].toArray()) {
                QCOMPARE(std::ranges::count(collision.groupsAt({point[0].toDouble(), point[1].toDouble()}),
                                            name) == 1,
                         isInside);
            }
        }
    }

    static void compareLines(const Outlines& outlines, const QJsonArray& expected)
    {
        std::size_t count = 0;
        for (const QJsonValue entry : expected) {
            const auto group =
                std::ranges::find(outlines, entry["group"].toString().toStdString(), &GroupOutline::name);
            QVERIFY(group != outlines.end());
            const std::vector<Line>& lines = entry["oneWay"].toBool() ? group->oneWayLines : group->lines;
            double length = 0;
            for (const Line& line : lines) {
                for (std::size_t index = 1; index < line.size(); ++index) {
                    const Vec2 step = toPixels(line[index] - line[index - 1]);
                    length += std::hypot(step.x, step.y);
                }
            }
            QCOMPARE(lines.size(), entry["count"].toInt());
            QVERIFY2(std::abs(length - entry["length"].toDouble()) < 0.01, formatNumber(length).c_str());
            count += lines.size();
        }
        QCOMPARE(totalsOf(outlines).lines, count);
    }

    static void compareMap()
    {
        QFETCH(QString, file);
        QFETCH(const QJsonObject, expected);
        const Map map = readMap(pathFromUtf8(file.toStdString())).map;
        const Collision collision = merge(map);
        const Outlines outlines = traceOutlines(collision);
        const QJsonObject groups =
            expected[expected.contains("withWords") ? "withWords" : "groups"].toObject();
        QCOMPARE(std::ranges::count_if(outlines,
                                       [](const GroupOutline& group) { return !group.polygons.empty(); }),
                 groups.size());
        for (auto group = groups.begin(); group != groups.end(); ++group) {
            compareGroup(map, group.key().toStdString(), group->toObject());
        }
        compareLines(outlines, expected["lines"].toArray());
        QCOMPARE(faultOfHitTest(collision, outlines).c_str(), "");
        QCOMPARE(faultAgainstPlainMerge(map, outlines).c_str(), "");

        if (const QJsonObject welded = expected["withWeld0.5"].toObject(); !welded.isEmpty()) {
            compareGroup(withOverrides(map, {.weld = 0.5}), "solid", welded);
        }
        if (const QJsonObject dotted = expected["withDots"].toObject(); !dotted.isEmpty()) {
            compareGroup(withOverrides(map, {.method = Method::Dots}), "solid", dotted);
        }
        if (const QJsonObject bordered = expected["withBorder"].toObject(); !bordered.isEmpty()) {
            compareGroup(withOverrides(map, {.border = true}), "solid", bordered);
        }
        if (const QJsonObject solid = expected["withSolid"].toObject(); !solid.isEmpty()) {
            compareGroup(withOverrides(map, {.solid = {solid["layer"].toString().toStdString()}}), "solid",
                         solid);
        }
    }

    static void addColumns()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QJsonObject>("expected");
    }

private slots:
    void cases_data()
    {
        addColumns();
        addRows(projectFile("tests/maps"), "cases/");
    }
    void cases() { compareMap(); }

    void realMaps_data()
    {
        SKIP_WITHOUT_SHARED_MAPS()
        addColumns();
        addRows(sharedMapFile(""), "real/");
    }
    void realMaps() { compareMap(); }

    void largeMaps()
    {
        SKIP_WITHOUT_SHARED_MAPS()
        const auto totals = [](const char* name) {
            return totalsOf(traceOutlines(merge(readMap(sharedMapFile("large") / name).map)));
        };
        for (const auto& [name, polygons, vertices] : {std::tuple{"cave-256.tmx", 88U, 7306U},
                                                       {"cave-1024.tmx", 1469, 115835},
                                                       {"snake-1024.tmx", 1, 697008},
                                                       {"sieve-1024.tmx", 1, 1044488}}) {
            const OutlineTotals found = totals(name);
            QCOMPARE(found.polygons, polygons);
            QCOMPARE(found.vertices, vertices);
        }
    }
};

TILEWELD_TEST(ExpectedResultsTest)
#include "ExpectedResultsTest.moc"
