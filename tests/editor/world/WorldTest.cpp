#include "editor/canvas/Canvas.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Recovery.h"
#include "editor/features/files/Saving.h"
#include "editor/features/maps/MapResizing.h"
#include "editor/features/play/PlaySession.h"
#include "editor/features/world/OpenWorld.h"
#include "editor/session/LiveCollision.h"
#include "render/OutlineIndex.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/project/WorldFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMessageBox>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// A world of the levels a, b and c in a row, each 320 × 240 px with a floor at y = 224.
class WorldTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    OpenWorld& world() const { return *m_fixture->editor().findChild<OpenWorld*>(); }
    std::filesystem::path file(std::string_view name) const { return m_fixture->scratchFile(name); }
    WorldLayout savedLayout() const { return readProjectFile(file("game.world"), diskFiles()).levels; }
    std::size_t livePolygons() const
    {
        settle();
        return totalsOf(m_fixture->document().collision().outlines()->outlines()).polygons;
    }

    void settle() const
    {
        for (int round = 0; round < 2; ++round) {
            QTRY_VERIFY(!world().isBusy());
            m_fixture->settle();
        }
    }
    void open(std::string_view name) const
    {
        openFile(m_fixture->editor(), file(name));
        settle();
    }

private slots:
    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        Map map = smallMap(*m_fixture);
        map.layers[0].as<TileLayer>()->cells.setRow({0, 14}, std::vector<Gid>(20, 1));
        ProjectFile content{.path = file("game.world")};
        for (const char* name : {"a.tmx", "b.tmx", "c.tmx"}) {
            writeFileAtomically(file(name), serializeMap(map, file(name)).bytes);
            content.levels.push_back({.file = file(name),
                                      .origin = {320.0 * static_cast<double>(content.levels.size()), 0},
                                      .size = {320, 240}});
        }
        writeFileAtomically(content.path, serializeWorld(content, content.path));
    }
    void cleanup() { m_fixture.reset(); }

    void aStrokeWeldsToTheNeighbourButExportsAlone()
    {
        open("a.tmx");
        QCOMPARE(livePolygons(), 1U);
        QVERIFY(m_fixture->hits({400, 230}));
        QVERIFY(m_fixture->colorAt({700, 232}) != m_fixture->colorAt({700, 100}));
        m_fixture->paint(4, {19, 14}, {19, 14});
        QCOMPARE(livePolygons(), 2U);

        m_fixture->document().edit("",
                                   [&](Map& map) { setExportTargets(map, {{{.file = file("a.json")}}}); });
        m_fixture->clickInNextDialog("Export");
        m_fixture->key(Qt::Key_E, Qt::ControlModifier);
        QTRY_VERIFY(exists(file("a.json")));
        QCOMPARE(QJsonDocument::fromJson(diskFiles().read(file("a.json")).c_str())["groups"][0]["polygons"]
                     .toArray()
                     .size(),
                 1);
    }

    void aClickMovesOverAndPaintsNothing()
    {
        open("a.tmx");
        m_fixture->paint(1, {19, 13}, {19, 13});
        m_fixture->click({330, 100});
        QTRY_COMPARE(m_fixture->document().displayName(), "b.tmx");
        settle();
        QVERIFY(!m_fixture->document().isModified());
        QVERIFY(m_fixture->hits({-8, 216})); // The unsaved tile of a.
    }

    void aLevelsSizeAndPlaceAreSavedOrDiscardedTogether()
    {
        open("a.tmx");
        Document& first = m_fixture->document();
        open("b.tmx");
        Document& second = m_fixture->document();
        resizeCurrentMap(m_fixture->editor(), "", {0, -4, 20, 15}, false);
        QVERIFY(save(m_fixture->editor(), first));
        QCOMPARE(savedLayout().at(1).origin.y, 0);
        QVERIFY(save(m_fixture->editor(), second));
        QCOMPARE(savedLayout().at(1).origin.y, -64);

        resizeCurrentMap(m_fixture->editor(), "", {0, -4, 20, 19}, false);
        m_fixture->onNextDialog(
            [](QWidget& box) { dynamic_cast<QMessageBox&>(box).button(QMessageBox::Discard)->click(); });
        QVERIFY(closeDocument(m_fixture->editor(), second));
        QVERIFY(!first.isModified());
    }

    void aProbeReachesALevelThatIsNoNeighbour()
    {
        open("a.tmx");
        m_fixture->trigger("probe.point");
        m_fixture->hover({800, 230});
        settle();
        QVERIFY(m_fixture->hits({800, 230}));
    }

    void aMovedLevelIsRecoveredAndStaysInItsWorld()
    {
        open("game.world");
        m_fixture->drag({800, 100}, {800, 420});
        writeRecovery(newRecoveryFolder(), m_fixture->map(), m_fixture->document().fileState(), {},
                      m_fixture->editor().project().onDisk(), "a.tmx");
        m_fixture->restart();
        m_fixture->clickInNextDialog("Recover");
        offerRecovery(m_fixture->editor());
        m_fixture->trigger("file.save");
        QCOMPARE(savedLayout().at(2).origin.y, 320);
    }

    void aDraggedLevelSnapsAndIsUndoneAndSaved()
    {
        open("game.world");
        m_fixture->drag({800, 100}, {163, 338});
        settle();
        QVERIFY(m_fixture->document().isModified());
        m_fixture->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!m_fixture->document().isModified());
        m_fixture->trigger("edit.redo");
        m_fixture->key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(savedLayout().at(2).origin == (Vec2{0, 240}));
        QCOMPARE(livePolygons(), 2U);
    }

    void levelsAreResizedDrawnAndRemoved()
    {
        open("game.world");
        m_fixture->drag({0, 100}, {-64, 100});
        settle();
        QCOMPARE(m_fixture->map().grid.width, 24);
        QVERIFY(m_fixture->hits({70, 230}) && !m_fixture->hits({60, 230}));

        m_fixture->chooseInNextFileDialog(file("d.tmx"));
        m_fixture->drag({64, 272}, {224, 400});
        settle();
        m_fixture->click({864, 100});
        m_fixture->key(Qt::Key_Delete);
        m_fixture->key(Qt::Key_S, Qt::ControlModifier);
        const WorldLayout layout = savedLayout();
        QCOMPARE(layout.size(), 3U);
        QVERIFY(layout[0].area() == (Bounds{-64, 0, 320, 240}));
        QVERIFY(layout[2].area() == (Bounds{0, 272, 160, 400}));
        QCOMPARE(readMap(file("d.tmx")).map.tilesets.at(0).tileset->name, "small");
        QVERIFY(exists(file("c.tmx")));
    }

    void aBrokenLevelIsMarkedAndTheRestOpen()
    {
        writeFileAtomically(file("a.tmx"), "<map");
        std::filesystem::remove(file("c.tmx"));
        open("game.world");
        QCOMPARE(m_fixture->document().displayName(), "b.tmx");
        QTRY_VERIFY(!world().scene()->errorOf(0).empty() && !world().scene()->errorOf(2).empty());
        QCOMPARE(livePolygons(), 1U);
    }

    void theWholeWorldIsExported()
    {
        open("b.tmx");
        m_fixture->chooseInNextFileDialog(file("all.json"));
        m_fixture->trigger("world.export");
        QCOMPARE(QJsonDocument::fromJson(
                     diskFiles().read(file("all.json")).c_str())["groups"][0]["polygons"][0]["outer"][2],
                 (QJsonArray{960, 240}));
    }

    void aClosedLevelIsExportedAsItsFileHasItNow()
    {
        // The maps of a Tiled project stay loaded when their tabs close.
        writeFileAtomically(file("game.tiled-project"), "{}");
        open("c.tmx");
        Document& closed = m_fixture->document();
        open("b.tmx");
        QVERIFY(closeDocument(m_fixture->editor(), closed));
        QVERIFY(m_fixture->editor().project().findMap(file("c.tmx")));
        writeFileAtomically(file("c.tmx"), serializeMap(smallMap(*m_fixture), file("c.tmx")).bytes + '\n');

        m_fixture->chooseInNextFileDialog(file("all.json"));
        m_fixture->trigger("world.export");
        QCOMPARE(QJsonDocument::fromJson(
                     diskFiles().read(file("all.json")).c_str())["groups"][0]["polygons"][0]["outer"][2],
                 (QJsonArray{640, 240}));
    }

    void theCharacterRunsAcrossBorders()
    {
        open("a.tmx");
        PlaySession play(m_fixture->editor(), {300, 200}, false);
        QTRY_VERIFY(play.world().level() != nullptr);
        QVERIFY(play.world().level()->isSolidAt({900, 230}));
        QVERIFY(play.world().level()->extent().right >= 960);
    }
};

TILEWELD_TEST(WorldTest)
#include "WorldTest.moc"
