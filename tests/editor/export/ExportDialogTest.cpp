#include "editor/features/export/ExportDialog.h"

#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ExportDialogTest : public QObject {
    Q_OBJECT

    static std::string contentOf(const std::filesystem::path& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    }

    /// What the command would write for the saved map.
    static std::string exportOfFile(const std::filesystem::path& file, const ExportOptions& options)
    {
        const Map map = readMap(file).map;
        return exportCollision(map, traceOutlines(merge(map)), options).bytes;
    }

    static void clickButton(QWidget& dialog, const QString& text)
    {
        const QList<QAbstractButton*> buttons = dialog.findChildren<QAbstractButton*>();
        const auto button =
            std::ranges::find(buttons, text, [](QAbstractButton* one) { return one->text().remove('&'); });
        QVERIFY(button != buttons.end());
        QTest::mouseClick(*button, Qt::LeftButton, {}, {10, (*button)->height() / 2});
    }

    static void typeFile(QWidget& dialog, const QString& name)
    {
        auto* file = dialog.findChild<QLineEdit*>("exportFile");
        dialog.activateWindow();
        file->setFocus();
        QTRY_VERIFY(file->hasFocus());
        file->selectAll();
        QTest::keyClicks(file, name);
        QTest::keyClick(file, Qt::Key_Tab);
    }

    static ExportDialog& openDialog(EditorFixture& fixture)
    {
        fixture.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = fixture.find<ExportDialog>();
        if (dialog == nullptr || !QTest::qWaitForWindowActive(dialog)) {
            throw std::runtime_error("the dialog did not open");
        }
        return *dialog;
    }

    static void returnToWindow(const EditorFixture& fixture)
    {
        fixture.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&fixture.window()));
    }

    static void eraseCell(const EditorFixture& fixture, Cell cell)
    {
        fixture.document().edit("Erase",
                                [cell](Map& map) { map.layers.front().as<TileLayer>()->cells.set(cell, 0); });
    }

private slots:
    void sourcesAreASwitchThatTheMapRemembers()
    {
        EditorFixture fixture;
        fixture.open("tests/maps/cases/block.tmx");
        ExportDialog& dialog = openDialog(fixture);
        const QString label = "Record the tile behind each edge";
        typeFile(dialog, "out.svg");
        QVERIFY(!control<QCheckBox>(dialog, label).isEnabled());
        typeFile(dialog, "out.json");
        clickButton(dialog, label);
        clickButton(dialog, "Export");
        QTRY_VERIFY(contentOf(fixture.scratchFile("out.json")).find("outerSources") != std::string::npos);
        QVERIFY(exportTargetsOf(fixture.map()).targets.at(0).sources);
    }

    void theFirstExportAsksAndLaterOnesRepeatIt()
    {
        EditorFixture fixture;
        const std::filesystem::path mapFile = fixture.open("tests/maps/cases/block.tmx").filePath();
        const std::filesystem::path output = mapFile.parent_path() / "block_collision.json";
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(fixture.find<ExportDialog>() != nullptr);
        clickButton(*fixture.find<ExportDialog>(), "Export");
        const std::string first = contentOf(output);
        QCOMPARE(first, exportOfFile(mapFile, {}));

        returnToWindow(fixture);
        eraseCell(fixture, {0, 0});
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(contentOf(output), first);
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(contentOf(output) != first);
        QCOMPARE(contentOf(output), exportOfFile(mapFile, {}));
    }

    void thePreviewShowsAndCountsThePieces()
    {
        EditorFixture fixture;
        fixture.open("tests/maps/cases/block.tmx");
        const auto brightestOnDiagonal = [&fixture] {
            int red = 0;
            for (int step = -10; step <= 10; ++step) {
                red = std::max(red, fixture.colorAt({12, 8 + step / 20.0}).red());
            }
            return red;
        };
        const int plain = brightestOnDiagonal();
        ExportDialog& dialog = openDialog(fixture);
        const auto* counts = dialog.findChild<QLabel*>("exportCounts");
        QTRY_VERIFY(counts->text().startsWith("1 polygon, 4 vertices"));

        QTest::keyClick(dialog.findChild<QComboBox*>("exportShape"), Qt::Key_T);
        QTRY_VERIFY(counts->text().startsWith("2 polygons, 6 vertices"));
        QVERIFY(brightestOnDiagonal() > plain + 20);

        eraseCell(fixture, {2, 1});
        QTRY_VERIFY(counts->text().startsWith("4 polygons"));
        QTest::keyClick(&dialog, Qt::Key_Escape);
        QVERIFY(fixture.map().properties.empty());
        QVERIFY(brightestOnDiagonal() <= plain + 20);
    }

    void severalTargetsRunOnEverySave()
    {
        EditorFixture fixture;
        const std::filesystem::path mapFile = fixture.open("tests/maps/cases/block.tmx").filePath();
        ExportDialog& dialog = openDialog(fixture);
        typeFile(dialog, "level.h");
        clickButton(dialog, "Add");
        typeFile(dialog, "level.lua");
        clickButton(dialog, "Export on every save");
        clickButton(dialog, "Keep for Later");
        QVERIFY(!std::filesystem::exists(mapFile.parent_path() / "level.h"));

        returnToWindow(fixture);
        eraseCell(fixture, {1, 1});
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(contentOf(mapFile.parent_path() / "level.h"), exportOfFile(mapFile, {.format = "box2d"}));
        QCOMPARE(contentOf(mapFile.parent_path() / "level.lua"), exportOfFile(mapFile, {.format = "lua"}));
        QCOMPARE(exportTargetsOf(readMap(mapFile).map).targets.size(), 2U);
    }

    void targetsThatCameWithTheMapAreWrittenOnlyWithConsent()
    {
        EditorFixture fixture;
        Document& document = fixture.open("tests/maps/cases/block.tmx");
        const std::filesystem::path notes = fixture.scratchFile("notes.json");
        const std::filesystem::path link = fixture.scratchFile("harmless.json");
        writeFileAtomically(notes, "mine");
        std::filesystem::create_symlink(notes, link);
        document.edit("Targets", [&](Map& map) { setExportTargets(map, {{{.file = link}}, true}); });

        QString question;
        fixture.onNextDialog([&question](QWidget& box) {
            question = qobject_cast<QMessageBox*>(&box)->text();
            QTest::keyClick(&box, Qt::Key_Return);
        });
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY2(question.contains("Replace") && question.contains("notes.json"), qPrintable(question));
        returnToWindow(fixture);
        eraseCell(fixture, {0, 0});
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(contentOf(notes), "mine");

        fixture.onNextDialog([](QWidget& box) { clickButton(box, "Export"); });
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        returnToWindow(fixture);
        eraseCell(fixture, {1, 0});
        fixture.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(contentOf(notes), exportOfFile(document.filePath(), {}));
    }

    void aMissingTilesetStopsTheExportOnlyWhereItCouldCollide()
    {
        EditorFixture fixture;
        Document& document = fixture.open("tests/maps/cases/block.tmx");
        const std::filesystem::path output = document.filePath().parent_path() / "block_collision.json";
        document.edit("Decorate", [&](Map& map) {
            const Tileset gone{.path = fixture.scratchFile("gone.tsx"), .missing = true, .tileCount = 1};
            map.tilesets.push_back({.firstGid = 1000, .tileset = gone});
            map.layers.push_back({.id = 99});
            map.layers.back().as<TileLayer>()->cells.set({}, 1000);
            setCollides(map.layers.back().properties, false);
        });
        clickButton(openDialog(fixture), "Export");
        QVERIFY(std::filesystem::remove(output));

        returnToWindow(fixture);
        document.edit("Collide", [](Map& map) { setCollides(map.layers.back().properties, {}); });
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(!std::filesystem::exists(output));
        const auto* error = fixture.find<QMessageBox>("error");
        QVERIFY(error != nullptr && error->text().contains("gone.tsx: this file is missing"));
    }

    void theMapItselfIsNeverReplaced()
    {
        EditorFixture fixture;
        const std::filesystem::path mapFile = fixture.open("tests/maps/cases/block.tmx").filePath();
        const std::string before = contentOf(mapFile);
        ExportDialog& dialog = openDialog(fixture);
        typeFile(dialog, "block.tmx");
        fixture.onNextDialog([](QWidget& box) { clickButton(box, "Export"); });
        clickButton(dialog, "Export");
        QCOMPARE(contentOf(mapFile), before);
        const auto* error = fixture.find<QMessageBox>("error");
        QVERIFY(error != nullptr && error->text().contains("may not replace"));
    }
};

TILEWELD_TEST(ExportDialogTest)
#include "ExportDialogTest.moc"
