#include "editor/canvas/ToolSet.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"
#include "tests/editor/random/RandomUser.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QFile>
#include <QTest>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class RandomEditingTest : public QObject {
    Q_OBJECT

    static Outlines liveOutlines(EditorFixture& window)
    {
        window.settle();
        return traceOutlines(window.document().collision().current());
    }

private slots:
    void undoingEverythingRestoresFileAndCollision_data()
    {
        QTest::addColumn<QString>("map");
        QTest::addColumn<bool>("isInfinite");
        QTest::newRow("sample") << "resources/samples/platformer.tmx" << false;
        QTest::newRow("infinite") << "tests/maps/cases/block.tmx" << true;
        for (const char* name : {"tile-objects", "groups", "isometric", "hexagonal"}) {
            QTest::newRow(name) << QString("tests/maps/cases/%1.tmx").arg(name) << false;
        }
    }

    void undoingEverythingRestoresFileAndCollision()
    {
        QFETCH(QString, map);
        QFETCH(bool, isInfinite);
        EditorFixture window;
        Document& document = window.open(map.toStdString());
        const Map original = document.map();
        const Outlines originalOutlines = liveOutlines(window);
        const auto bytesOnDisk = [&] {
            QFile file(toQt(document.filePath()));
            return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
        };
        const QByteArray originalBytes = bytesOnDisk();
        document.edit("Infinite", [&](Map& edited) { edited.grid.infinite = isInfinite; });

        const auto steps = static_cast<int>(scaledByEffort(200));
        RandomUser user(window, static_cast<unsigned>(map.size()), RandomUser::Reach::OneDocument);
        // Many actions change nothing and some undo, so the run goes on until there is a history to test.
        constexpr int leastEdits = 30;
        for (int step = 1; step <= steps || document.undoStack().index() < leastEdits; ++step) {
            QVERIFY2(step < 30 * std::max(steps, 100), "The run edits too little to show anything");
            user.act();
            if (step % 10 == 0) {
                QVERIFY2(liveOutlines(window) == traceOutlines(merge(document.map())),
                         qPrintable(QString("step %1").arg(step)));
            }
        }
        window.editor().tools().cancel();

        const Map edited = document.map();
        const int editCount = document.undoStack().index();
        window.trigger("file.save");
        QVERIFY(bytesOnDisk() != originalBytes);
        QVERIFY(traceOutlines(merge(readMap(document.filePath()).map)) == liveOutlines(window));

        document.undoStack().setIndex(0);
        // Agreeing to a tileweld.json or a Tiled project is no undo step, but all that went into it is.
        Map undone = document.map();
        std::erase_if(undone.projectFiles, [](const Shared<ProjectFile>& file) {
            return file->rules.empty() && file->groups.empty() && file->types.empty();
        });
        QVERIFY(undone == original);
        QVERIFY(liveOutlines(window) == originalOutlines);
        window.trigger("file.save");
        QCOMPARE(bytesOnDisk(), originalBytes);

        document.undoStack().setIndex(editCount);
        QVERIFY(document.map() == edited);
    }
};

TILEWELD_TEST(RandomEditingTest)
#include "RandomEditingTest.moc"
