#include "editor/canvas/Canvas.h"
#include "editor/features/files/OpenTabs.h"
#include "tests/editor/Controls.h"
#include "tests/editor/entities/EntityFixture.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestRegistry.h"

#include <QDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

using namespace tileweld;
using namespace tileweld::test;

class ProjectTest : public QObject {
    Q_OBJECT

    static QString rowsOf(QTreeWidget& tree)
    {
        QStringList rows;
        for (QTreeWidgetItemIterator row(&tree); *row != nullptr; ++row) {
            rows << (*row)->text(0);
        }
        return rows.join(", ");
    }

    static void clickRow(QTreeWidget& tree, const QString& text)
    {
        const QTreeWidgetItem* row = tree.findItems(text, Qt::MatchContains | Qt::MatchRecursive).at(0);
        tree.scrollToItem(row);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(row).center());
    }

    static void openByName(EntityFixture& window, const QString& words)
    {
        window.onNextDialog([words](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), words);
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        });
        window.editor().canvas().setFocus();
        window.key(Qt::Key_P, Qt::ControlModifier);
    }

private slots:
    void aFolderGetsNoSecondProject()
    {
        EditorFixture window;
        writeFileAtomically(window.scratchFile("first.tiled-project"), "{}");
        window.chooseInNextFileDialog(window.scratchFile("second"));
        window.trigger("file.newProject");
        QVERIFY(window.find<QMessageBox>("error")->text().contains("first.tiled-project"));
        QVERIFY(!exists(window.scratchFile("second.tiled-project")));
    }

    void aFolderOrProjectFileListsItsFiles_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("folder") << "";
        QTest::newRow("Tiled project") << "game.tiled-project";
        QTest::newRow("settings") << "tileweld.json";
    }
    void aFolderOrProjectFileListsItsFiles()
    {
        QFETCH(QString, path);
        EntityFixture window;
        window.trigger("file.close");
        writeFileAtomically(window.file("levels/broken.tmx"), "<map");
        openFile(window.editor(), window.file(path.toStdString()));
        QCOMPARE(window.document().displayName(), "hall.tmx");
        auto& panel = *window.find<QTreeWidget>("projectPanel");
        QTRY_COMPARE(rowsOf(panel), "Levels, hall, broken, cave, Tilesets, things, Templates, gate");
        QTRY_VERIFY(panel.topLevelItem(0)->child(1)->toolTip(0).contains("broken.tmx: line 1"));
        clickRow(panel, "cave");
        QTest::keyClick(&panel, Qt::Key_Return);
        QCOMPARE(window.document().displayName(), "cave.tmj");
    }

    void tabsAndViewsComeBack()
    {
        EntityFixture window;
        openByName(window, "CAV");
        QCOMPARE(window.document().displayName(), "cave.tmj");
        window.trigger("view.previousMap");
        window.editor().canvas().setZoom(4);
        window.editor().canvas().setCenter({100, 60});
        QVERIFY(window.window().close());
        window.restart();
        reopenTabsOfLastRun(window.editor());
        QCOMPARE(window.editor().documents().size(), 2U);
        QCOMPARE(window.document().displayName(), "hall.tmx");
        QCOMPARE(window.editor().canvas().zoom(), 4);
        QVERIFY(std::abs(window.editor().canvas().center().x - 100) < 1);
    }

    void aNewLevelStartsLikeItsSibling()
    {
        EntityFixture window;
        const Map hall = window.map();
        window.clickInNextDialog("OK");
        window.trigger("file.new");
        QVERIFY(window.map().grid == hall.grid && window.map().tiledProject() != nullptr);
        QCOMPARE(window.map().layers.at(0).name, hall.layers.at(0).name);
        QVERIFY(findObjects(window.map(), {1, 2}).empty());
        window.chooseInNextFileDialog(window.file("levels/new.tmx"));
        window.trigger("file.save");
        QVERIFY(readMap(window.file("levels/new.tmx")).map.indexOfTileset(window.file("things.tsx")) >= 0);
    }

    void aNewProjectAsksForItsFirstLevel()
    {
        EditorFixture fixture;
        // The scratch folder itself also holds the samples, which would count as levels.
        const std::filesystem::path project = fixture.scratchFile("quest/quest.tiled-project");
        create_directory(project.parent_path());
        fixture.chooseInNextFileDialog(project);
        fixture.clickInNextDialog("OK");
        fixture.trigger("file.newProject");
        QVERIFY(fixture.map().tiledProject()->path == project);
        QVERIFY(!fixture.document().isModified());
    }

    void aPictureOffersItsTileset()
    {
        EntityFixture window;
        window.open(smallMap(window));
        window.onNextDialog([](QWidget& dialog) { clickButton(dialog, "Use things.tsx"); });
        openFile(window.editor(), window.file("things.png"));
        QTRY_COMPARE(window.map().indexOfTileset(window.file("things.tsx")), 1);
    }

    void aMovedLevelKeepsItsTabAndItsUnsavedWork()
    {
        EntityFixture window;
        window.click(EntityFixture::lever);
        window.type("name", "pulled");
        window.chooseInNextFileDialog(window.file("levels/lobby.tmx"));
        window.clickInNextDialog("Save");
        window.trigger("file.move");
        QCOMPARE(window.document().displayName(), "lobby.tmx");
        QVERIFY(!exists(window.file("hall.tmx")) && !window.document().isModified());
        QCOMPARE(window.object(2).name, "pulled");
        QVERIFY(bytesOfFile(window.file("templates/gate.tx")).contains("../levels/lobby.tmx"));
    }

    void usesAndProblemsAreFoundInClosedLevels()
    {
        EntityFixture window;
        writeFileAtomically(window.file("levels/broken.tmx"), "<map");
        window.onNextDialog([](QWidget& dialog) {
            dialog.findChild<QLineEdit*>()->selectAll();
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "Door");
            clickButton(dialog, "OK");
        });
        window.trigger("find.class");
        auto& results = *window.find<QTreeWidget>("findings");
        QVERIFY2(rowsOf(results).contains("hall (1)") && rowsOf(results).contains("broken (1)"),
                 qPrintable(rowsOf(results)));
        clickRow(results, "Object 2");
        QCOMPARE(window.document().displayName(), "cave.tmj");
        QCOMPARE(window.document().selection().objectIds.size(), 1U);

        Map cracked = smallMap(window);
        cracked.layers.push_back({.id = 2, .name = "collision", .content = ObjectLayer()});
        appendObjects(cracked, 2,
                      {{.id = 1, .size = {32, 16}}, {.id = 2, .position = {32.25, 0}, .size = {32, 16}}});
        writeFileAtomically(window.file("cracked.tmx"),
                            serializeMap(cracked, window.file("cracked.tmx")).bytes);
        window.trigger("find.problems");
        QVERIFY2(results.topLevelItem(0)->child(0)->text(0).contains("gap"), qPrintable(rowsOf(results)));
    }
};

TILEWELD_TEST(ProjectTest)
#include "ProjectTest.moc"
