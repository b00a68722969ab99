#include "editor/features/files/Recovery.h"
#include "editor/features/files/Opening.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestRegistry.h"

#include <QAbstractButton>
#include <QDirIterator>
#include <QMessageBox>
#include <QProcess>
#include <QTest>

#include <iostream>

using namespace tileweld;
using namespace tileweld::test;

class RecoveryTest : public QObject {
    Q_OBJECT

    static constexpr const char* victimVariable = "TILEWELD_TEST_VICTIM";

    static int recoveryCopies()
    {
        int count = 0;
        for (QDirIterator files(qEnvironmentVariable("XDG_DATA_HOME"), {"manifest.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); files.next()) {
            ++count;
        }
        return count;
    }

    /// In a second process: edits a map with its tileset, and a new map with a new one, until it is killed.
    static void workUntilKilled(const std::filesystem::path& folder)
    {
        EditorFixture fixture;
        qputenv("XDG_DATA_HOME", toUtf8(folder / "data").c_str());
        Map fresh = openFile(fixture.editor(), folder / "level.tmx")->map();
        fixture.paint(2, {4, 4}, {4, 4});
        renameFirstTileset(fixture.document(), "edited");

        fresh.path.clear();
        fresh.tilesets[0].tileset.edit().path = folder / "new.tsx";
        fixture.open(fresh);
        fixture.paint(3, {5, 5}, {5, 5});
        QTRY_COMPARE_WITH_TIMEOUT(recoveryCopies(), 2, 30000);
        std::filesystem::remove_all(fixture.scratchFile(""));
        std::cerr << "autosaved\n";
        QTest::qWait(60000);
    }

private slots:
    void workSurvivesAKilledProcess()
    {
        if (qEnvironmentVariableIsSet(victimVariable)) {
            workUntilKilled(toPath(qEnvironmentVariable(victimVariable)));
            return;
        }
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(victimVariable, toQt(file.parent_path()));
        victim.setProcessEnvironment(environment);
        victim.setReadChannel(QProcess::StandardError);
        victim.start(QCoreApplication::applicationFilePath(), {"RecoveryTest", "workSurvivesAKilledProcess"});
        QTRY_VERIFY_WITH_TIMEOUT(victim.peek(65536).contains("autosaved"), 60000);

        bool isAsked = false;
        fixture.onNextDialog([&](QWidget& box) {
            isAsked = true;
            clickButton(box, "Later");
        });
        offerRecovery(fixture.editor());
        QVERIFY2(!isAsked, "The copies of a living process are not offered");
        victim.kill();
        QVERIFY(victim.waitForFinished());
        offerRecovery(fixture.editor());
        QVERIFY(isAsked && fixture.editor().documents().empty());

        fixture.clickInNextDialog("Recover");
        offerRecovery(fixture.editor());
        QCOMPARE(fixture.editor().documents().size(), 2U);
        QCOMPARE(recoveryCopies(), 2);
        QCOMPARE(savedGidAt(file, {4, 4}), 0U);
        fixture.chooseInNextFileDialog(fixture.scratchFile("new.tmx"));
        fixture.trigger("file.saveAll");
        QCOMPARE(savedGidAt(file, {4, 4}), 2U);
        QCOMPARE(readTileset(fixture.scratchFile("small.tsx")).name, "edited");
        QCOMPARE(savedGidAt(fixture.scratchFile("new.tmx"), {5, 5}), 3U);
        QCOMPARE(readTileset(fixture.scratchFile("new.tsx")).image.path, fixture.scratchFile("small.png"));
        QTRY_COMPARE(recoveryCopies(), 0);
    }

    void aFileSavedAfterTheCrashIsNotSilentlyOverwritten()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        const LoadedMap loaded = readMap(file);
        writeRecovery(newRecoveryFolder(), loaded.map, fileStateOf(loaded, file), {}, {}, "level.tmx");
        replaceInFile(file, "Ground", "Later work");
        fixture.clickInNextDialog("Recover");
        offerRecovery(fixture.editor());
        QTRY_VERIFY(fixture.find<QWidget>("notice.changed")->isVisible());

        fixture.onNextDialog(
            [](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(QMessageBox::Discard)->click(); });
        fixture.trigger("file.close");
        QCOMPARE(recoveryCopies(), 0);
    }
};

TILEWELD_TEST(RecoveryTest)
#include "RecoveryTest.moc"
