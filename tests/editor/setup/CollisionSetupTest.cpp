#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"

#include "editor/features/files/Opening.h"
#include "tests/editor/files/ScratchProject.h"
#include "tileweld/analysis/setup/CollisionCensus.h"
#include "tileweld/collision/Outlines.h"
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

    static QStringList groupsOf(const Map& map)
    {
        QStringList groups;
        for (const Collision collision = merge(map); const CollisionGroup& group : collision.groups) {
            groups << QString::fromStdString(group.name() + (group.isSensor() ? " senses" : " blocks"));
        }
        return groups;
    }

    /// Two levels of a game. Each has, on the layer Platforms, a block of class Acid at (1, 1) and a plain
    /// one at (3, 1).
    static void openTwoLevels(EditorFixture& fixture)
    {
        Map map = smallMap(fixture);
        map.layers[0].name = "Platforms";
        map.layers[0].as<TileLayer>()->cells.set({1, 1}, 3);
        map.layers[0].as<TileLayer>()->cells.set({3, 1}, 1);
        map.tilesets[0].tileset.edit().tiles[2].className = "Acid";
        for (const char* name : {"b.tmx", "a.tmx"}) {
            writeFileAtomically(fixture.scratchFile(name),
                                serializeMap(map, fixture.scratchFile(name)).bytes);
            openFile(fixture.editor(), fixture.scratchFile(name));
        }
    }

private slots:
    void aFloorIsSuggestedAsSolidOnlyWithoutWalls()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        fixture.open(map);
        fixture.trigger("collision.setUp");
        QTRY_VERIFY(says(fixture, "Paint tiles"));

        const auto suggestsSolid = [&map] {
            return CollisionCensus().count({Map(), map}).markers.front().suggestion == Role::Solid;
        };
        map.layers[0].name = "Floor";
        map.layers[0].as<TileLayer>()->cells.set({1, 1}, 4);
        QVERIFY(suggestsSolid());
        map.layers.push_back({.id = map.nextLayerId++, .name = "Walls"});
        map.layers[1].as<TileLayer>()->cells.set({0, 0}, 1);
        QVERIFY(!suggestsSolid());
    }

    void countsFollowPaintingAndTheChoices()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.layers[0].name = "<b>Rock";
        fixture.open(map);
        pickTile(fixture, 3);
        fixture.dragCells({1, 1}, {3, 1});
        QTRY_VERIFY(says(fixture, "Layer: none of 3 collide"));
        QVERIFY(says(fixture, "Nothing collides yet"));

        pickTile(fixture, 0);
        fixture.clickCell({1, 1});
        QTRY_VERIFY(says(fixture, "Layer: 1 of 3 collide"));
        QVERIFY(!says(fixture, "Nothing collides yet"));

        choose(fixture, "layer:<b>Rock", "Solid");
        QVERIFY(fixture.hits(fixture.pixelOf({3, 1})));
        QTRY_VERIFY(says(fixture, "Layer: all 3"));
        choose(fixture, "layer:<b>Rock", "Off");
        QVERIFY(!fixture.hits(fixture.pixelOf({1, 1})));
        QTRY_VERIFY(says(fixture, "Layer: none of 3"));
        choose(fixture, "layer:<b>Rock", "Off");
        QVERIFY(fixture.map().layers[0].properties.empty());
    }

    void groupsBlockOrSense()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/platformer.tmx");
        choose(fixture, "water", "Blocks");
        QVERIFY(fixture.find<QWidget>("setupNotice")->isHidden());
        QCOMPARE(groupsOf(fixture.map()), (QStringList{"solid blocks", "water blocks"}));
    }

    void aGuessIsSuggestedAndNeverApplied()
    {
        EditorFixture fixture;
        openTwoLevels(fixture);
        QTRY_VERIFY(says(fixture, "Class: all 1 collide. Try Sensor.") &&
                    says(fixture, "Layer: all 2 collide. Try One-way."));
        QCOMPARE(groupsOf(fixture.map()), QStringList{"solid blocks"});
    }

    void pointingAtARowLightsItsCells()
    {
        EditorFixture fixture;
        openTwoLevels(fixture);
        const auto colors = [&] {
            return std::pair(fixture.colorAt(fixture.pixelOf({1, 1})),
                             fixture.colorAt(fixture.pixelOf({3, 1})));
        };
        auto& row = control<QWidget>(panel(fixture), "class:Acid");
        const auto before = colors();
        QEnterEvent enters({}, {}, {});
        QCoreApplication::sendEvent(&row, &enters);
        QVERIFY(colors().first != before.first && colors().second == before.second);
    }

    void aChoiceForTheWholeGameIsOneRule()
    {
        EditorFixture fixture;
        openTwoLevels(fixture);
        const Document& other = *fixture.editor().documents().front();
        const QByteArray level = bytesOfFile(fixture.scratchFile("a.tmx"));
        clickButton(panel(fixture), "Whole Game");
        fixture.clickInNextDialog("Use This Folder");
        choose(fixture, "class:Acid", "Sensor");
        const QStringList sensing{"Acid senses", "solid blocks"};
        QCOMPARE(groupsOf(other.map()), sensing);
        fixture.trigger("edit.undo");
        QCOMPARE(groupsOf(other.map()), QStringList{"solid blocks"});
        QVERIFY(!other.isModified());
        fixture.trigger("edit.redo");
        fixture.trigger("file.save");
        QCOMPARE(bytesOfFile(fixture.scratchFile("a.tmx")), level);
        QCOMPARE(groupsOf(readMap(fixture.scratchFile("b.tmx")).map), sensing);

        replaceInFile(fixture.scratchFile("tileweld.json"), "\"sensor\": true", "\"sensor\": false");
        QTRY_COMPARE(groupsOf(other.map()), (QStringList{"Acid blocks", "solid blocks"}));
    }

    void aSecondClickTakesBackTheGamesRule()
    {
        EditorFixture fixture;
        openTwoLevels(fixture);
        clickButton(panel(fixture), "Whole Game");
        fixture.clickInNextDialog("Use This Folder");
        choose(fixture, "class:Acid", "Off");
        QCOMPARE(fixture.map().settingsFile()->rules.size(), 1U);
        QTRY_VERIFY(
            control<QAbstractButton>(control<QWidget>(panel(fixture), "class:Acid"), "Off").isChecked());
        choose(fixture, "class:Acid", "Off");
        QVERIFY(fixture.map().settingsFile()->rules.empty());
    }

    void aClassCanBeSetForOneMap()
    {
        EditorFixture fixture;
        openTwoLevels(fixture);
        fixture.clickInNextDialog("Use This Folder");
        choose(fixture, "class:Acid", "Off");
        QVERIFY(!fixture.hits(fixture.pixelOf({1, 1}) + Vec2{0, 4}));
        QVERIFY(merge(fixture.editor().documents().front()->map()).contains({24, 28}));

        fixture.trigger("tool.inspect");
        fixture.click({24, 28});
        QCOMPARE(fixture.find<QLabel>("inspector.reasons")->text(),
                 "Does not collide. Switched off by the rule in tileweld.json for \"class:Acid\".");
    }

    void anLdtkLevelsRolesAreSavedBesideIt()
    {
        EditorFixture fixture;
        fixture.open("tests/maps/faults/ldtk-platform-one-way/world.ldtk");
        fixture.clickInNextDialog("Use This Folder");
        choose(fixture, "value:Platform", "One-way");
        fixture.trigger("file.save");
        QVERIFY(!fixture.document().isModified());
        QCOMPARE(
            traceOutlines(merge(readMap(fixture.scratchFile("world.ldtk")).map)).at(0).oneWayLines.size(),
            1U);
    }
};

TILEWELD_TEST(CollisionSetupTest)
#include "CollisionSetupTest.moc"
