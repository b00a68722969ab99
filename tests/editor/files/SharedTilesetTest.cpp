#include "editor/features/files/Opening.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestRegistry.h"

#include "tileweld/model/Remaps.h"
#include <QListWidget>
#include <QMessageBox>
#include <QTest>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

/// Tabs A and B share small.tsx, whose first tile is a full block.
class SharedTilesetTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;
    Document* m_a = nullptr;
    Document* m_b = nullptr;

    std::filesystem::path file(std::string_view name) const { return m_fixture->scratchFile(name); }
    void switchTo(Document* document) const { m_fixture->editor().setDocument(document); }
    void press(Qt::Key key) const
    {
        m_fixture->hoverCell({0, 0});
        m_fixture->key(key, Qt::ControlModifier);
    }
    void nameTile(Document* document, int id, const std::string& name) const
    {
        switchTo(document);
        document->edit("Set Class",
                       [&](Map& map) { map.tilesets[0].tileset.edit().tiles[id].className = name; });
    }
    std::string savedClassOf(int id) const { return readTileset(file("small.tsx")).tiles[id].className; }

    /// A map with the third tile, the lower half, at (1, 1), and an instance of a template of that tile.
    void writeLevel(std::string_view name) const
    {
        const std::string up = name.find('/') != std::string_view::npos ? "../" : "";
        create_directories(file(name).parent_path());
        writeFileAtomically(
            file(name), "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>"
                        "<tileset firstgid='1' source='" +
                            up +
                            "small.tsx'/>"
                            "<layer id='1' width='2' height='2'><data encoding='csv'>0,0,0,3</data></layer>"
                            "<objectgroup id='2'><object id='1' template='" +
                            up + "half.tx' x='0' y='16'/></objectgroup></map>");
    }

    /// From two columns to three, so that the lower half's gid goes from 3 to 4.
    void widenSheet(int columns = 3) const
    {
        QImage wider(16 * columns, 32, QImage::Format_ARGB32);
        wider.fill(Qt::gray);
        QVERIFY(wider.save(toQt(file("small.png"))));
        switchTo(m_a);
        QTRY_VERIFY(m_fixture->find<QWidget>("sheetSizeNotice")->isVisible());
    }
    QStringList remap() const
    {
        QStringList listed;
        m_fixture->onNextDialog([&](QWidget& dialog) {
            const auto* list = dialog.findChild<QListWidget*>();
            for (int row = 0; row < list->count(); ++row) {
                listed << list->item(row)->text();
            }
            clickButton(dialog, "Remap");
        });
        clickButton(*m_fixture->find<QWidget>("sheetSizeNotice"), "Remap Tiles");
        return listed;
    }
    std::map<std::filesystem::path, std::string> levelFiles() const
    {
        std::map<std::filesystem::path, std::string> contents;
        for (const std::filesystem::path& each : diskFiles().list(file("a.tmx").parent_path())) {
            if (is_regular_file(each)) {
                contents[each] = diskFiles().read(each);
            }
        }
        return contents;
    }

private slots:
    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        writeScratchProject(*m_fixture, "a.tmx");
        QImage sheet(32, 32, QImage::Format_ARGB32);
        sheet.fill(Qt::gray);
        QVERIFY(sheet.save(toQt(file("small.png"))));
        Tileset tileset = readTileset(file("small.tsx"));
        tileset.formerColumns = 0;
        writeFileAtomically(tileset.path, serializeTileset(tileset, tileset.path).bytes);
        writeFileAtomically(file("half.tx"), "<template><tileset firstgid='1' source='small.tsx'/><object "
                                             "gid='3' width='16' height='16'/></template>");
        writeLevel("b.tmx");
        m_b = openFile(m_fixture->editor(), file("b.tmx"));
        m_a = openFile(m_fixture->editor(), file("a.tmx"));
    }
    void cleanup() { m_fixture.reset(); }

    void undoTakesBackOnlyItsOwnTile()
    {
        nameTile(m_a, 0, "from A");
        press(Qt::Key_S);
        nameTile(m_b, 1, "from B");
        press(Qt::Key_S);
        replaceInFile(file("small.tsx"), "<tile id=\"2\"",
                      "<tile id=\"2\" type=\"outside\" unknown=\"kept\"");
        QTRY_COMPARE(m_a->map().tilesets[0].tileset->findTile(2)->className, "outside");

        switchTo(m_a);
        press(Qt::Key_Z);
        press(Qt::Key_S);
        QCOMPARE(savedClassOf(0), "");
        QCOMPARE(savedClassOf(1), "from B");
        QCOMPARE(savedClassOf(2), "outside");
        QVERIFY(bytesOfFile(file("small.tsx")).contains("unknown=\"kept\""));
    }

    void undoAsksWhereALaterStepChangedTheSamePart()
    {
        nameTile(m_a, 0, "from A");
        nameTile(m_b, 0, "from B");
        switchTo(m_a);
        QString question;
        m_fixture->onNextDialog([&](QWidget& box) {
            question = dynamic_cast<QMessageBox&>(box).text();
            clickButton(box, "Cancel");
        });
        press(Qt::Key_Z);
        QVERIFY2(question.contains("tile 0 of tileset"), qPrintable(question));
        QCOMPARE(m_a->map().tilesets[0].tileset->findTile(0)->className, "from B");
        m_fixture->clickInNextDialog("Undo Anyway");
        press(Qt::Key_Z);
        QCOMPARE(m_b->map().tilesets[0].tileset->findTile(0)->className, "");
    }

    void anUnsavedChangeSurvivesAChangeOnDisk()
    {
        nameTile(m_a, 0, "unsaved");
        replaceInFile(file("small.tsx"), "<tile id=\"2\"", "<tile id=\"2\" type=\"outside\"");
        press(Qt::Key_S);
        QCOMPARE(savedClassOf(0), "unsaved");
        QCOMPARE(savedClassOf(2), "outside");
    }

    void aChangeShowsInBothMapsAndSaveAllKeepsBoth()
    {
        m_a->edit("Clear", [](Map& map) { map.tilesets[0].tileset.edit().tiles[2].shapes.clear(); });
        nameTile(m_b, 1, "from B");
        QVERIFY(!m_fixture->hits({24, 28}));
        m_fixture->trigger("file.saveAll");
        QVERIFY(readTileset(file("small.tsx")).tiles[2].shapes.empty());
        QCOMPARE(savedClassOf(1), "from B");
        QVERIFY(!m_a->isModified() && !m_b->isModified());
    }

    void closingATabKeepsWhatAnotherShares()
    {
        nameTile(m_a, 0, "from A");
        press(Qt::Key_W);
        QVERIFY(m_b->isModified());
        QString question;
        m_fixture->onNextDialog([&](QWidget& box) {
            question = dynamic_cast<QMessageBox&>(box).text();
            clickButton(box, "Save");
        });
        press(Qt::Key_W);
        QVERIFY2(question.startsWith("Save the changes to small.tsx?"), qPrintable(question));
        QCOMPARE(savedClassOf(0), "from A");
    }

    void aRemapCarriesEveryMapAndTemplateAsOneStep()
    {
        writeLevel("caves/closed.tmx");
        const auto before = levelFiles();
        switchTo(m_b);
        m_fixture->paint(1, {0, 1}, {0, 1});
        widenSheet();
        QCOMPARE(remap(), (QStringList{"a.tmx (open map)", "b.tmx (open map)", "caves/closed.tmx (map)",
                                       "half.tx (template)"}));
        QCOMPARE(m_a->undoStack().count(), 1);
        press(Qt::Key_S);
        QCOMPARE(savedGidAt(file("b.tmx"), {1, 1}), 4U);
        QCOMPARE(savedGidAt(file("b.tmx"), {0, 1}), 0U); // B's own stroke is still B's to save.
        QCOMPARE(savedGidAt(file("caves/closed.tmx"), {1, 1}), 4U);
        QCOMPARE(readTemplate(file("half.tx")).object.gid, 4U);
        QVERIFY(!bytesOfFile(file("b.tmx")).contains(" gid="));
        switchTo(m_b);
        QVERIFY(m_b->isModified());
        QVERIFY(m_fixture->hits({24, 28}) && !m_fixture->hits({24, 20}) && m_fixture->hits({8, 12}) &&
                !m_fixture->hits({8, 4}));

        switchTo(m_a);
        press(Qt::Key_Z);
        press(Qt::Key_S);
        QCOMPARE(savedGidAt(file("caves/closed.tmx"), {1, 1}), 3U);
        for (const char* name : {"a.tmx", "b.tmx", "half.tx", "small.tsx"}) {
            QCOMPARE(diskFiles().read(file(name)), before.at(file(name)));
        }
    }

    void aMapThatWasOutOfReachOffersTheRepair()
    {
        widenSheet();
        remap();
        press(Qt::Key_S);
        writeLevel("late.tmx");
        openFile(m_fixture->editor(), file("late.tmx"));
        QWidget& notice = *m_fixture->find<QWidget>("notice.remapped");
        QVERIFY(notice.isVisible());
        clickButton(notice, "Remap Tiles");
        QVERIFY(!notice.isVisible());
        QVERIFY(m_fixture->hits({24, 28}) && m_fixture->hits({8, 12}));
        press(Qt::Key_S);
        QCOMPARE(savedGidAt(file("late.tmx"), {1, 1}), 4U);
        switchTo(m_b);
        QVERIFY(!notice.isVisible());
    }

    void aSheetWidenedWhileClosedOffersTheRemap()
    {
        widenSheet();
        m_fixture->restart();
        m_a = openFile(m_fixture->editor(), file("a.tmx"));
        QTRY_VERIFY(m_fixture->find<QWidget>("sheetSizeNotice")->isVisible());
        remap();
        press(Qt::Key_S);
        QCOMPARE(savedGidAt(file("b.tmx"), {1, 1}), 4U);
        QCOMPARE(readTileset(file("small.tsx")).formerColumns, 0);
    }

    void savingUnderAnotherMapsNameDuringARemapWritesThisMap()
    {
        writeLevel("closed.tmx");
        widenSheet();
        remap();
        m_fixture->chooseInNextFileDialog(file("closed.tmx"));
        m_fixture->clickInNextDialog("Yes");
        m_fixture->trigger("file.saveAs");
        QCOMPARE(savedGidAt(file("closed.tmx"), {1, 1}), 1U);
        QVERIFY(tilesetsLeftBehind(readMap(file("a.tmx")).map).empty());
    }

    void takingBackANarrowingRemapRestoresMapsLoadedSince()
    {
        switchTo(m_b);
        m_fixture->paint(2, {0, 1}, {0, 1});
        press(Qt::Key_S);
        press(Qt::Key_W);
        widenSheet(1);
        remap();
        replaceInFile(file("b.tmx"), "<layer ", "<layer name='touched' ");
        m_b = openFile(m_fixture->editor(), file("b.tmx"));
        QCOMPARE(m_fixture->gidAt({0, 1}), 0U);
        switchTo(m_a);
        press(Qt::Key_Z);
        switchTo(m_b);
        QCOMPARE(m_fixture->gidAt({0, 1}), 2U);
        QVERIFY(!m_b->isModified());
    }

    void anOlderTilesetOnDiskRemovesNoTiles()
    {
        const std::string older = diskFiles().read(file("small.tsx"));
        widenSheet();
        remap();
        m_fixture->paint(3, {4, 4}, {4, 4});
        press(Qt::Key_S);
        writeFileAtomically(file("small.tsx"), older);
        QVERIFY(!m_fixture->editor().project().takeFromDisk(file("small.tsx")));
        QCOMPARE(m_fixture->gidAt({4, 4}), 3U);
    }

    void aFailedSaveLeavesTheOldFilesWhole()
    {
        widenSheet();
        remap();
        permissions(file("a.tmx"), std::filesystem::perms::owner_read);
        const auto before = levelFiles();
        press(Qt::Key_S);
        const auto* error = m_fixture->find<QMessageBox>("error");
        QVERIFY(error != nullptr && error->text().contains("a.tmx: cannot be written: it is read-only"));
        QVERIFY(levelFiles() == before);
        QVERIFY(m_a->isModified());
    }

    void aFullDiskIsNamed()
    {
        if (!diskFiles().exists("/dev/full")) {
            QSKIP("This needs /dev/full");
        }
        std::filesystem::remove(file("a.tmx"));
        std::filesystem::create_symlink("/dev/full", file("a.tmx"));
        m_fixture->clickInNextDialog("Overwrite");
        press(Qt::Key_S);
        const auto* error = m_fixture->find<QMessageBox>("error");
        QVERIFY(error != nullptr && error->text().contains("cannot be written: the disk is full"));
    }
};

TILEWELD_TEST(SharedTilesetTest)
#include "SharedTilesetTest.moc"
