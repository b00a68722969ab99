#include "editor/features/files/Opening.h"
#include "tests/editor/Controls.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/RulePictures.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/formats/tiled/AutomapTiles.h"

#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QTest>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

/// The level's rule map, which lies outside its folder, puts the lower half (3) on "art" wherever the first
/// layer, "sketch", has the shapeless tile (4).
class AutomappingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;
    Map m_blank;

    std::filesystem::path file(std::string_view name) const { return m_fixture->scratchFile(name); }
    void write(std::string_view name, const Map& map) const
    {
        create_directories(file(name).parent_path());
        writeFileAtomically(file(name), serializeMap(map, file(name)).bytes);
    }
    void paintSheet(int columns) const
    {
        QImage sheet(16 * columns, 32, QImage::Format_ARGB32);
        sheet.fill(Qt::gray);
        QVERIFY(sheet.save(toQt(file("small.png"))));
    }
    void writeRules(const std::string& input, const std::string& output) const
    {
        Map rules = m_blank;
        addPicture(rules, "input_sketch", {input});
        addPicture(rules, "output_art", {output});
        write("elsewhere/walls.tmx", rules);
    }
    QString art() const { return toQt(pictureOfLayer(m_fixture->map(), "art", 6)); }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier) const
    {
        m_fixture->hoverCell({0, 0});
        m_fixture->key(key, modifiers);
    }
    QListWidget& list() const { return *m_fixture->find<QListWidget>("automapping.list"); }

private slots:
    void theSpecialTilesCannotBeChanged()
    {
        EditorFixture window;
        window.open(smallMap(window));
        window.trigger("automap.addTiles");
        window.document().edit("Shape", [](Map& map) {
            map.tilesets.at(1).tileset.edit().tiles[0].shapes = {{.size = {4, 4}}};
        });
        QCOMPARE(window.document().undoStack().count(), 1);
    }

    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        m_blank = smallMap(*m_fixture);
        Tileset& tileset = m_blank.tilesets[0].tileset.edit();
        tileset.path = file("small.tsx");
        setSheetSize(tileset, 32, 32);
        paintSheet(2);
        writeFileAtomically(tileset.path, serializeTileset(tileset, tileset.path).bytes);
        m_blank.layers.clear();
        Map level = m_blank;
        addPicture(level, "sketch", {"4.4"});
        write("game/level.tmx", level);
        writeRules("4", "3");
        writeFileAtomically(file("game/rules.txt"), "../elsewhere/walls.tmx\n");
        QVERIFY(openFile(m_fixture->editor(), file("game/level.tmx")) != nullptr);
    }
    void cleanup() { m_fixture.reset(); }

    void theCommandIsOneStepAndKeepsToTheSelection()
    {
        press(Qt::Key_M);
        QCOMPARE(art(), "3.3...");
        QVERIFY(m_fixture->hits({40, 12}));
        press(Qt::Key_Z);
        QCOMPARE(art(), "no layer");
        QVERIFY(!m_fixture->document().isModified());

        press(Qt::Key_R, {});
        m_fixture->dragCells({1, 0}, {3, 1});
        press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(art(), "..3...");
        QCOMPARE(findSetting(m_fixture->map().properties, "automap_seed")->text(), "1");
    }

    void whileDrawingTheRulesJoinTheStroke()
    {
        m_fixture->paint(4, {1, 0}, {1, 0});
        QCOMPARE(art(), "no layer");
        m_fixture->trigger("automap.whileDrawing");
        m_fixture->press(m_fixture->pixelOf({3, 0}));
        QCOMPARE(art(), "...3..");
        m_fixture->hoverCell({5, 0});
        m_fixture->release(m_fixture->pixelOf({5, 0}));
        QCOMPARE(art(), "...333");
        QVERIFY(m_fixture->hits({88, 12}));
        QCOMPARE(m_fixture->document().undoStack().count(), 2);
        press(Qt::Key_Z);
        QCOMPARE(art(), "no layer");
        QCOMPARE(m_fixture->gidAt({3, 0}), 0U);

        press(Qt::Key_F, {});
        m_fixture->clickCell({5, 5});
        QCOMPARE(art(), "...333");
        QCOMPARE(m_fixture->document().undoStack().count(), 2);
    }

    void rulesCountAsTheyAreOnDiskOrInTheirTab()
    {
        Document& level = m_fixture->document();
        m_fixture->trigger("automap.whileDrawing");
        m_fixture->paint(4, {1, 0}, {1, 0});
        writeRules("4", "22");
        m_fixture->paint(4, {3, 0}, {3, 0});
        QCOMPARE(art(), ".3.22.");

        Document& rules = *openFile(m_fixture->editor(), file("elsewhere/walls.tmx"));
        rules.select([&](Selection& selection) { selection.layerId = rules.map().layers[1].id; });
        m_fixture->paint(1, {0, 0}, {0, 0});
        m_fixture->editor().setDocument(&level);
        m_fixture->paint(4, {5, 0}, {5, 0});
        QCOMPARE(art(), ".3.221");

        m_fixture->editor().removeDocument(rules);
        press(Qt::Key_M);
        QCOMPARE(art(), "222222");
    }

    void aRuleMapShowsItsRulesAndMistakes()
    {
        Document& rules = *openFile(m_fixture->editor(), file("elsewhere/walls.tmx"));
        const QLabel& summary = *m_fixture->find<QLabel>("automapping.summary");
        QTRY_COMPARE(summary.text(), "1 rule, and no mistakes.");
        QVERIFY(summary.isVisible());
        const QColor plain = m_fixture->colorAt({86, 82});

        rules.select([&](Selection& selection) { selection.layerId = rules.map().layers[0].id; });
        m_fixture->paint(4, {5, 5}, {5, 5});
        QTRY_COMPARE(list().count(), 1);
        QCOMPARE(list().item(0)->text(), "Cell (5, 5): this input touches no output, so it is no rule");
        m_fixture->hoverCell({9, 9});
        QVERIFY(m_fixture->colorAt({86, 82}) != plain);

        m_fixture->trigger("automap.addTiles");
        m_fixture->trigger("automap.addTiles");
        press(Qt::Key_S);
        const Map saved = readMap(file("elsewhere/walls.tmx")).map;
        QCOMPARE(saved.tilesets.size(), 2U);
        QVERIFY(*saved.tilesets[1].tileset == automapTiles());
    }

    void brokenRulesAreExplainedAndChangeNothing()
    {
        replaceInFile(file("elsewhere/walls.tmx"), "small.tsx", "gone.tsx");
        press(Qt::Key_M);
        QVERIFY(list().isVisible());
        QCOMPARE(list().item(0)->text(), "walls.tmx: does not run");
        QVERIFY(list().item(1)->text().contains("gone.tsx\" is missing"));

        writeFileAtomically(file("game/rules.txt"), "rules.txt");
        press(Qt::Key_M);
        const auto* box = m_fixture->find<QMessageBox>("error");
        QVERIFY(box != nullptr && box->text().contains("includes itself"));
        QVERIFY(!m_fixture->document().isModified());
    }

    void aRemapCarriesTheRuleMapsThatAListNames()
    {
        paintSheet(3);
        const QWidget& notice = *m_fixture->find<QWidget>("sheetSizeNotice");
        QTRY_VERIFY(notice.isVisible());
        m_fixture->clickInNextDialog("Remap");
        clickButton(notice, "Remap Tiles");
        QCOMPARE(m_fixture->gidAt({0, 0}), 5U);
        press(Qt::Key_M);
        QCOMPARE(art(), "4.4...");
        press(Qt::Key_S);
        QCOMPARE(savedGidAt(file("elsewhere/walls.tmx"), {0, 0}), 5U);
    }
};

TILEWELD_TEST(AutomappingTest)
#include "AutomappingTest.moc"
