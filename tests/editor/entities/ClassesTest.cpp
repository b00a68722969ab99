#include "editor/canvas/Canvas.h"
#include "editor/features/files/Recovery.h"
#include "editor/features/files/Saving.h"
#include "tests/editor/entities/EntityFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>

using namespace tileweld;
using namespace tileweld::test;

class ClassesTest : public QObject {
    Q_OBJECT

    static QDialog& showType(EntityFixture& window, const QString& name)
    {
        window.trigger("edit.classes");
        QDialog& dialog = *window.find<QDialog>("classEditor");
        auto& list = control<QListWidget>(dialog, "Classes and enums");
        list.setCurrentItem(list.findItems(name, Qt::MatchExactly).at(0));
        return dialog;
    }

    static void answer(const QString& name, const QString& type = {})
    {
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        if (auto* types = dialog->findChild<QComboBox*>()) {
            types->setCurrentIndex(types->findData(type));
        }
        if (auto* text = dialog->findChild<QLineEdit*>()) {
            text->setText(name);
        }
        QTest::keyClick(dialog, Qt::Key_Return);
    }

    static QString noteOf(const QDialog& dialog) { return dialog.findChild<QLabel*>("note")->text(); }

    static QList<QByteArray> allBytes(const EntityFixture& window)
    {
        QList<QByteArray> bytes;
        for (const char* name :
             {"game.tiled-project", "things.tsx", "templates/gate.tx", "hall.tmx", "levels/cave.tmj"}) {
            bytes << bytesOfFile(window.file(name));
        }
        return bytes;
    }

private slots:
    void theFirstClassMakesAProjectFile()
    {
        EntityFixture window;
        window.trigger("file.close");
        std::filesystem::remove(window.file("game.tiled-project"));
        openFile(window.editor(), window.file("hall.tmx"));
        window.click(window.door);
        window.trigger("edit.classes");
        window.clickInNextDialog("Use This Folder");
        clickButton(*window.find<QDialog>("classEditor"), "New Class");
        QCOMPARE(window.field<QLineEdit>("name").text(), "Door");
        window.pressButton("custom.add");
        answer("width", "int");
        window.type("custom/width", "4");
        QVERIFY(window.document().isModified() &&
                !std::filesystem::exists(window.file("game.tiled-project")));
        window.trigger("file.save");
        const Map saved = readMap(window.file("levels/cave.tmj")).map;
        QVERIFY(std::ranges::equal(saved.types(), window.map().types()));
        QCOMPARE(saved.types()[0].members.at(0).text(), "4");
    }

    void fieldsSuitTheirTypesAndShowWhatIsInherited()
    {
        EntityFixture window;
        window.click(window.door);
        QCOMPARE(window.field<QComboBox>("custom/facing").currentText(), "Left");
        QCOMPARE(window.field<QLineEdit>("custom/lock/pins").text(), "3");
        QVERIFY(window.findField("custom/facing.undo") == nullptr);
        QTest::keyClick(&window.field("custom/facing"), Qt::Key_Down);
        window.chooseInMenuOf("custom/keys", "Green");
        window.chooseInMenuOf("custom/keys", "Red");
        window.type("custom/lock/pins", "6");
        QVERIFY(window.object(1).properties == (Properties{{"facing", 1, "Side"},
                                                           {"keys", "Red,Green", "Keys"},
                                                           {"lock", ClassValue{{{"pins", 6}}}, "Lock"}}));
        window.pressButton("custom/lock/pins.undo");
        QCOMPARE(window.field<QLineEdit>("custom/lock/pins").text(), "3");
        for (const char* id : {"custom/lock.undo", "custom/keys.undo", "custom/facing.undo"}) {
            window.pressButton(id);
        }
        QVERIFY(!window.document().isModified());
    }

    void typingGoesIntoANewProperty()
    {
        EntityFixture window;
        window.click(window.lever);
        window.pressButton("custom.add");
        answer("says", "string");
        QTRY_COMPARE(QApplication::focusWidget(), &window.field("custom/says"));
        QTest::keyClicks(QApplication::focusWidget(), "xyz\r");
        QCOMPARE(window.own(window.object(2), "says"), "xyz");
        QCOMPARE(window.object(2).rotation, 0.0);
        QVERIFY(window.field("custom/says").width() >
                18 * window.field("custom/says").fontMetrics().averageCharWidth());
    }

    void aRenameOutlivesDiscardingAnotherTab_data()
    {
        QTest::addColumn<bool>("savesFirst");
        QTest::newRow("discarded first") << false;
        QTest::newRow("saved first") << true;
    }
    void aRenameOutlivesDiscardingAnotherTab()
    {
        QFETCH(bool, savesFirst);
        EntityFixture window;
        Document& hall = window.document();
        showType(window, "Door");
        window.chooseInMenuOf("custom/keys.commands", "Rename…");
        answer("wants");
        Document& cave = *openFile(window.editor(), window.file("levels/cave.tmj"));
        cave.edit("", [](Map& map) { map.className = "Unwanted"; });
        QVERIFY(!savesFirst || save(window.editor(), hall));
        window.onNextDialog(
            [](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(QMessageBox::Discard)->click(); });
        QVERIFY(closeDocument(window.editor(), cave) && save(window.editor(), hall));
        QCOMPARE(window.own(window.savedObject("levels/cave.tmj", 1), "wants"), "Red,Green");
        QCOMPARE(readMap(window.file("levels/cave.tmj")).map.className, "");
    }

    void aPathIsShownFromWhereTheMapWasSaved()
    {
        EntityFixture window;
        window.chooseInNextFileDialog(window.file("levels/copy.tmx"));
        window.trigger("file.saveAs");
        window.click(EntityFixture::door);
        window.type("custom/level", "attic.tmx");
        window.trigger("file.save");
        QCOMPARE(window.own(window.savedObject("levels/copy.tmx", 1), "level"), "attic.tmx");
    }

    void aRecoveredRenameStillReachesClosedLevels()
    {
        EntityFixture window;
        showType(window, "Door");
        window.type("name", "Portal");
        writeRecovery(newRecoveryFolder(), window.map(), window.document().fileState(), {},
                      window.editor().project().onDisk(), "hall.tmx");
        window.restart();
        window.clickInNextDialog("Recover");
        offerRecovery(window.editor());
        window.trigger("file.save");
        QCOMPARE(window.savedObject("levels/cave.tmj", 1).className, "Portal");
        QCOMPARE(readTileset(window.file("things.tsx")).tiles.at(1).className, "Portal");
    }

    void renamesFollowThroughTheProjectAndUndoInOneStep()
    {
        EntityFixture window;
        const QList<QByteArray> original = allBytes(window);
        showType(window, "Door");
        window.type("name", "Portal");
        QCOMPARE(window.document().undoStack().count(), 1);
        window.chooseInMenuOf("custom/keys.commands", "Rename…");
        answer("needs");
        showType(window, "Keys");
        window.type("values/0", "Ruby");
        window.type("name", "Gems");
        showType(window, "Lock");
        window.chooseInMenuOf("custom/pins.commands", "Rename…");
        answer("bolts");
        showType(window, "Side");
        window.chooseInMenuOf("values/0.commands", "Remove Value");
        QCOMPARE(allBytes(window), original);
        window.trigger("file.save");

        QVERIFY(window.savedObject("levels/cave.tmj", 1).properties ==
                (Properties{{"facing", 1, "Side"},
                            {"needs", "Ruby,Green", "Gems"},
                            {"lock", ClassValue{{{"bolts", 5}}}, "Lock"}}));
        QCOMPARE(window.savedObject("levels/cave.tmj", 1).className, "Portal");
        QCOMPARE(window.own(window.savedObject("levels/cave.tmj", 2), "needs"), "Green");
        QCOMPARE(window.own(window.savedObject("levels/cave.tmj", 3), "keys"), "2");
        QCOMPARE(window.own(readTemplate(window.file("templates/gate.tx")).object, "needs"), "Ruby");
        QCOMPARE(readTileset(window.file("things.tsx")).tiles.at(1).className, "Portal");
        QVERIFY(bytesOfFile(window.file("tileweld.json")).contains("class:Portal"));
        for (const char* kept : {"fromAPlugin", "unknown", "wangset"}) {
            QVERIFY(bytesOfFile(window.file("game.tiled-project")).contains(kept));
        }

        window.document().undoStack().setIndex(0);
        window.trigger("file.save");
        QCOMPARE(allBytes(window), original);
    }

    void aRenameIsSavedInOtherTabsUnlessTheyHaveChangesOfTheirOwn()
    {
        EntityFixture window;
        Document& hall = window.document();
        Document& cave = *openFile(window.editor(), window.file("levels/cave.tmj"));
        showType(window, "Door");
        window.type("name", "Portal");
        window.trigger("file.save");
        QVERIFY(!hall.isModified() && !cave.isModified());
        QCOMPARE(window.savedObject("hall.tmx", 1).className, "Portal");

        hall.edit("Change", [](Map& map) { map.className = "unsaved"; });
        window.type("name", "Arch");
        window.trigger("file.save");
        QVERIFY(hall.isModified() && readMap(window.file("hall.tmx")).map.className.empty());
    }

    void refusesWhatTiledCouldNotRead()
    {
        EntityFixture window;
        const QDialog& dialog = showType(window, "Lock");
        window.type("name", "Door");
        QVERIFY(noteOf(dialog).contains("already"));
        window.pressButton("custom.add");
        answer("inner", "Lock");
        QVERIFY(QApplication::activeModalWidget() != nullptr);
        QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Escape);
        showType(window, "Keys");
        window.type("values/0", "Green");
        QVERIFY(noteOf(dialog).contains("already"));
        window.type("values/0", "a,b");
        QVERIFY(noteOf(dialog).contains("comma"));
        QVERIFY(!window.document().isModified());
    }

    void anUnreadableLevelIsNamed()
    {
        EntityFixture window;
        writeFileAtomically(window.file("broken.tmx"), "<map");
        const QDialog& dialog = showType(window, "Door");
        window.type("name", "Portal");
        QVERIFY(noteOf(dialog).contains("broken.tmx"));
        QCOMPARE(window.object(1).className, "Portal");
    }

    void tiledsOwnProjectsAreWrittenAsTheyWere()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        const std::filesystem::path file = sharedMapFile("worlds/tiled/examples/examples.tiled-project");
        QCOMPARE(QByteArray::fromStdString(serializeProjectFile(readProjectFile(file, diskFiles()))),
                 bytesOfFile(file));
    }

    void anObjectHasItsClassesColourAndALabel()
    {
        EntityFixture window;
        const auto label = [&] {
            return window.colorAt(
                {48 - 12 / window.editor().canvas().zoom(), 96 - 6 / window.editor().canvas().zoom()});
        };
        QCOMPARE(window.colorAt({48, 96}), QColor(0xe0, 0x20, 0x20));
        QCOMPARE(label(), QColor(0xe0, 0x20, 0x20));
        showType(window, "Door");
        window.type("color", "#20e020");
        QCOMPARE(window.colorAt({48, 96}), QColor(0x20, 0xe0, 0x20));
        window.trigger("view.object-names");
        QVERIFY(label() != QColor(0x20, 0xe0, 0x20));
    }

    void aReferenceIsPickedDrawnAndCopied()
    {
        EntityFixture window;
        window.click(window.door);
        window.pressButton("custom/opener.link");
        window.key(Qt::Key_Escape);
        window.pressButton("custom/opener.link");
        window.click(window.lever);
        QCOMPARE(window.document().selection().objectIds, std::vector{1});
        QCOMPARE(window.field<QLineEdit>("custom/opener").text(), "2 (lever)");
        const QColor arrow = window.colorAt({150, 112});
        QVERIFY(arrow.red() > 2 * arrow.green());

        window.click(window.lever);
        window.trigger("edit.cut");
        window.trigger("edit.paste-in-place");
        QCOMPARE(window.object(2).name, "lever");
        window.click(window.door, Qt::LeftButton, Qt::ShiftModifier);
        window.trigger("edit.copy");
        window.trigger("edit.paste");
        QCOMPARE(window.own(window.object(3), "opener"), "4");

        window.document().select([](Selection& selection) { selection.objectIds = {1}; });
        window.trigger("edit.copy");
        openFile(window.editor(), window.file("levels/cave.tmj"));
        window.trigger("edit.paste");
        QCOMPARE(window.own(window.object(4), "opener"), "0");
    }

    void aDoorOpensItsLevel()
    {
        EntityFixture window;
        Document& hall = window.document();
        window.doubleClick(window.door);
        QTRY_COMPARE(window.map().path, window.file("levels/cave.tmj"));
        window.click({24, 24});
        QCOMPARE(window.field<QLineEdit>("custom/level").text(), "cave.tmj");
        window.type("custom/level", "../hall.tmx");
        window.pressButton("custom/level.forward");
        QCOMPARE(&window.document(), &hall);
    }
};

TILEWELD_TEST(ClassesTest)
#include "ClassesTest.moc"
