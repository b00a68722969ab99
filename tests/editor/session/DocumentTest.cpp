#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"

#include <QTest>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class DocumentTest : public QObject {
    Q_OBJECT

    static Document::Change put(Cell cell, Gid gid)
    {
        return [=](Map& map) { map.layers[0].as<TileLayer>()->cells.set(cell, gid); };
    }

private slots:
    void anEditThatChangesNothingIsNoStep()
    {
        EditorFixture fixture;
        Document& document = fixture.open(smallMap(fixture));
        document.edit("Erase", put({1, 1}, 0));
        document.beginGesture();
        document.edit("Paint", put({1, 1}, 1));
        document.edit("Erase", put({1, 1}, 0));
        document.endGesture();
        QCOMPARE(document.undoStack().count(), 0);
        QVERIFY(!document.isModified());
    }

    void anEditThatThrowsLeavesTheMap()
    {
        EditorFixture fixture;
        Document& document = fixture.open(smallMap(fixture));
        const auto failing = [](Map& map) {
            map.layers.clear();
            throw std::runtime_error("halfway");
        };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, document.edit("Fail", failing));
        QVERIFY(document.map() == smallMap(fixture));
    }

    void aRevisedGestureKeepsOnlyItsLastForm()
    {
        EditorFixture fixture;
        Document& document = fixture.open(smallMap(fixture));
        document.beginGesture();
        document.reviseGesture("Move", put({1, 1}, 1));
        document.reviseGesture("Move", put({2, 1}, 1));
        document.endGesture();
        QCOMPARE(fixture.gidAt({1, 1}), 0U);
        QCOMPARE(fixture.gidAt({2, 1}), 1U);
        QCOMPARE(document.undoStack().count(), 1);
    }

    void editsWithOneKeyMergeButNotAcrossASave()
    {
        EditorFixture fixture;
        Document& document = fixture.open(smallMap(fixture));
        document.edit("Spin", put({1, 1}, 1), "key");
        document.edit("Spin", put({1, 1}, 2), "key");
        QCOMPARE(document.undoStack().count(), 1);
        document.undoStack().setClean();
        document.edit("Spin", put({1, 1}, 3), "key");
        QVERIFY(document.isModified());
        document.undoStack().undo();
        QCOMPARE(fixture.gidAt({1, 1}), 2U);
    }

    void theSelectionNeverNamesWhatIsGone()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.layers.push_back(
            {.id = 2, .content = ObjectLayer{.objects = std::vector{Shared(MapObject{.id = 7})}}});
        Document& document = fixture.open(map);
        document.select([](Selection& selection) {
            selection = {.layerId = 2,
                         .objectIds = {7, 8},
                         .tilesetIndex = 0,
                         .tileIds = {3, 4},
                         .subject = Subject::Objects};
        });
        QCOMPARE(document.selection().objectIds, std::vector{7});
        QCOMPARE(document.selection().tileIds, std::vector{3});

        document.edit("Remove", [](Map& edited) { edited.layers.pop_back(); });
        QCOMPARE(document.selection().layerId, 1);
        QVERIFY(document.selection().objectIds.empty());
        QCOMPARE(document.selection().subject, Subject::Layer);

        document.undoStack().undo();
        QCOMPARE(document.selection().layerId, 2);
        QCOMPARE(document.selection().objectIds, std::vector{7});
    }

    void aStepSharesTheCellsThatItLeftAlone()
    {
        EditorFixture fixture;
        Document& document = fixture.open(smallMap(fixture, 200, 200));
        document.edit("Far", put({150, 150}, 1));
        const auto farChunk = [&] {
            return document.map().layers[0].as<TileLayer>()->cells.chunk(chunkOf({150, 150}));
        };
        const TileGrid::Gids* before = farChunk();
        document.edit("Near", put({1, 1}, 1));
        QCOMPARE(farChunk(), before);
        document.undoStack().undo();
        QCOMPARE(farChunk(), before);
    }
};

TILEWELD_TEST(DocumentTest)
#include "DocumentTest.moc"
