#include "tests/formats/IoFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"

#include <QProcess>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Takes maps through JSON and back, and lets Tiled say whether they are still the same.
class TiledAgreesTest : public QObject {
    Q_OBJECT

    /// The map as Tiled writes it again; empty if Tiled cannot read it.
    std::string accordingToTiled(const std::filesystem::path& map) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
            environment.insert(name, QString::fromStdString(toUtf8(m_folder.path("settings"))));
        }
        const std::filesystem::path exported = m_folder.path("tiled.tmx");
        std::filesystem::remove(exported);
        QProcess tiled;
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled", {"--export-map", "tmx", QString::fromStdString(toUtf8(map)),
                              QString::fromStdString(toUtf8(exported))});
        tiled.waitForFinished(-1);
        return readBytes(exported);
    }

    static void addMaps(const std::vector<std::filesystem::path>& files)
    {
        QTest::addColumn<QString>("file");
        const size_t step = std::max(1U, 100 / scaledByEffort(100));
        for (size_t index = 0; index < files.size(); index += step) {
            QTest::newRow(toUtf8(files[index].filename()).c_str())
                << QString::fromStdString(toUtf8(files[index].lexically_normal()));
        }
    }

    void verifyRoundTrip() const
    {
        QFETCH(QString, file);
        const Map map = readMap(pathFromUtf8(file.toStdString())).map;
        QVERIFY(serializeMap(map, map.path).bytes == readBytes(map.path));
        const bool losesEncoding = m_folder.save(map, "there.tmj").find("XML encoding") != std::string::npos;
        QCOMPARE(m_folder.save(m_folder.map("there.tmj"), "back.tmx"), "");

        const Map back = m_folder.map("back.tmx");
        QCOMPARE(back.grid, map.grid);
        QCOMPARE(back.tileCount(), map.tileCount());
        // Debian's Tiled 1.8 does not know oblique maps.
        if (!losesEncoding && map.grid.orientation != Orientation::Oblique) {
            const std::string expected = accordingToTiled(map.path);
            QVERIFY2(!expected.empty(), "Tiled is not installed, or cannot read the map");
            QVERIFY(accordingToTiled(back.path) == expected);
        }
    }

private slots:
    void ownMaps_data()
    {
        std::vector<std::filesystem::path> files{projectFile("tests/maps/formats/everything.tmx")};
        for (const auto& entry : std::filesystem::directory_iterator(projectFile("tests/maps/cases"))) {
            if (entry.path().extension() == ".tmx") {
                files.push_back(entry.path());
            }
        }
        std::ranges::sort(files);
        addMaps(files);
    }
    void ownMaps() { verifyRoundTrip(); }

    void realMaps_data()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        std::vector<std::filesystem::path> files;
        for (const QByteArray& line :
             QByteArray::fromStdString(readBytes(sharedMapFile("real/INDEX.tsv"))).split('\n')) {
            if (const QByteArray name = line.split('\t').first();
                name.endsWith(".tmx") || name.endsWith(".json")) {
                files.push_back(sharedMapFile("real/" + name.toStdString()));
            }
        }
        addMaps(files);
    }
    void realMaps() { verifyRoundTrip(); }

    void tiledReadsOurJsonAndOurImports()
    {
        m_folder.save(readMap(projectFile("resources/samples/platformer.tmx")).map, "sample.tmj");
        QCOMPARE(accordingToTiled(m_folder.path("sample.tmj")),
                 accordingToTiled(projectFile("resources/samples/platformer.tmx")));
        for (const char* name : {"level.tmx", "level.tmj"}) {
            m_folder.save(readMap(m_folder.path("worlds.ldtk"), {.level = "Surface/Start"}).map, name);
            VERIFY_CONTAINS(accordingToTiled(m_folder.path(name)), "name=\"stone\"");
        }
    }

private:
    FormatsFolder m_folder;
};

TILEWELD_TEST(TiledAgreesTest)
#include "TiledAgreesTest.moc"
