#include "editor/canvas/Canvas.h"
#include "editor/features/files/Samples.h"
#include "editor/features/welcome/SampleCard.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QTreeWidget>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class WelcomeTest : public QObject {
    Q_OBJECT

private slots:
    void itTakesTheWholeWindowWhileNoMapIsOpen()
    {
        EditorFixture fixture;
        const auto* page = fixture.find<QWidget>("welcome");
        const auto* layers = fixture.find<QDockWidget>("dock.layers");
        QVERIFY(page->isVisible() && !fixture.editor().canvas().isVisible() && !layers->isVisible());

        fixture.clickInNextDialog("OK");
        fixture.key(Qt::Key_Return);
        QVERIFY(!page->isVisible() && layers->isVisible());
        QCOMPARE(fixture.window().focusWidget(), &fixture.editor().canvas());

        fixture.key(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(page->isVisible() && !layers->isVisible());
    }

    void eachSampleOpensAsACopyWithCollision()
    {
        EditorFixture fixture;
        std::vector<Sample> maps = bundledSamples();
        std::erase_if(
            maps, [](const Sample& sample) { return !QFile::exists(":/samples/" + sample.name + ".tmx"); });
        QCOMPARE(std::ssize(maps), QDir(":/samples").entryList({"*.tmx"}).size());
        for (const Sample& sample : maps) {
            QTRY_VERIFY(control<SampleCard>(fixture.window(), sample.title).hasPicture());
            clickButton(fixture.window(), sample.title);
            QCOMPARE(fixture.document().displayName(), sample.name);
            QVERIFY(fixture.document().filePath().empty());
            for (const MapTileset& entry : fixture.map().tilesets) {
                QVERIFY(entry.tileset->path.empty() && !entry.tileset->missing);
            }
            fixture.settle();
            QVERIFY(fixture.document().collision().current().shapeCount > 100);
            fixture.trigger("file.close");
        }
    }

    void theSampleGameIsLinkedByDoorsAndKeepsTheUsersChanges()
    {
        EditorFixture fixture;
        QTRY_VERIFY(control<SampleCard>(fixture.window(), "Hollow Hill").hasPicture());
        clickButton(fixture.window(), "Hollow Hill");
        QCOMPARE(fixture.map().worldFile()->levels.size(), 6U);
        fixture.document().select([](Selection& selection) { selection.layerId = 3; });
        fixture.trigger("tool.select-object");
        fixture.click({528, 300});
        fixture.trigger("object.follow");
        QCOMPARE(fixture.document().displayName(), "cellar.tmx");

        fixture.document().edit("", [](Map& map) { map.className = "Mine"; });
        fixture.trigger("file.save");
        const std::filesystem::path file = fixture.document().filePath();
        fixture.restart();
        openSample(fixture.editor(), "hollow-hill");
        QCOMPARE(readMap(file).map.className, "Mine");
    }

    void oneClickOpensARecentMap()
    {
        EditorFixture fixture;
        const std::filesystem::path file = fixture.open("tests/maps/cases/block.tmx").filePath();
        fixture.restart();
        const auto& recent = control<QTreeWidget>(fixture.window(), "Recent maps");
        QTest::mouseClick(recent.viewport(), Qt::LeftButton, {}, {10, 10});
        QCOMPARE(fixture.editor().documents().size(), 1U);
        QCOMPARE(fixture.document().filePath(), file);
    }

    void theSecondClickOfADoubleClickPaintsNothing()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        fixture.editor().removeDocument(fixture.document());
        auto& card = control<SampleCard>(fixture.window(), bundledSamples().front().title);
        QTest::mouseClick(&card, Qt::LeftButton);

        QWidget* viewport = fixture.editor().canvas().viewport();
        const QPoint middle = viewport->rect().center();
        for (const QEvent::Type type : {QEvent::MouseButtonDblClick, QEvent::MouseButtonRelease}) {
            QMouseEvent event(type, middle, viewport->mapToGlobal(middle), Qt::LeftButton,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
            QApplication::sendEvent(viewport, &event);
        }
        QCOMPARE(fixture.document().undoStack().count(), 0);
        QTest::mouseClick(viewport, Qt::LeftButton, {}, middle);
        QCOMPARE(fixture.document().undoStack().count(), 1);
    }
};

TILEWELD_TEST(WelcomeTest)
#include "WelcomeTest.moc"
