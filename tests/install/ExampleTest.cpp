#include "tests/install/Workshop.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Builds the manual's example as a game would, from the manual's own text.
class ExampleTest : public QObject {
    Q_OBJECT

    static void buildAndRun(const Workshop& shop, const QString& recipe, const QStringList& options)
    {
        const QString recordsSettings = R"(
file(GENERATE OUTPUT inherited.txt CONTENT
    "$<TARGET_PROPERTY:dig,COMPILE_OPTIONS>$<TARGET_PROPERTY:dig,COMPILE_DEFINITIONS>$<TARGET_PROPERTY:dig,LINK_OPTIONS>")
file(GENERATE OUTPUT includes.txt CONTENT "$<TARGET_PROPERTY:dig,INCLUDE_DIRECTORIES>")
target_compile_options(dig PRIVATE -Wall -Wextra -Wpedantic)
set_target_properties(dig PROPERTIES CXX_STANDARD 17)
)";
        shop.write("game/dig.cpp", shop.fromManual("dig.cpp"));
        shop.write("game/CMakeLists.txt", shop.fromManual(recipe) + recordsSettings);
        shop.build("game", options);

        const QString dig = shop.path("game/build/dig");
        const QString sample =
            QString::fromStdString(toUtf8(projectFile("resources/samples/platformer.tmx")));
        QCOMPARE(shop.run(dig, {sample}), shop.fromManual("session.txt").section('\n', 1));
        QVERIFY(shop.run(dig, {"absent.tmx"}, 1).endsWith("absent.tmx: there is no such file\n"));

        QCOMPARE(shop.read("game/build/inherited.txt"), "-Wall;-Wextra;-Wpedantic");
        QStringList includes = shop.read("game/build/includes.txt").split(';', Qt::SkipEmptyParts);
        includes.removeDuplicates();
        QCOMPARE(includes.size(), 1);
        QCOMPARE(QDir(includes[0]).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"tileweld"});
        QCOMPARE(QDir(includes[0] + "/tileweld").entryList(QDir::Files),
                 (QStringList{"tileweld.h", "World.h"}));
    }

    /// Of the sources as they are now, whether or not they are in git.
    static void makeRepository(const Workshop& shop)
    {
        const std::filesystem::path repository = pathFromUtf8(shop.path("repository").toStdString());
        create_directory(repository);
        for (const char* part : {"CMakeLists.txt", "app", "core", "resources", "tests"}) {
            copy(projectFile(part), repository / part, std::filesystem::copy_options::recursive);
        }
        for (const QString command : {"init --initial-branch main", "add --all",
                                      "-c user.name=Test -c user.email= commit --message Sources"}) {
            shop.run("git", ("-C repository " + command).split(' '));
        }
    }

private slots:
    void withFindPackage()
    {
        const Workshop shop;
        shop.install();
        // The installation may be moved, and needs none of our libraries' packages.
        QVERIFY(QDir().rename(shop.path("prefix"), shop.path("moved prefix")));
        buildAndRun(
            shop, "installed.cmake",
            {"-DCMAKE_PREFIX_PATH=" + shop.path("moved prefix"), "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"});
        QVERIFY(shop.read("game/build/CMakeCache.txt")
                    .contains("Tileweld_DIR:PATH=" + shop.path("moved prefix")));
    }

    void aGamesBuildBakesItsLevels()
    {
        const Workshop shop;
        shop.install();
        shop.write("game/CMakeLists.txt", shop.fromManual("bake.cmake"));
        shop.write("game/main.cpp",
                   "#include \"baked/water.h\"\nint main() { return water_collision.groupCount; }\n");
        shop.write("game/tileweld.json", R"({"exports": [{"to": "baked/{name}.h"}]})");
        for (const char* name : {"water.tmx", "t.tsx", "t.png"}) {
            copy_file(projectFile("tests/maps/faults/exports") / name,
                      pathFromUtf8(shop.path("game").toStdString()) / name);
        }
        shop.build("game", {"-DCMAKE_PREFIX_PATH=" + shop.path("prefix")});
        QCOMPARE(shop.run(shop.path("game/build/game"), {}, 2), "");
    }

    void withFetchContent()
    {
        const Workshop shop;
        makeRepository(shop);
        buildAndRun(shop, "fetched.cmake",
                    {"-DTILEWELD_URL=" + QUrl::fromLocalFile(shop.path("repository")).toString(),
                     "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"});

        // Whatever CMake has looked for is in its cache.
        const QString cache = shop.read("game/build/CMakeCache.txt");
        QVERIFY(cache.contains("\npugixml_DIR:"));
        for (const QString unwanted : {"Qt6", "CLI11_DIR", "box2d_DIR", "TILEWELD_GEOS", "CPACK_",
                                       "CMAKE_PROJECT_VERSION", "CMAKE_C_COMPILER"}) {
            QVERIFY2(!cache.contains('\n' + unwanted), qPrintable(unwanted));
        }
        QVERIFY(cache.contains("\nCMAKE_BUILD_TYPE:STRING=\n"));
        QVERIFY(cache.contains("\nTILEWELD_WARNINGS_AS_ERRORS:BOOL=OFF\n"));
        for (const QString unwanted :
             {"compile_commands.json", "_deps/tileweld-build/app", "_deps/tileweld-build/tests"}) {
            QVERIFY2(!QFile::exists(shop.path("game/build/" + unwanted)), qPrintable(unwanted));
        }
        shop.cmake({"--install", "game/build", "--prefix", shop.path("prefix")});
        QVERIFY(!QFile::exists(shop.path("prefix")));
    }
};

TILEWELD_TEST(ExampleTest)
#include "ExampleTest.moc"
