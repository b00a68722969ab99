#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The inputs of tests/maps/faults, through the command.
class FaultsTest : public QObject {
    Q_OBJECT

    struct Answer {
        int status;
        QString output;
        QString errors;
    };

    static Answer command(const QStringList& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(toUtf8(projectFile("tests/maps/faults"))));
        process.start(TILEWELD_CLI, arguments);
        process.waitForFinished();
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    static QJsonArray flattened(const QJsonArray& points)
    {
        return {points[0][0], points[0][1], points.last()[0], points.last()[1]};
    }

    static double areaOf(const QJsonArray& ring, Bounds& bounds)
    {
        double doubled = 0;
        for (qsizetype index = 0; index < ring.size(); ++index) {
            const QJsonValue next = ring[(index + 1) % ring.size()];
            doubled += ring[index][0].toDouble() * next[1].toDouble() -
                       next[0].toDouble() * ring[index][1].toDouble();
            bounds.include(Vec2{next[0].toDouble(), next[1].toDouble()});
        }
        return doubled / 2;
    }

    QTemporaryDir m_scratch;

    std::filesystem::path scratch(const char* name) const
    {
        return pathFromUtf8(m_scratch.filePath(name).toStdString());
    }

private slots:
    void theCollisionIsAsExpected_data()
    {
        QTest::addColumn<QJsonObject>("expected");
        const std::string text = diskFiles().read(projectFile("tests/maps/faults/expected.json"));
        for (const QJsonValue entry : QJsonDocument::fromJson(QByteArray::fromStdString(text)).array()) {
            QTest::newRow(qPrintable(entry["map"].toString())) << entry.toObject();
        }
    }
    void theCollisionIsAsExpected()
    {
        QFETCH(const QJsonObject, expected);
        const Answer answer = command(QStringList{"export", expected["map"].toString()} +
                                      expected["flags"].toVariant().toStringList());
        QVERIFY2(answer.status == 0, qPrintable(answer.errors));
        QSet<QString> names;
        for (const QJsonValue group : QJsonDocument::fromJson(answer.output.toUtf8())["groups"].toArray()) {
            const QString name = group["name"].toString();
            names << name;
            QCOMPARE(group["sensor"].toBool(), expected["sensors"].toArray().contains(name));
            double area = 0;
            Bounds bounds;
            for (const QJsonValue polygon : group["polygons"].toArray()) {
                area += areaOf(polygon["outer"].toArray(), bounds);
            }
            Bounds wanted;
            for (const QJsonValue box :
                 group["oneWay"].toBool() ? QJsonArray() : expected["boxes"][name].toArray()) {
                const Bounds rectangle{box[0].toDouble(), box[1].toDouble(), box[2].toDouble(),
                                       box[3].toDouble()};
                area -= rectangle.width() * rectangle.height();
                wanted.include(rectangle);
            }
            QCOMPARE(area, 0.0);
            QCOMPARE(bounds, wanted);
            QJsonArray oneWay;
            for (const QJsonValue line : group["lines"].toArray()) {
                oneWay << flattened(line.toArray());
            }
            QCOMPARE(oneWay, group["oneWay"].toBool() ? expected["oneWay"][name].toArray() : QJsonArray());
        }
        const QStringList wantedNames =
            expected["boxes"].toObject().keys() + expected["oneWay"].toObject().keys();
        QCOMPARE(names, QSet<QString>(wantedNames.begin(), wantedNames.end()));
    }

    void hexagonsOfAnySideOpenWithAWarning()
    {
        for (const char* map : {"reading/hex-long-side.tmx", "reading/hex-negative-side.tmx"}) {
            const Answer answer = command({"export", map});
            QVERIFY2(answer.status == 0 && answer.errors.contains("side length"), qPrintable(answer.errors));
        }
    }

    void membersKeepTheirTypesAndFilesInASymlinkedFolder()
    {
        create_directories(scratch("far/away"));
        create_directory_symlink(scratch("far/away"), scratch("link"));
        QCOMPARE(
            command({"convert", "class-file-member-not-rebased/map.tmj", m_scratch.filePath("link/map.tmx")})
                .status,
            0);
        const Map map = readMap(scratch("far/away/map.tmx")).map;
        const Properties& members = findSetting(map.properties, "k")->members();
        QVERIFY(equivalent(scratch("far/away") / members[0].as<FileValue>()->reference,
                           projectFile("tests/maps/faults/class-file-member-not-rebased/t.png")));
        QCOMPARE(members[1].value, PropertyValue(2.0));
        QCOMPARE(members[2].value, PropertyValue(ObjectValue{1}));
        QCOMPARE(members[3].value, PropertyValue(ColorValue{"#ff112233"}));
    }

    void oneCauseIsOneLine()
    {
        const Answer answer = command({"check", "one-cause-many-gap-lines/map.tmx"});
        QVERIFY2(answer.output.count('\n') == 1 && answer.output.contains("tile 0") &&
                     answer.output.contains("5 gaps"),
                 qPrintable(answer.output));
    }

    void aFrameWithOtherShapesIsANoteThatStrictFailsOn()
    {
        const Answer answer = command({"check", "exports/animated.tmx"});
        QCOMPARE(answer.status, 0);
        QCOMPARE(answer.output.count("[animated-shape]"), 2);
        QCOMPARE(command({"check", "exports/animated.tmx", "--strict"}).status, 1);
        QCOMPARE(command({"check", "exports/flat-floor.tmx", "--strict"}).status, 0);
    }

#ifdef Q_OS_LINUX
    void anOutputNameThatIsNotUtf8IsKept()
    {
        QProcess shell;
        shell.setWorkingDirectory(m_scratch.path());
        shell.start(
            "sh", {"-c", R"sh("$0" export "$1" -o "$(printf 'caf\351.json')")sh", TILEWELD_CLI,
                   QString::fromStdString(toUtf8(projectFile("tests/maps/faults/exports/flat-floor.tmx")))});
        QVERIFY(shell.waitForFinished());
        QVERIFY2(exists(scratch("") / "caf\351.json"), shell.readAllStandardError());
    }
#endif

    void whyNamesWhatDecided()
    {
        QVERIFY(command({"hit", "ladder-by-tile-class/map.tmx", "20", "4", "--why"})
                    .output.contains("by the word \"ladder\" in the class of the tile"));
        const QString decor = command({"hit", "reading/class-defaults.tmx", "40", "4", "--why"}).output;
        QVERIFY2(decor.startsWith("miss\n") &&
                     decor.contains(
                         "switched off by the property \"collides\" of the tile, from its class \"Decor\""),
                 qPrintable(decor));
    }

    void nothingCollidesIsSaidWithAFlagToTry()
    {
        const Answer check = command({"check", "reading/class-layer.tmx", "--no-project"});
        QVERIFY2(check.status == 1 && check.output.contains("nothing collides; try --solid layer:Ground"),
                 qPrintable(check.output));
        const Answer exported = command({"export", "reading/flip.ldtk"});
        QVERIFY2(exported.status == 0 && exported.errors.contains("try --solid layer:Trees"),
                 qPrintable(exported.errors));
    }

    void aSelectorThatMatchesNothingListsWhatThereIs()
    {
        const Answer answer = command({"export", "reading/class-defaults.tmx", "--one-way", "class:Cloud"});
        QVERIFY2(answer.status == 2 && answer.errors.contains("\"class:Platform\""),
                 qPrintable(answer.errors));
    }
};

TILEWELD_TEST(FaultsTest)
#include "FaultsTest.moc"
