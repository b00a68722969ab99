#include "tests/rules/LdtkFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/layers/LayerTree.h"
#include "tileweld/edit/ldtk/Entities.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Each level has a history of its own, but all share their definitions.
class LdtkHistoryTest : public QObject {
    Q_OBJECT

    static ProjectDiff stepOf(LdtkFixture& fixture, const std::function<void()>& change)
    {
        const Project before = fixture.project;
        change();
        return {before, fixture.project};
    }

    static void place(LdtkFixture& fixture, MapId level, const MapObject& entity)
    {
        fixture.edit([&](Map& map) { addNewObjects(map, ldtkLayer(map, "Entities").id, {entity}); }, level);
    }

private slots:
    void aValueStaysWhileAnotherLevelHasIt()
    {
        LdtkFixture fixture;
        const ProjectDiff step = fixture.edit([](Map& map) {
            ldtkLayer(map, "Ground").ldtk->definition.edit().values.push_back({.number = 9, .name = "ice"});
        });
        QCOMPARE(fixture.obstacleTo(step), "");
        const ProjectDiff stroke = fixture.edit([](Map& map) { paintValue(map, "Ground", {3, 3}, 9); }, 1);
        QCOMPARE(fixture.obstacleTo(step), R"(The level "Grotto" has since come to use "ice".)");
        fixture.undo(stroke);
        QCOMPARE(fixture.obstacleTo(step), "");
    }

    void aClassKeepsItsNameWhileAnotherLevelHasPlacedIt()
    {
        LdtkFixture fixture;
        const ProjectDiff step = stepOf(
            fixture, [&] { changeType(fixture, "Gem", [](PropertyType& type) { type.name = "Jewel"; }); });
        QCOMPARE(fixture.obstacleTo(step), "");
        place(fixture, 1, newEntity(*findClass(fixture.definitions().types, "Jewel", "object"), {3, 3}, 16));
        QCOMPARE(fixture.obstacleTo(step), R"(The level "Grotto" has since come to use "Jewel".)");
    }

    void aLevelStaysOnceItIsPainted()
    {
        LdtkFixture fixture;
        auto [map, entry] = newLdtkLevel(fixture.map(), {0, 400, 64, 464});
        addMap(fixture.project, 2, map);
        const ProjectDiff step = fixture.editProject([&, &added = entry](Project& project) {
            editLdtkLayout(project, fixture.file, [&](WorldLayout& levels) { levels.push_back(added); });
        });
        const ProjectDiff stroke =
            fixture.edit([](Map& level) { paintValue(level, "Ground", {1, 1}, 1); }, 2);
        QVERIFY(fixture.obstacleTo(step).find("worked on") != std::string::npos);
        fixture.undo(stroke);
        QCOMPARE(fixture.obstacleTo(step), "");
        fixture.undo(step);
        QCOMPARE(fixture.obstacleTo(step, Direction::Redo), "");
        addLevel(fixture, {0, 500, 64, 564});
        QVERIFY(fixture.obstacleTo(step, Direction::Redo).find("has since taken the name") !=
                std::string::npos);
    }

    void aLayerDoesNotComeBackToALevelOfAnotherSize()
    {
        LdtkFixture fixture;
        const ProjectDiff step = fixture.edit([](Map& map) { takeLayer(map, ldtkLayer(map, "Details").id); });
        QCOMPARE(fixture.obstacleTo(step), "");
        fixture.editProject([](Project& project) { resizeLdtkLevel(project, 1, {0, 0, 640, 288}); });
        QCOMPARE(fixture.obstacleTo(step), R"(The level "Grotto" has since been resized.)");
    }

    void anEntityThatMovesToAnotherLevelIsStillReferredTo()
    {
        LdtkFixture fixture;
        const MapObject old = entityOf(fixture, 0, "Door");
        place(fixture, 0, newEntity(*findClass(fixture.definitions().types, "Door", "object"), {3, 3}, 16));
        setField(fixture, 0, "Door", "leads_to", ObjectValue{old.id});
        const ProjectDiff cut = fixture.edit([&](Map& map) { takeObjects(map, {old.id}); });
        MapObject pasted = old;
        pasted.properties.clear();
        place(fixture, 1, pasted);
        QCOMPARE(entityOf(fixture.reopened(), 0, "Door").properties.at(0).text(), old.iid);
        QCOMPARE(fixture.obstacleTo(cut), R"(That "Door" has since been pasted into "Grotto".)");
    }

    void aLevelThatIsReadAgainKeepsItsIds()
    {
        LdtkFixture fixture;
        const Map earlier = fixture.map();
        fixture.edit([](Map& map) {
            takeLayer(map, map.layers.front().id);
            takeObjects(map, {map.layers.back().as<ObjectLayer>()->objects->front()->id});
        });
        const Map read = fixture.reopened().map();
        QVERIFY(read.layers != fixture.map().layers);
        QVERIFY(withIdsOf(read, earlier).layers == fixture.map().layers);
    }

    void tilesFollowAResizeThatOnlyShifts()
    {
        LdtkFixture fixture;
        fixture.editProject([](Project& project) { resizeLdtkLevel(project, 1, {16, 0, 528, 288}); });
        Map afresh = fixture.map(1);
        redrawAutoLayers(afresh);
        QVERIFY(afresh.layers == fixture.map(1).layers);
    }
};

TILEWELD_TEST(LdtkHistoryTest)
#include "LdtkHistoryTest.moc"
