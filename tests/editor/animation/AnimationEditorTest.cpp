#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestRegistry.h"

#include <QListWidget>
#include <QSpinBox>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class AnimationEditorTest : public QObject {
    Q_OBJECT

    static QString framesOf(const EditorFixture& fixture, int id)
    {
        QStringList frames;
        if (const Tile* tile = currentTileset(fixture).findTile(id)) {
            for (const AnimationFrame& frame : tile->animation) {
                frames.append(QString("%1:%2").arg(frame.tileId).arg(frame.durationMs));
            }
        }
        return frames.join(' ');
    }

private slots:
    void framesAreAddedTimedMovedAndRemoved()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        const Map before = fixture.map();
        pickTile(fixture, 3);
        fixture.trigger("animation.edit");
        auto& picker = control<TileSheetView>(fixture.window(), "Tiles to add as frames");
        QCoreApplication::processEvents();
        for (const int id : {3, 0}) {
            QTest::mouseClick(picker.viewport(), Qt::LeftButton, {}, picker.tileRect(id).center().toPoint());
        }
        fixture.key(Qt::Key_Right);
        fixture.key(Qt::Key_Return);
        QCOMPARE(framesOf(fixture, 3), "3:100 0:100 1:100");

        auto& list = control<QListWidget>(fixture.window(), "Frames");
        auto& duration = control<QSpinBox>(fixture.window(), "Frame duration");
        QTest::keyClick(&duration, Qt::Key_Up);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(2)).center());
        QTest::keyClick(&duration, Qt::Key_Up);
        clickButton(fixture.window(), "Move Frames Earlier");
        QCOMPARE(framesOf(fixture, 3), "3:110 1:120 0:110");
        list.setFocus();
        fixture.key(Qt::Key_Delete);
        QCOMPARE(framesOf(fixture, 3), "3:110 0:110");

        fixture.document().undoStack().setIndex(0);
        QVERIFY(fixture.map() == before);
        QCOMPARE(list.count(), 0);
    }

    void selectedTilesBecomeFramesAndPlayOnTheMap()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(4, {1, 1}, {1, 1});
        pickTile(fixture, 3);
        pickTile(fixture, 0, Qt::ControlModifier);
        fixture.trigger("animation.fromSelection");
        QCOMPARE(framesOf(fixture, 3), "3:100 0:100");
        fixture.hoverCell({10, 10});
        QTRY_COMPARE(fixture.colorAt(fixture.pixelOf({1, 1})), QColor(128, 128, 128));
    }
};

TILEWELD_TEST(AnimationEditorTest)
#include "AnimationEditorTest.moc"
