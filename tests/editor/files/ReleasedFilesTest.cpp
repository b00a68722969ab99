#include "editor/features/files/Opening.h"
#include "editor/features/files/RecentFiles.h"
#include "editor/features/files/Recovery.h"
#include "editor/workbench/ActionRegistry.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"

#include <QAction>
#include <QDockWidget>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ReleasedFilesTest : public QObject {
    Q_OBJECT

    static void copyReleased(const EditorFixture& fixture, const std::string& name,
                             const std::filesystem::path& to)
    {
        create_directories(to.parent_path());
        const QByteArray root = toQt(fixture.scratchFile("game").parent_path()).toUtf8();
        writeFileAtomically(
            to, bytesOfFile(projectFile("tests/released/" + name)).replace("@ROOT@", root).toStdString());
    }

    static void copyGame(const EditorFixture& fixture)
    {
        for (const std::string name : {"game/platformer.tmx", "game/second.tmx", "game/meadow.tsx"}) {
            copyReleased(fixture, name, fixture.scratchFile(name));
        }
        copy_file(projectFile("resources/samples/meadow.png"), fixture.scratchFile("game/meadow.png"));
    }

    /// The game's files get the times that the copies remember.
    static void copyRecovery(const EditorFixture& fixture)
    {
        const std::filesystem::path root = toPath(newRecoveryFolder()).parent_path();
        for (const std::filesystem::path& folder : diskFiles().list(projectFile("tests/released/recovery"))) {
            for (const std::filesystem::path& file : diskFiles().list(folder)) {
                const std::filesystem::path name = folder.filename() / file.filename();
                copyReleased(fixture, "recovery/" + toUtf8(name), root / name);
            }
            const QJsonObject stamps =
                QJsonDocument::fromJson(bytesOfFile(root / folder.filename() / "manifest.json"))["stamps"]
                    .toObject();
            for (const QString& file : stamps.keys()) {
                using Time = std::filesystem::file_time_type;
                last_write_time(toPath(file), Time(Time::duration(stamps[file][0].toString().toLongLong())));
            }
        }
    }

private slots:
    void aMapSavesUnchangedAndExportsWhatItDid()
    {
        EditorFixture fixture;
        copyGame(fixture);
        openFile(fixture.editor(), fixture.scratchFile("game/second.tmx"));
        fixture.clickInNextDialog("Export");
        fixture.trigger("file.save");
        QCOMPARE(bytesOfFile(fixture.scratchFile("game/second.tmx")),
                 bytesOfFile(projectFile("tests/released/game/second.tmx")));
        const auto exportIn = [](const std::filesystem::path& folder) {
            return QJsonDocument::fromJson(bytesOfFile(folder / "second_collision.json")).object();
        };
        const QJsonObject released = exportIn(projectFile("tests/released/game"));
        const QJsonObject now = exportIn(fixture.scratchFile("game"));
        QVERIFY(released.contains("groups"));
        for (const QString& key : released.keys()) {
            QCOMPARE(now[key], released[key]);
        }
    }

    void settingsHold()
    {
        EditorFixture fixture;
        copyGame(fixture);
        copyReleased(fixture, "tileweld.conf", toPath(QSettings().fileName()));
        fixture.restart();
        QCOMPARE(recentFiles(), (QStringList{toQt(fixture.scratchFile("game/second.tmx")),
                                             toQt(fixture.scratchFile("game/platformer.tmx"))}));
        fixture.open(smallMap(fixture));
        QVERIFY(fixture.editor().actions().find("view.grid")->isChecked());
        QVERIFY(fixture.find<QDockWidget>("dock.layers")->isVisible());
    }

    void recoveryCopiesOfMapsThatShareATilesetKeepBothChanges()
    {
        EditorFixture fixture;
        copyGame(fixture);
        copyRecovery(fixture);
        fixture.clickInNextDialog("Recover");
        offerRecovery(fixture.editor());
        QCOMPARE(fixture.editor().documents().size(), 2U);
        fixture.clickInNextDialog("Export");
        fixture.trigger("file.saveAll");
        const Tileset tileset = readTileset(fixture.scratchFile("game/meadow.tsx"));
        QCOMPARE(tileset.tiles.at(0).className, "second");
        QCOMPARE(tileset.tiles.at(1).className, "first");
        for (const auto& [name, cell, gid] :
             {std::tuple("game/second.tmx", Cell{0, 0}, 1U), {"game/platformer.tmx", Cell{1, 0}, 2U}}) {
            QCOMPARE(readMap(fixture.scratchFile(name)).map.layers.back().as<TileLayer>()->cells.at(cell),
                     gid);
        }
    }
};

TILEWELD_TEST(ReleasedFilesTest)
#include "ReleasedFilesTest.moc"
