#include "tests/install/Workshop.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/World.h"
#include "tileweld/base/Text.h"

#include <QStandardPaths>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Runs the manual's examples against an installation. Each digs as probe.c does, and must end with the
/// outlines that C++ has.
class LanguagesTest : public QObject {
    Q_OBJECT

    Workshop m_shop;
    QString m_libraryFolder;

    static QString sourceOf(const std::string& name)
    {
        return QString::fromStdString(toUtf8(projectFile(name)));
    }

    /// From the editor's own files, while the others read the export.
    static QStringList outlinesFromCpp(const QString& level)
    {
        World world(pathFromUtf8(level.toStdString()));
        QStringList lines;
        const auto update = [&] {
            const OutlineChanges changes = world.update();
            std::ranges::for_each(changes.removed,
                                  [&](OutlineId id) { lines.append(QString("- %1").arg(id)); });
            for (const Outline& outline : changes.added) {
                lines.append(QString("+ %1").arg(outline.id));
                for (const Vector point : outline.points) {
                    lines.back() += QString(" %1,%2").arg(qint64(point.x * 256)).arg(qint64(point.y * 256));
                }
            }
        };
        update();
        for (int blow = 0; blow < 24; ++blow) {
            const double x = 24 + 41 * blow;
            const auto contact = world.castRay({x, -4096}, {x, 65536}, {}, OneWayMode::FromAbove);
            if (const auto source = contact ? world.sourceOf(*contact) : std::nullopt;
                source && source->layer >= 0) {
                world.setTile(source->layer, source->cell, 0);
                update();
            }
        }
        return remaining(lines.join('\n'));
    }

    static QStringList remaining(const QString& transcript)
    {
        QMap<int, QString> outlines;
        for (const QString& line : transcript.split('\n')) {
            if (line.startsWith("+ ")) {
                outlines[line.section(' ', 1, 1).toInt()] = line;
            } else if (line.startsWith("- ")) {
                outlines.remove(line.section(' ', 1, 1).toInt());
            }
        }
        return outlines.values();
    }

    void exportLevel(const QString& level, const QString& output = "level.tileweld") const
    {
        m_shop.run(m_shop.path("prefix/bin/tileweld-cli"), {"export", level, "-o", output});
    }

    QString runInstalled(const QStringList& command) const
    {
        return m_shop.run("env", QStringList{"LD_LIBRARY_PATH=" + m_libraryFolder} + command);
    }

    void compareWithCpp(const QStringList& command) const
    {
        for (const char* name : {"platformer.tmx", "isometric.tmx", "hollow-hill/hollow-hill.world",
                                 "moss-caves/moss-caves.ldtk"}) {
            const QString level = sourceOf(std::string("resources/samples/") + name);
            exportLevel(level);
            const QStringList expected = outlinesFromCpp(level);
            QVERIFY(expected.size() > 3);
            QCOMPARE(remaining(runInstalled(command)), expected);
        }
    }

private slots:
    void initTestCase()
    {
        m_shop.install();
        m_libraryFolder = m_shop.path("prefix/" TILEWELD_LIBRARY_FOLDER);
    }

    void theCHeadersOwnChecks()
    {
        exportLevel(sourceOf("resources/samples/moss-caves/moss-caves.ldtk"));
        QCOMPARE(m_shop.run(TILEWELD_PROGRAMS "/library-checks", {"level.tileweld"}), "");
    }

    void c()
    {
        m_shop.write("dig.c", m_shop.fromManual("dig.c"));
        m_shop.run("cc",
                   {"-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "dig.c", "-Iprefix/include",
                    "-L" + m_libraryFolder, "-ltileweld-core", "-Wl,--allow-shlib-undefined", "-o", "dig"});
        exportLevel(sourceOf("resources/samples/platformer.tmx"));
        QVERIFY(runInstalled({"./dig"}).endsWith("outlines at first\ndug at y = 224: 1 added\n"));
        compareWithCpp({TILEWELD_PROGRAMS "/library-probe", "level.tileweld"});
    }

    void love()
    {
        if (QStandardPaths::findExecutable("love").isEmpty()) {
            QSKIP("love is not installed");
        }
        m_shop.write("example.lua", m_shop.fromManual("example.lua"));
        m_shop.write("main.lua", m_shop.read(sourceOf("tests/library/ports/love-driver.lua")));
        m_shop.write("conf.lua", m_shop.read(sourceOf("tests/engines/harness/love-conf.lua")));
        m_shop.write("tileweld.h", m_shop.read("prefix/include/tileweld/tileweld.h"));
        compareWithCpp({"timeout", "60", "love", "."});
    }

    void cSharp()
    {
        if (QStandardPaths::findExecutable("mcs").isEmpty()) {
            QSKIP("mcs is not installed");
        }
        m_shop.write("Terrain.cs", m_shop.fromManual("Terrain.cs"));
        m_shop.run("mcs", {"-unsafe", "-warnaserror", "-out:game.exe", "Terrain.cs",
                           sourceOf("tests/library/ports/Driver.cs")});
        compareWithCpp({"mono", "game.exe"});
    }
};

TILEWELD_TEST(LanguagesTest)
#include "LanguagesTest.moc"
