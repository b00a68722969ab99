#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>

using namespace tileweld;
using namespace tileweld::test;

class CollisionSetupTest : public QObject {
    Q_OBJECT

    static QWidget& panel(const EditorFixture& fixture)
    {
        return *fixture.find<QWidget>("setupNotice")->parentWidget();
    }

    static bool says(const EditorFixture& fixture, const QString& text)
    {
        return std::ranges::any_of(panel(fixture).findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().startsWith(text);
        });
    }

    static void choose(const EditorFixture& fixture, const QString& row, const QString& button)
    {
        clickButton(control<QWidget>(panel(fixture), row), button);
    }

    static void setGroup(const EditorFixture& fixture, const QString& layer, const QString& group)
    {
        auto& box = control<QComboBox>(control<QWidget>(panel(fixture), layer), "Group");
        typeOver(box, group);
        QTest::keyClick(&box, Qt::Key_Return);
    }

    static QStringList groupsOf(const Map& map)
    {
        QStringList groups;
        for (const Collision collision = merge(map); const CollisionGroup& group : collision.groups) {
            groups << QString::fromStdString(group.name() + (group.isSensor() ? " senses" : " blocks"));
        }
        return groups;
    }

private slots:
    void countsFollowPaintingAndTheSwitch()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.layers[0].name = "<b>Rock";
        fixture.open(map);
        pickTile(fixture, 3);
        fixture.dragCells({1, 1}, {3, 1});
        QTRY_VERIFY(says(fixture, "<b>Rock: 0 of 3 tiles collide"));
        QVERIFY(says(fixture, "Nothing collides yet"));

        pickTile(fixture, 0);
        fixture.clickCell({1, 1});
        QTRY_VERIFY(says(fixture, "<b>Rock: 1 of 3 tiles collide"));
        QVERIFY(!says(fixture, "Nothing collides yet"));

        choose(fixture, "<b>Rock", "Solid");
        QVERIFY(fixture.hits(fixture.pixelOf({3, 1})));
        QTRY_VERIFY(says(fixture, "<b>Rock: 3 of 3"));
        choose(fixture, "<b>Rock", "Off");
        QVERIFY(!fixture.hits(fixture.pixelOf({1, 1})));
        choose(fixture, "<b>Rock", "Shapes");
        QVERIFY(fixture.map().layers[0].properties.empty());
    }

    void groupsBlockOrSense()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/platformer.tmx");
        QTRY_VERIFY(says(fixture, "Water: 12 of 12"));
        QVERIFY(fixture.find<QWidget>("setupNotice")->isHidden());
        choose(fixture, "water", "Blocks");
        QCOMPARE(groupsOf(fixture.map()), (QStringList{"solid blocks", "water blocks"}));
        setGroup(fixture, "Water", "ladder");
        QCOMPARE(groupsOf(fixture.map()), (QStringList{"ladder senses", "solid blocks"}));
    }

    void layersThatCollideAtFirstLeadAndKeepTheirPlace()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/dungeon.tmx");
        QTRY_VERIFY(says(fixture, "Decor: 0 of"));
        const auto topOf = [&](const char* layer) { return control<QWidget>(panel(fixture), layer).y(); };
        QTRY_VERIFY(topOf("Props") < topOf("Walls") && topOf("Water") < topOf("Decor"));
        choose(fixture, "Walls", "Off");
        QTRY_VERIFY(says(fixture, "Walls: 0 of"));
        QVERIFY(topOf("Walls") < topOf("Water"));
    }

    void mapWithoutSettingsBringsThePanelUp()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.find<QDockWidget>("dock.collision")->close();
        fixture.open("tests/maps/cases/block.tmx");
        QTRY_VERIFY(says(fixture, "No collision settings yet"));
        clickButton(panel(fixture), "Looks Right");
        QVERIFY(!says(fixture, "No collision settings yet"));
        fixture.hoverCell({0, 0});
    }

    void laddersMapIsRightAfterAFewClicks()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        EditorFixture fixture;
        fixture.open(
            readMap(sharedMapFile("real/arcade/arcade/resources/assets/tiled_maps/map_with_ladders.json"))
                .map);
        QTRY_VERIFY(says(fixture, "Platforms: 6 of 50 tiles collide"));
        choose(fixture, "Platforms", "Solid");
        choose(fixture, "Coins", "Off");
        choose(fixture, "Background", "Off");
        choose(fixture, "Ladders", "Solid");
        setGroup(fixture, "Ladders", "ladder");
        QTRY_VERIFY(says(fixture, "Platforms: 50 of 50 tiles collide") && says(fixture, "Coins: 0 of"));
        QCOMPARE(groupsOf(fixture.map()), (QStringList{"ladder senses", "solid blocks"}));
    }

    void phaserLevelIsRightAfterAFewClicks()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        EditorFixture fixture;
        fixture.open(
            readMap(
                sharedMapFile("real/phaser-3-tilemap-blog-posts/examples/post-5/assets/tilemaps/level.tmx"))
                .map);
        QTRY_VERIFY(says(fixture, "No collision settings yet"));
        for (const char* layer : {"Background", "Foreground", "Crates"}) {
            choose(fixture, layer, "Off");
        }
        setGroup(fixture, "Lava", "lava");
        QTRY_VERIFY(says(fixture, "lava"));
        choose(fixture, "lava", "Senses");
        QCOMPARE(groupsOf(fixture.map()), (QStringList{"lava senses", "solid blocks"}));
    }
};

TILEWELD_TEST(CollisionSetupTest)
#include "CollisionSetupTest.moc"
