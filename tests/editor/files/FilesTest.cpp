#include "editor/features/files/Opening.h"
#include "editor/features/files/Samples.h"
#include "editor/widgets/Background.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestRegistry.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class FilesTest : public QObject {
    Q_OBJECT

    /// Closes the error box, and gives its text.
    static QString takeError(const EditorFixture& fixture)
    {
        const std::unique_ptr<QMessageBox> box(fixture.find<QMessageBox>("error"));
        return box ? box->text() : QString();
    }

    static bool isNoticeShown(const EditorFixture& fixture, const QString& name)
    {
        return fixture.find<QWidget>("notice." + name)->isVisible();
    }

private slots:
    void savingWritesTheMapAndOnlyAChangedTileset()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        const auto tileset = fixture.scratchFile("small.tsx");
        const FileVersion untouched = FileVersion::of(tileset);
        fixture.chooseInNextFileDialog(file);
        fixture.key(Qt::Key_O, Qt::ControlModifier);
        fixture.paint(2, {4, 4}, {4, 4});
        QVERIFY(fixture.window().isWindowModified());
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!fixture.window().isWindowModified());
        QCOMPARE(savedGidAt(file, {4, 4}), 2U);
        QVERIFY(FileVersion::of(tileset) == untouched);

        renameFirstTileset(fixture.document(), "renamed");
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readTileset(tileset).name, "renamed");
        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readTileset(tileset).name, "small");
    }

    void saveAsMovesTheDocumentAndKeepsItsReferences()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        openFile(fixture.editor(), file);
        fixture.paint(2, {4, 4}, {4, 4});
        std::filesystem::create_directory(fixture.scratchFile("sub"));
        const auto copy = fixture.scratchFile("sub/copy.tmj");
        fixture.chooseInNextFileDialog(copy);
        fixture.key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(fixture.document().displayName(), "copy.tmj");
        QVERIFY(readMap(copy).missing.empty());
        QCOMPARE(savedGidAt(copy, {4, 4}), 2U);
        QCOMPARE(savedGidAt(file, {4, 4}), 0U);
    }

    void theSampleIsSavedAsACopy()
    {
        EditorFixture fixture;
        const Map shipped = openSample(fixture.editor(), "platformer")->map();
        fixture.paint(9, {0, 0}, {3, 0});
        renameFirstTileset(fixture.document(), "mine");
        fixture.chooseInNextFileDialog(fixture.scratchFile("mine.tmx"));
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        const LoadedMap saved = readMap(fixture.scratchFile("mine.tmx"));
        QVERIFY(saved.missing.empty());
        QCOMPARE(saved.map.tilesets[0].tileset->name, "mine");
        QVERIFY(openSample(fixture.editor(), "platformer")->map() == shipped);
    }

    void aSavedSampleTakesItsPicturesAlongAndReplacesNone()
    {
        EditorFixture fixture;
        const std::filesystem::path folder = fixture.scratchFile("game");
        std::filesystem::create_directory(folder);
        writeFileAtomically(folder / "ruins.png", "the user's own");
        for (const char* name : {"first.tmx", "second.tmx"}) {
            openSample(fixture.editor(), "isometric");
            fixture.chooseInNextFileDialog(folder / name);
            fixture.trigger("file.save");
            QVERIFY(!fixture.document().isModified());
        }
        QCOMPARE(QDir(toQt(folder)).entryList(QDir::Files).join(' '),
                 "first.tmx lakeside.png ruins-2.png ruins.png second.tmx");
        QCOMPARE(bytesOfFile(folder / "ruins.png"), "the user's own");

        const std::filesystem::path moved = fixture.scratchFile("moved");
        std::filesystem::copy(folder, moved);
        const LoadedMap loaded = readMap(moved / "second.tmx");
        QVERIFY(loaded.missing.empty());
        QCOMPARE(loaded.map.tilesets.at(0).tileset->image.path, moved / "lakeside.png");
        QCOMPARE(loaded.map.tilesets.at(1).tileset->image.path, moved / "ruins-2.png");
    }

    void badInputIsExplainedAndKeepsWhatWasOpen()
    {
        EditorFixture fixture;
        const Document* open = openFile(fixture.editor(), writeScratchProject(fixture));
        const auto broken = fixture.scratchFile("<b>cut.tmx");
        writeFileAtomically(broken, bytesOfFile(open->filePath()).left(400).toStdString());
        QCOMPARE(openFile(fixture.editor(), broken), nullptr);
        QCOMPARE(fixture.find<QMessageBox>("error")->textFormat(), Qt::PlainText);
        const QString error = takeError(fixture);
        QVERIFY2(error.contains("<b>cut.tmx") && error.contains("line "), qPrintable(error));
        QCOMPARE(openFile(fixture.editor(), fixture.scratchFile("absent.tmx")), nullptr);
        QVERIFY(takeError(fixture).contains("absent.tmx"));
        QCOMPARE(fixture.editor().document(), open);
    }

    void aFailedSaveLeavesTheDocumentModifiedAndOpen()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        openFile(fixture.editor(), file);
        fixture.paint(2, {4, 4}, {4, 4});
        // Unlike a read-only folder, this stops root too.
        std::filesystem::remove(file);
        std::filesystem::create_directories(file / "inside");
        fixture.clickInNextDialog("Save");
        fixture.clickInNextDialog("Overwrite");
        fixture.key(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(takeError(fixture).contains("level.tmx could not be saved"));
        QVERIFY(fixture.document().isModified());
    }

    void closingAsksAndCancelKeepsEveryMap()
    {
        EditorFixture fixture;
        const auto first = writeScratchProject(fixture, "first.tmx");
        const auto second = writeScratchProject(fixture, "second.tmx");
        for (const auto& file : {first, second}) {
            openFile(fixture.editor(), file);
            fixture.paint(2, {4, 4}, {4, 4});
        }
        const auto answer = [&](QMessageBox::StandardButton button) {
            fixture.onNextDialog(
                [button](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(button)->click(); });
        };
        answer(QMessageBox::Discard);
        answer(QMessageBox::Cancel);
        QVERIFY(!fixture.window().close());
        QCOMPARE(fixture.editor().documents().size(), 2U);

        answer(QMessageBox::Discard);
        answer(QMessageBox::Save);
        QVERIFY(fixture.window().close());
        QCOMPARE(savedGidAt(first, {4, 4}), 0U);
        QCOMPARE(savedGidAt(second, {4, 4}), 2U);
    }

    void aMapChangedOutsideReloadsUnlessItHasEdits()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        openFile(fixture.editor(), file);
        replaceInFile(file, "Ground", "Outside");
        QTRY_COMPARE(fixture.map().layers[0].name, "Outside");
        QVERIFY(!fixture.document().isModified() && !isNoticeShown(fixture, "changed"));

        fixture.paint(2, {4, 4}, {4, 4});
        replaceInFile(file, "Outside", "Again");
        QTRY_VERIFY(isNoticeShown(fixture, "changed"));
        fixture.clickInNextDialog("Cancel");
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(savedGidAt(file, {4, 4}), 0U);

        QCOMPARE(fixture.find<QWidget>("notice.changed")->findChild<QLabel*>()->text(),
                 "Changed on disk: " + toQt(file.filename()));
        clickButton(*fixture.find<QWidget>("notice.changed"), "Reload");
        QCOMPARE(fixture.map().layers[0].name, "Again");
        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(fixture.gidAt({4, 4}), 2U);

        replaceInFile(file, "Again", "Ignored");
        QTRY_VERIFY(isNoticeShown(fixture, "changed"));
        clickButton(*fixture.find<QWidget>("notice.changed"), "Ignore");
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(savedGidAt(file, {4, 4}), 2U);
    }

    void aMapDeletedOutsideCountsAsUnsaved()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        openFile(fixture.editor(), file);
        std::filesystem::remove(file);
        QTRY_VERIFY(fixture.document().isModified());
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(savedGidAt(file, {1, 1}), 1U);
    }

    void otherMapsFollowASavedTilesetAndUndoDoesNotRevertIt()
    {
        EditorFixture fixture;
        const auto second = writeScratchProject(fixture, "second.tmx");
        Document& follower = *openFile(fixture.editor(), writeScratchProject(fixture, "first.tmx"));
        fixture.paint(2, {4, 4}, {4, 4});
        Document& leader = *openFile(fixture.editor(), second);
        renameFirstTileset(leader, "renamed");
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QTRY_COMPARE(follower.map().tilesets[0].tileset->name, "renamed");
        QCOMPARE(leader.undoStack().count(), 1);

        fixture.editor().setDocument(&follower);
        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(fixture.gidAt({4, 4}), 0U);
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readTileset(fixture.scratchFile("small.tsx")).name, "renamed");
    }

    void aChangedImageIsDrawnAgain()
    {
        EditorFixture fixture;
        openFile(fixture.editor(), writeScratchProject(fixture));
        fixture.trigger("view.collision");
        QCOMPARE(fixture.colorAt(fixture.pixelOf({1, 1})), QColor(128, 128, 128));
        QImage sheet(64, 16, QImage::Format_RGB32);
        sheet.fill(Qt::magenta);
        sheet.save(toQt(fixture.scratchFile("small.png")));
        QTRY_COMPARE(fixture.colorAt(fixture.pixelOf({1, 1})), QColor(Qt::magenta));
    }

    void missingFilesAreListedKeptAndLocated_data()
    {
        QTest::addColumn<QStringList>("movedFiles");
        QTest::newRow("image") << QStringList{"small.png"};
        QTest::newRow("tileset") << QStringList{"small.tsx", "small.png"};
        QTest::newRow("template") << QStringList{"crate.tx"};
        QTest::newRow("all at once") << QStringList{"small.tsx", "crate.tx", "small.png"};
    }

    void missingFilesAreListedKeptAndLocated()
    {
        QFETCH(const QStringList, movedFiles);
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        writeFileAtomically(fixture.scratchFile("crate.tx"),
                            "<template><object width=\"16\" height=\"16\"/></template>");
        replaceInFile(file, "</map>",
                      "<objectgroup id=\"2\" name=\"Collision\"><object id=\"1\" template=\"crate.tx\" "
                      "x=\"64\" y=\"64\"/></objectgroup></map>");
        std::filesystem::create_directory(fixture.scratchFile("moved"));
        for (const QString& name : movedFiles) {
            std::filesystem::rename(fixture.scratchFile(name.toStdString()),
                                    fixture.scratchFile("moved/" + name.toStdString()));
        }
        const QByteArray before = bytesOfFile(file);
        openFile(fixture.editor(), file);
        QWidget& notice = *fixture.find<QWidget>("notice.missing");
        QVERIFY(notice.isVisible());
        QVERIFY(notice.findChild<QListWidget*>()->item(0)->text().endsWith(movedFiles[0]));
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOfFile(file), before);

        fixture.chooseInNextFileDialog(fixture.scratchFile("moved/" + movedFiles[0].toStdString()));
        clickButton(notice, "Locate…");
        QVERIFY(!notice.isVisible());
        QVERIFY(fixture.hits(fixture.pixelOf({1, 1})) && fixture.hits({72, 72}));
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(readMap(file).missing.empty());
        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY(notice.isVisible());
    }

    void warningsAreShownUntilDismissed()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        replaceInFile(file, "small.tsx", "SMALL.tsx");
        openFile(fixture.editor(), file);
        QWidget& notice = *fixture.find<QWidget>("notice.warnings");
        QVERIFY(notice.isVisible());
        QVERIFY(notice.findChild<QListWidget*>()->item(0)->text().contains("letter case"));
        clickButton(notice, "Dismiss");
        QVERIFY(!notice.isVisible());
    }

    void longWorkShowsProgressAndCanBeCancelled()
    {
        EditorFixture fixture;
        QTimer user;
        connect(&user, &QTimer::timeout, this, [] {
            if (auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
                dialog != nullptr && dialog->value() > 0) {
                clickButton(*dialog, "Cancel");
            }
        });
        user.start(20);
        QVERIFY(!runWithProgress(fixture.window(), "Working", [](Progress& progress) {
            for (int step = 0; step < 3000; ++step) {
                Progress::report(&progress, 0.5);
                QThread::msleep(10);
            }
        }));
    }
};

TILEWELD_TEST(FilesTest)
#include "FilesTest.moc"
