#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Files.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/formats/files/Replacing.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// In a project "game" with the levels flat-floor, water and bridge.
class BakeTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QString m_errors;

    std::filesystem::path at(const std::string& name) const
    {
        return pathFromUtf8(m_folder->path().toStdString() + "/game/" + name);
    }
    std::string contentOf(const std::string& name) const
    {
        return exists(at(name)) ? diskFiles().read(at(name)) : "";
    }

    void change(const std::string& name, const QString& from, const QString& to) const
    {
        writeFileAtomically(at(name),
                            QString::fromStdString(contentOf(name)).replace(from, to).toStdString());
    }

    static std::string entryFor(const std::string& maps, const std::string& otherKeys)
    {
        return "{\"maps\": \"" + maps + "\", " + otherKeys + "}";
    }

    void setExports(const std::string& entries, const std::string& otherKeys = {}) const
    {
        writeFileAtomically(at("tileweld.json"), "{" + otherKeys + R"("exports": [)" + entries + "]}");
    }

    void start(QProcess& process, const QString& arguments) const
    {
        process.setWorkingDirectory(m_folder->filePath("game"));
        process.start(TILEWELD_CLI, QProcess::splitCommand(arguments));
    }

    int run(const QString& arguments)
    {
        QProcess process;
        start(process, arguments);
        process.waitForFinished();
        m_errors = process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        create_directories(at("levels"));
        for (const std::string name : {"flat-floor.tmx", "water.tmx", "bridge.tmx", "t.tsx", "t.png"}) {
            copy_file(projectFile("tests/maps/faults/exports/" + name), at("levels/" + name));
        }
        setExports(entryFor("levels/*.tmx", R"("to": "build/{name}.lua", "options": "shape=convex")"));
    }

    void aPatternCoversEveryLevelAndGivesTheBytesOfExport()
    {
        QCOMPARE(run("bake"), 0);
        QCOMPARE(m_errors.count("wrote build/"), 3);
        QCOMPARE(run("export levels/water.tmx -o single.lua --shape convex"), 0);
        QCOMPARE(contentOf("build/water.lua"), contentOf("single.lua"));
        // The saved options hold for that file without their flags.
        std::filesystem::remove(at("build/water.lua"));
        QCOMPARE(run("export levels/water.tmx -o build/water.lua"), 0);
        QCOMPARE(contentOf("build/water.lua"), contentOf("single.lua"));
    }

    void aProjectFileAWorldOrAMapMayBeNamed()
    {
        writeFileAtomically(at("all.world"), R"({"maps": [{"fileName": "levels/bridge.tmx"}]})");
        for (const auto& [path, count] :
             {std::pair("levels/water.tmx", 1), {"all.world", 1}, {"tileweld.json", 1}}) {
            QCOMPARE(run(QString("bake ") + path), 0);
            QCOMPARE(m_errors.count("wrote"), count);
        }
        QCOMPARE(run("bake absent"), 2);
    }

    void eachLevelOfAnLdtkProjectIsBaked()
    {
        copy_file(projectFile("tests/maps/faults/reading/big-tiles.ldtk"), at("levels/world.ldtk"));
        setExports(entryFor("levels/*.ldtk", R"("to": "build/{name}.json")"));
        QCOMPARE(run("bake"), 0);
        const std::vector<std::filesystem::path> baked = diskFiles().list(at("build"));
        QCOMPARE(baked.size(), 1U);
        QCOMPARE(run("export levels/world.ldtk -o single.json --level " +
                     QString::fromStdString(toUtf8(baked[0].stem()))),
                 0);
        QCOMPARE(diskFiles().read(baked[0]), contentOf("single.json"));
    }

    void onlyWhatIsStaleIsTouched()
    {
        QCOMPARE(run("bake --check"), 1);
        QVERIFY(!exists(at("build")));
        QCOMPARE(run("bake"), 0);
        QCOMPARE(run("bake --check"), 0);
        const auto longAgo = last_write_time(at("build/water.lua")) - std::chrono::hours(1);
        last_write_time(at("build/water.lua"), longAgo);
        change("levels/bridge.tmx", "1,1,1,1,", "1,0,1,1,");
        QCOMPARE(run("bake --check"), 1);
        QCOMPARE(m_errors, "tileweld-cli: stale: build/bridge.lua\n");
        QCOMPARE(run("bake"), 0);
        QVERIFY(last_write_time(at("build/water.lua")) == longAgo);
    }

    void everyFormatMayReplaceItsOwnFile()
    {
        for (const ExportFormat& format : exportFormats()) {
            for (const std::string_view extension : format.extensions) {
                const std::string name = std::string(format.name).append(extension);
                setExports(QString(R"({"maps": "bridge", "to": "levels/%1", "options": "format=%2"})")
                               .arg(name.c_str(), std::string(format.name).c_str())
                               .toStdString());
                for (const auto& [from, to] :
                     {std::pair(R"(name="Ground")", R"(name="Ground" parallaxx="2")"),
                      {R"( parallaxx="2")", ""}}) {
                    change("levels/bridge.tmx", from, to);
                    QVERIFY2(run("bake") == 0 && m_errors.contains("wrote"),
                             qPrintable(name.c_str() + m_errors));
                }
                change("levels/bridge.tmx", "1,1,1,1,", "1,0,1,1,");
                QVERIFY2(run("bake") == 0 && m_errors.contains("wrote"), qPrintable(name.c_str() + m_errors));
                change("levels/bridge.tmx", "1,0,1,1,", "1,1,1,1,");
            }
        }
    }

    void badLevelsAreAllReportedAndTheRestIsBaked()
    {
        writeFileAtomically(at("levels/cut.tmx"), "<map orient");
        copy_file(projectFile("tests/maps/faults/exports/ice-group.tmx"), at("levels/ice.tmx"));
        QCOMPARE(run("bake"), 2);
        QVERIFY2(m_errors.contains("cut.tmx") &&
                     m_errors.contains(R"("groups": [{"name": "ice", "bit": 1}])"),
                 qPrintable(m_errors));
        QCOMPARE(diskFiles().list(at("build")).size(), 3U);

        std::filesystem::remove(at("levels/cut.tmx"));
        setExports(R"({"to": "build/{name}.lua"})", R"("groups": [{"name": "ice", "bit": 5}], )");
        QCOMPARE(run("bake"), 0);
        QVERIFY(contentOf("build/ice.lua").find("category = 6") != std::string::npos);
    }

    void nothingIsWrittenOutsideTheProjectUnasked()
    {
        create_directories(at("../engine"));
        create_directory_symlink("../engine", at("link"));
        for (const std::string folder : {"../engine", "link"}) {
            setExports(
                QString(R"({"maps": "water", "to": "%1/new/water.json"})").arg(folder.c_str()).toStdString());
            QCOMPARE(run("bake --force --allow ../eng"), 2);
            QVERIFY(m_errors.contains("--allow") && !exists(at("../engine/new")));
        }
        QCOMPARE(run("bake --allow ../engine/"), 0);
        QVERIFY(exists(at("../engine/new/water.json")));
    }

    void aUsersFileIsReplacedOnlyByForceAndAnInputNever()
    {
        writeFileAtomically(at("main.lua"), "print('mine')");
        setExports(R"({"maps": "water", "to": "main.lua"})");
        QCOMPARE(run("bake"), 2);
        QCOMPARE(contentOf("main.lua"), "print('mine')");
        QCOMPARE(run("bake --force"), 0);
        QVERIFY(contentOf("main.lua").starts_with("--"));

        const std::string bridge = contentOf("levels/bridge.tmx");
        setExports(R"({"maps": "water", "to": "levels/bridge.tmx"})");
        QCOMPARE(run("bake --force"), 2);
        QCOMPARE(contentOf("levels/bridge.tmx"), bridge);
    }

    void twoTargetsWithOnePathAreAnError()
    {
        setExports(R"({"to": "level.json"})");
        QCOMPARE(run("bake"), 2);
        QVERIFY(m_errors.contains("two targets") && !exists(at("level.json")));
    }

    void theDepfileListsWhatEachExportIsMadeFrom()
    {
        setExports(QString(R"({"maps": "water", "to": "%1/{name}.json"})").arg("my $1 #").toStdString());
        QCOMPARE(run("bake --depfile bake.d"), 0);
        QCOMPARE(contentOf("bake.d"),
                 "my\\ $$1\\ \\#/water.json: levels/water.tmx tileweld.json levels/t.tsx\n"
                 "levels/t.tsx:\nlevels/water.tmx:\ntileweld.json:\n");
    }

    void aWatchFollowsTilesetsAndFindsNewLevels()
    {
        QProcess process;
        start(process, "bake --watch");
        QTRY_VERIFY_WITH_TIMEOUT(exists(at("build/water.lua")), 20000);
        const std::string before = contentOf("build/water.lua");
        change("levels/t.tsx", R"(y="0" width="32" height="32")", R"(y="8" width="32" height="24")");
        QTRY_VERIFY_WITH_TIMEOUT(contentOf("build/water.lua") != before, 20000);
        writeFileAtomically(at("levels/new.tmx"), contentOf("levels/water.tmx"));
        QTRY_VERIFY_WITH_TIMEOUT(exists(at("build/new.lua")), 20000);
        process.terminate();
        QVERIFY(process.waitForFinished() && process.exitCode() == 0);
    }
};

TILEWELD_TEST(BakeTest)
#include "BakeTest.moc"
