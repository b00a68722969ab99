#include "tests/rules/LdtkFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/edit/layers/LayerTree.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/ldtk/LdtkJson.h"
#include "tileweld/formats/ldtk/LdtkPrinter.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/ldtk/Fields.h"

#include <QTemporaryDir>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class LdtkSavingTest : public QObject {
    Q_OBJECT

    using Json = io::Json;

    static Json jsonOf(const LdtkFixture& fixture) { return Json::parse(fixture.saved().at(fixture.file)); }

    static LdtkFixture sampleWith(const std::function<void(Json&)>& change, int indent = 2)
    {
        Json json = Json::parse(diskFiles().read(ldtkSample()));
        change(json);
        return LdtkFixture(ldtkSample(), {{ldtkSample(), json.dump(indent)}});
    }

    /// The keys whose values differ, wherever they are.
    static std::set<std::string> changedKeys(const Json& before, const Json& after)
    {
        std::set<std::string> keys;
        for (const Json& change : Json::diff(before, after)) {
            const QStringList path = QString::fromStdString(change["path"]).split('/');
            const auto list =
                std::ranges::find_if(path, [](const QString& key) { return key.endsWith("Tiles"); });
            const auto named = std::find_if(path.rbegin(), path.rend(), [](const QString& key) {
                return key != "-" && !key.isEmpty() && !key.front().isDigit();
            });
            keys.insert((list != path.end() ? *list : *named).toStdString());
        }
        return keys;
    }

    static std::string refusalOf(LdtkFixture& fixture, const std::function<void(Map&)>& change)
    {
        try {
            fixture.edit(change);
        } catch (const Error& error) {
            return error.message().cause;
        }
        return {};
    }

private slots:
    void anUneditedProjectKeepsItsBytesHoweverItWasSaved()
    {
        const std::string bytes = diskFiles().read(ldtkSample());
        const std::string windows =
            "\xEF\xBB\xBF" + QByteArray::fromStdString(bytes).replace("\n", "\r\n").toStdString() + "\r\n";
        for (const std::string& variant :
             {bytes, windows, Json::parse(bytes).dump(), Json::parse(bytes).dump(4)}) {
            LdtkFixture fixture(ldtkSample(), {{ldtkSample(), variant}});
            QVERIFY(fixture.saved().at(fixture.file) == variant);
            fixture.edit([](Map& map) { paintValue(map, "Ground", {12, 4}, 1); });
            const std::string edited = fixture.saved().at(fixture.file);
            QCOMPARE(changedKeys(Json::parse(variant), Json::parse(edited)),
                     (std::set<std::string>{"autoLayerTiles", "intGridCsv"}));
            QCOMPARE(edited.find('\n') == std::string::npos, variant.find('\n') == std::string::npos);
            QCOMPARE(edited.find('\r') == std::string::npos, variant.find('\r') == std::string::npos);
            fixture.edit([](Map& map) { paintValue(map, "Ground", {12, 4}, 0); });
            QVERIFY(fixture.saved().at(fixture.file) == variant);
        }
    }

    void realProjectsAreWrittenAsLdtkWritesThem()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        for (const std::filesystem::path& file : sharedLdtkProjects()) {
            const LdtkFixture fixture(file);
            QVERIFY(fixture.loaded.broken.empty() && fixture.saved() == *fixture.loaded.sources);
            const MapSource source(file);
            const io::SyntaxTree& tree = *source.ldtk()->root().tree();
            const Json original = Json::parse(tree.text);
            const std::string printed = io::ldtk::patched(nullptr, tree, {}, original);
            const auto same =
                static_cast<std::size_t>(std::ranges::mismatch(printed, tree.text).in1 - printed.begin());
            const std::size_t from = same - std::min<std::size_t>(same, 60);
            QCOMPARE(QByteArray::fromStdString(printed.substr(from, 150)),
                     QByteArray::fromStdString(std::string(tree.text.substr(from, 150))));

            // Worked out afresh, each level has what LDtk gave it, in the plain and the `__` keys.
            const LdtkContent content = fixture.loaded.content();
            const io::ldtk::ProjectJson json(content, *source.ldtk(), file.parent_path());
            for (std::size_t index = 0; index < content.levels.size() && original["externalLevels"] == false;
                 ++index) {
                std::set<std::string> keys =
                    changedKeys(original["levels"][index],
                                Json::parse(io::ldtk::patched(nullptr, tree, {},
                                                              json.level(content.project->levels[index]))));
                std::erase_if(keys, [](const std::string& key) {
                    return key == "bgPos" || key.starts_with("bgPivot") || key == "bgColor" ||
                           key == "realEditorValues";
                });
                QVERIFY2(keys.empty(),
                         (file.string() + ": " + *(keys.empty() ? std::set<std::string>{""} : keys).begin())
                             .c_str());
            }
        }
    }

    void whatIsNotKnownStaysAndCommandsAreOnlyText()
    {
        LdtkFixture fixture = sampleWith([](Json& json) {
            json["customCommands"] = {{{"command", "echo saved"}, {"when", "AfterSave"}}};
            json["levels"][0]["mood"] = "damp";
            json["levels"][0]["layerInstances"][0]["entityInstances"][0]["fieldInstances"].push_back(
                {{"__identifier", "old"}, {"__type", "Int"}, {"__value", 3}, {"defUid", 9000}});
            json["defs"]["entities"].erase(2);
            json["defs"]["layers"].erase(1);
        });
        QCOMPARE(fixture.loaded.levels.front().warnings.size(), 2U);
        const Json before = jsonOf(fixture);
        fixture.edit([](Map& map) {
            map.changeObjectsIf([](const MapObject&) { return true; },
                                [](MapObject& entity) { entity.position.x += 16; });
        });
        QCOMPARE(changedKeys(before, jsonOf(fixture)),
                 (std::set<std::string>{"__grid", "__worldX", "px", "worldX"}));
    }

    void aCopyOfAnEntityGetsItsOwnIid()
    {
        LdtkFixture fixture;
        const MapObject gem = entityOf(fixture, 0, "Gem");
        fixture.edit([&](Map& map) { duplicateObjects(map, {gem.id}); });
        const MapObject copy = entityOf(fixture.reopened(), 0, "Gem");
        QVERIFY(copy.iid != gem.iid && copy.iid.size() == 36 && copy.properties == gem.properties);
    }

    void fieldsKeepToTheirDefinitions()
    {
        LdtkFixture fixture;
        setField(fixture, 0, "Gem", "worth", std::int64_t{500});
        const Json field =
            jsonOf(fixture)["levels"][0]["layerInstances"][0]["entityInstances"].back()["fieldInstances"][0];
        QCOMPARE(field["__value"].dump() + field["realEditorValues"].dump(),
                 R"(99[{"id":"V_Int","params":[99]}])");
        QVERIFY_THROWS_EXCEPTION(Error, setField(fixture, 0, "Gem", "kind", std::string("Plastic")));
        QVERIFY_THROWS_EXCEPTION(
            Error, setField(fixture, 0, "Door", "leads_to", ObjectValue{entityOf(fixture, 0, "Gem").id}));

        // There is one player in a world, so another moves it, even from another level.
        const std::string player = entityOf(fixture, 0, "Player").iid;
        fixture.edit(
            [](Map& map) {
                addNewObjects(map, ldtkLayer(map, "Entities").id,
                              {newEntity(*findClass(map.types(), "Player", "object"), {3, 4}, 16)});
            },
            1);
        QCOMPARE(entityOf(fixture, 1, "Player").iid, player);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, entityOf(fixture, 0, "Player"));
        QCOMPARE(jsonOf(fixture)["toc"][0]["instancesData"][0]["iids"]["levelIid"].get<std::string>(),
                 fixture.map(1).levelIid);
    }

    void aReferenceAcrossLevelsEndsWithItsTarget()
    {
        LdtkFixture fixture;
        const auto reference = [&] {
            return jsonOf(fixture)["levels"][0]["layerInstances"][0]["entityInstances"][1]["fieldInstances"]
                                  [0]["__value"];
        };
        QCOMPARE(reference()["entityIid"].get<std::string>(), entityOf(fixture, 1, "Door").iid);
        fixture.edit([&](Map& map) { takeObjects(map, {entityOf(fixture, 1, "Door").id}); }, 1);
        QVERIFY(reference().is_null());
    }

    void renamingADefinitionFollowsThroughEveryLevel()
    {
        LdtkFixture fixture;
        changeType(fixture, "Stone", [](PropertyType& type) { type.values.back() = "Opal"; });
        changeType(fixture, "Gem", [](PropertyType& type) { type.entity->fields.back().name = "stone"; });
        changeType(fixture, "Gem", [](PropertyType& type) { type.name = "Jewel"; });
        QCOMPARE(findSetting(entityOf(fixture.reopened(), 1, "Jewel").properties, "stone")->text(), "Opal");
        QVERIFY_THROWS_EXCEPTION(
            Error, changeType(fixture, "Jewel", [](PropertyType& type) { type.name = "Big jewel"; }));
        changeType(fixture, "Jewel", [](PropertyType& type) { type.entity->fields.pop_back(); });
        QVERIFY(findSetting(entityOf(fixture, 1, "Jewel").properties, "stone") == nullptr);
    }

    void levelsAreAddedMovedResizedAndRenamed_data()
    {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("expected");
        QTest::newRow("Free") << "Free"
                              << "Entrance 0,0 576x288; Grotto 544,0 512x288; Attic 20,-200 300x200";
        QTest::newRow("GridVania") << "GridVania"
                                   << "Entrance 0,0 576x288; Grotto 544,0 512x288; Attic 32,-192 288x192";
        QTest::newRow("LinearHorizontal")
            << "LinearHorizontal" << "Attic -1,-1 300x200; Entrance -1,-1 576x288; Grotto -1,-1 512x288";
        QTest::newRow("LinearVertical")
            << "LinearVertical" << "Attic -1,-1 300x200; Entrance -1,-1 576x288; Grotto -1,-1 512x288";
    }

    void levelsAreAddedMovedResizedAndRenamed()
    {
        QFETCH(const QString, layout);
        QFETCH(const QString, expected);
        LdtkFixture fixture = sampleWith([&](Json& json) {
            json.update({{"worldLayout", layout.toStdString()},
                         {"worldGridWidth", 32},
                         {"worldGridHeight", 32},
                         {"externalLevels", true}});
            for (Json& level : json["levels"]) {
                level.update(layout.startsWith("Linear") ? Json{{"worldX", -1}, {"worldY", -1}}
                                                         : Json::object());
            }
        });
        const MapId added = addLevel(fixture, {20, -200, 320, 0});
        fixture.edit([](Map& map) { paintValue(map, "Ground", {1, 1}, 1); }, added);
        fixture.editProject([&](Project& project) {
            renameLdtkLevel(project, fixture.file, fixture.map(added).levelIid, "Attic");
        });
        fixture.editProject([](Project& project) { resizeLdtkLevel(project, 0, {0, 0, 576, 288}); });
        fixture.editProject([&](Project& project) {
            editLdtkLayout(project, fixture.file, [](WorldLayout& levels) {
                std::ranges::find(levels, "Grotto", &WorldLevel::level)->origin.x += 32;
            });
        });
        const Json json = jsonOf(fixture);
        QStringList levels;
        for (const Json& level : json["levels"]) {
            levels << QString::fromStdString(level["identifier"].get<std::string>() + ' ' +
                                             level["worldX"].dump() + ',' + level["worldY"].dump() + ' ' +
                                             level["pxWid"].dump() + 'x' + level["pxHei"].dump());
        }
        QCOMPARE(levels.join("; "), expected);
        if (!layout.startsWith("Linear")) {
            QCOMPARE(json["levels"][0]["__neighbours"][0]["dir"].dump() +
                         json["levels"][0]["__neighbours"][1]["dir"].dump(),
                     R"("o""n")");
        }
        QVERIFY(fixture.saved().contains(fixture.file.parent_path() / "moss-caves/Attic.ldtkl"));
        Map attic = fixture.reopened().map(layout.startsWith("Linear") ? 0 : 2);
        QVERIFY(attic.level == "Attic" && ldtkLayer(attic, "Ground").ldtk->tiles.at({1, 1}).size() == 1);
    }

    void aLevelJoinsItsOwnWorldAndABrokenOneIsLeftAlone()
    {
        const std::filesystem::path file = projectFile("tests/maps/formats/worlds.ldtk").lexically_normal();
        LdtkFixture fixture(file, {{file.parent_path() / "cave.ldtkl", "{"}});
        QVERIFY(fixture.loaded.broken.contains("Cave"));
        const Json before = jsonOf(fixture);
        addLevel(fixture, {900, 0, 964, 64}, 1);
        const Json after = jsonOf(fixture);
        QVERIFY(after["worlds"][0] == before["worlds"][0]);
        QCOMPARE(after["worlds"][1]["levels"].size(), before["worlds"][1]["levels"].size() + 1);
        QCOMPARE(fixture.saved().at(file.parent_path() / "cave.ldtkl"), "{");
    }

    void growingToTheLeftKeepsEverythingInItsPlaceInTheWorld()
    {
        LdtkFixture fixture;
        const Json before = jsonOf(fixture)["levels"][1];
        fixture.editProject([](Project& project) { resizeLdtkLevel(project, 1, {-32, 0, 512, 288}); });
        const Json after = jsonOf(fixture)["levels"][1];
        const auto slime = [](const Json& level) { return level["layerInstances"][0]["entityInstances"][1]; };
        QCOMPARE(slime(after)["__worldX"].dump(), slime(before)["__worldX"].dump());
        QCOMPARE(slime(after)["fieldInstances"][0]["__value"][0]["cx"].get<int>(),
                 slime(before)["fieldInstances"][0]["__value"][0]["cx"].get<int>() + 2);
        QCOMPARE(after["layerInstances"][2]["intGridCsv"].size(), 34U * 18);
    }

    void aLayerIsAddedToAndRemovedFromEveryLevel()
    {
        LdtkFixture fixture;
        const ProjectDiff step = fixture.edit([](Map& map) {
            insertNewLayer(map, {.name = "Tile Layer 1"}, placeAboveLayer(map, map.layers.back().id));
        });
        QCOMPARE(fixture.reopened().map(1).layers.back().name, "Tile_Layer_1");
        fixture.undo(step);
        QVERIFY(fixture.saved() == *fixture.loaded.sources);
        fixture.edit([](Map& map) { takeLayer(map, ldtkLayer(map, "Details").id); });
        QCOMPARE(jsonOf(fixture)["levels"][1]["layerInstances"].size(), 3U);
    }

    void newNamesFollowTheProjectsStyle()
    {
        LdtkFixture fixture = sampleWith([](Json& json) { json["identifierStyle"] = "Uppercase"; });
        fixture.edit([](Map& map) { ldtkLayer(map, "Details").name = "small things"; });
        QCOMPARE(fixture.map(addLevel(fixture, {0, 400, 64, 464})).level, "LEVEL_2");
        changeType(fixture, "Stone", [](PropertyType& type) { type.values.emplace_back("opal"); });
        const std::string saved = fixture.saved().at(fixture.file);
        QVERIFY(saved.find(R"("SMALL_THINGS")") != std::string::npos &&
                saved.find(R"("OPAL")") != std::string::npos);
        QVERIFY_THROWS_EXCEPTION(Error,
                                 changeType(fixture, "Gem", [](PropertyType& type) { type.name = "Jewel"; }));
    }

    void aNewLevelLeavesAStrangersFileAlone()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = std::filesystem::path(folder.path().toStdString()) / "game.ldtk";
        Json json = Json::parse(diskFiles().read(ldtkSample()));
        json["externalLevels"] = true;
        writeFileAtomically(file, json.dump());
        std::filesystem::create_directory(file.parent_path() / "game");
        writeFileAtomically(file.parent_path() / "game/Level_2.ldtkl", R"({"iid": "another"})");
        LdtkFixture fixture(file);
        addLevel(fixture, {0, 400, 64, 464});
        const std::filesystem::path own = file.parent_path() / "game/Level_2_2.ldtkl";
        writeFileAtomically(own, fixture.saved().at(own));
        QVERIFY(fixture.saved().contains(own));
    }

    void twoLayersWithOneUidAreSavedAsTheyWere()
    {
        const LdtkFixture fixture = sampleWith([](Json& json) {
            Json& layers = json["defs"]["layers"];
            layers[0]["uid"] = layers[2]["uid"];
            layers[1]["uid"] = layers[3]["uid"];
        });
        QVERIFY(fixture.saved() == *fixture.loaded.sources);
    }

    void aTilesetStaysWhileAnyLevelUsesIt()
    {
        LdtkFixture fixture = sampleWith([](Json& json) {
            Json other = json["defs"]["tilesets"][0];
            other.update({{"uid", 900}, {"identifier", "Other"}});
            json["defs"]["tilesets"].push_back(other);
            json["levels"][1]["layerInstances"][1]["overrideTilesetUid"] = 900;
        });
        QCOMPARE(refusalOf(fixture, [](Map& map) { map.tilesets.erase(map.tilesets.begin() + 1); }),
                 R"(The tileset "Other" is in use, by "Grotto".)");
    }

    void tilesStackAndComeOffOneByOne()
    {
        LdtkFixture fixture;
        fixture.options.stacksTiles = true;
        const auto paint = [&](int id) {
            fixture.edit([id](Map& map) {
                Layer& layer = ldtkLayer(map, "Details");
                layer.as<TileLayer>()->cells.set({5, 5}, id < 0 ? 0 : layer.ldtk->parts.firstTileGid + id);
            });
            Map map = fixture.reopened().map();
            std::vector<int> ids;
            std::ranges::transform(ldtkLayer(map, "Details").ldtk->tiles.at({5, 5}), std::back_inserter(ids),
                                   &StackedTile::id);
            return ids;
        };
        paint(54);
        QCOMPARE(paint(55), (std::vector{54, 55}));
        QCOMPARE(paint(-1), std::vector{54});
        QCOMPARE(paint(33), std::vector{33}); // It is opaque.
    }

    void whatLdtkCannotHoldIsRefused()
    {
        LdtkFixture fixture;
        QVERIFY(refusalOf(fixture, [](Map& map) {
                    ldtkLayer(map, "Ground").as<TileLayer>()->cells.set({12, 4}, 1);
                }).find("only its own values") != std::string::npos);
        QVERIFY(refusalOf(fixture, [](Map& map) {
                    ldtkLayer(map, "Details").as<TileLayer>()->cells.set({1, 1}, 1 | flipDiagonal);
                }).find("not turned") != std::string::npos);
        QVERIFY(refusalOf(fixture, [](Map& map) {
                    addNewObjects(map, map.layers.back().id, {MapObject{.size = {8, 8}}});
                }).find("only entities") != std::string::npos);
        QVERIFY(refusalOf(fixture, [](Map& map) {
                    ldtkLayer(map, "Ground").ldtk->definition.edit().cellSize = 8;
                }).find("only while it is empty") != std::string::npos);
        QVERIFY(refusalOf(fixture, [](Map& map) {
                    map.layers.back().name = "Höhle";
                }).find("will not do in LDtk") != std::string::npos);
        QVERIFY(fixture.saved() == *fixture.loaded.sources);
    }

    void shapesAndSettingsAreKeptBesideTheProject()
    {
        LdtkFixture fixture;
        const Project onDisk = fixture.project;
        fixture.edit([](Map& map) {
            paintValue(map, "Ground", {12, 4}, 1);
            const int swatches = map.tileOf(ldtkLayer(map, "Ground").ldtk->parts.firstValueGid).tilesetIndex;
            map.tilesets[swatches].tileset.edit().tiles[0].shapes = {
                {.id = 1, .shape = ObjectShape::Polygon, .points = {{0, 16}, {16, 0}, {16, 16}}}};
            setSetting(map.properties, "collision_weld", 0.5);
        });
        LdtkSources files = fixture.saved();
        QCOMPARE(changedKeys(Json::parse(fixture.loaded.sources->at(fixture.file)), jsonOf(fixture)),
                 (std::set<std::string>{"autoLayerTiles", "intGridCsv"}));
        const ProjectFile settings =
            withLdtkNotes(*fixture.map().settingsFile(), fixture.project, onDisk, fixture.file);
        files[settings.path] = serializeProjectFile(settings);
        const Map reopened = LdtkFixture(fixture.file, files).map();
        const Collision collision = merge(reopened);
        QVERIFY(collision.groupsAt({12 * 16 + 3, 4 * 16 + 3}).empty() &&
                !collision.groupsAt({12 * 16 + 13, 4 * 16 + 13}).empty());
        QCOMPARE(findSetting(reopened.properties, "collision_weld")->text(), "0.5");
    }
};

TILEWELD_TEST(LdtkSavingTest)
#include "LdtkSavingTest.moc"
