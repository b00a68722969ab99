#include "tests/library/WorldChecks.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/autolayer/AutoLayer.h"
#include "tileweld/formats/MapFile.h"

using namespace tileweld;
using namespace tileweld::test;

class FactsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view yard =
        R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2,
        "tilewidth": 16, "tileheight": 16, "properties": [{"name": "music", "type": "file", "value": "a/../yard.ogg"}],
        "tilesets": [{"firstgid": 1, "name": "ground", "image": "art/ground.png", "imagewidth": 32, "imageheight": 24,
            "tilewidth": 16, "tileheight": 24, "columns": 2, "tilecount": 2, "tiles": [{"id": 1, "type": "ice",
            "properties": [{"name": "collides", "type": "bool", "value": true}, {"name": "friction", "type": "float", "value": 0.25}]}]}],
        "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "offsetx": 2, "data": [1, 0, 0, 0, 2, 0]},
            {"type": "objectgroup", "name": "Things", "objects": [{"id": 7, "name": "crate", "type": "solid", "x": 40, "y": 8,
                "width": 8, "height": 8, "properties": [{"name": "collides", "type": "bool", "value": true},
                {"name": "loot", "type": "class", "value": {"gold": 3}}]}]}]})";

    static QString describe(const std::vector<PropertyInfo>& properties)
    {
        QStringList words;
        for (const PropertyInfo& each : properties) {
            words.append(QString::fromStdString(each.name + '=' + each.text) + '/' +
                         QString::number(each.number));
        }
        return words.join(' ');
    }

private slots:
    void tilesObjectsAndLevelsTellWhatTheyAre()
    {
        const World world = World::fromMemory(yard);
        const TileInfo tile = world.tileInfo(0, 0x80000002);
        QVERIFY(tile.tileset == "ground" && tile.id == 1 && tile.className == "ice" &&
                tile.image == "art/ground.png");
        QCOMPARE(textOf({tile.imagePart.topLeft, tile.imagePart.bottomRight}), "16,0 32,24");
        QCOMPARE(describe(tile.properties), "collides=true/1 friction=0.25/0.25");
        VERIFY_REFUSED(world.tileInfo(0, 3), "no tileset has the tile 3");

        const ObjectInfo crate = world.objects().at(0);
        QVERIFY(crate.id == 7 && crate.name == "crate" && crate.layer == "Things" && crate.position.x == 40);
        QCOMPARE(describe(crate.properties), "collides=true/1 loot.gold=3/3");
        QCOMPARE(world.levels().at(0).properties.at(0).kind, PropertyKind::File);
        QVERIFY(world.layerInfo(0).width == 3 && world.layerInfo(0).cellSize.y == 16);

        const std::vector<DrawnTile> drawn = world.tilesIn({0, {INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}});
        QCOMPARE(drawn.size(), 2U);
        QCOMPARE(textOf({drawn[0].topLeft, drawn[1].topLeft}), "2,-8 18,8");
    }

    void aContactLeadsToItsCellOrObject()
    {
        World world = World::fromMemory(yard);
        const auto sourceAt = [&](double x) {
            return world.sourceOf(world.castRay({x, -9}, {x, 99}).value()).value();
        };
        const ContactSource ice = sourceAt(20);
        QVERIFY(ice.layer == 0 && ice.cell.x == 1 && ice.cell.y == 1 && ice.tile == 2 && ice.object == 0);
        QVERIFY(ice.material == "ice" && ice.friction == 0.25 && !ice.restitution);
        QVERIFY(sourceAt(44).object == 7 && sourceAt(44).layer == -1);

        world.setTile(0, {1, 0}, 2);
        QCOMPARE(sourceAt(20).cell.y, 1);
        world.update();
        QCOMPARE(sourceAt(20).cell.y, 0);
        QVERIFY(!world.sourceOf({.point = {NAN, 0}, .group = "solid"}));
    }

    void whereShapesMeetTheSourceIsTheOneThatFacesTheContact()
    {
        const World world = World::fromPlan(planOf({".4.", "112"}));
        const ContactSource ramp = world.sourceOf(world.castBox({4, 4}, {4, 14}, {30, 14}).value()).value();
        QVERIFY(ramp.tile == 4 && ramp.cell.x == 1 && ramp.cell.y == 0);
        const RayContact wall{.point = {32, 16}, .normal = {1, 0}, .group = "solid"};
        QCOMPARE(world.sourceOf(wall).value().cell.x, 1);
    }

    void diggingAnIntGridDrawsWhatTheRulesWouldFromScratch()
    {
        const std::filesystem::path file = projectFile("resources/samples/moss-caves/moss-caves.ldtk");
        World world(file);
        Map plain = readMap(file, {.level = "Grotto"}).map;
        Layer& ground = *std::ranges::find(plain.layers, "Ground", &Layer::name);
        const int art = world.findLayer("Ground tiles", "Grotto");
        std::map<Cell, std::vector<TileId>> screen;
        const auto redraw = [&](const CellArea& area) {
            std::erase_if(screen, [&](const auto& entry) {
                return CellRect{area.first.x, area.first.y, area.last.x + 1, area.last.y + 1}.contains(
                    entry.first);
            });
            for (const DrawnTile& drawn : world.tilesIn(area)) {
                screen[{drawn.cell.x, drawn.cell.y}].push_back(world.tileInfo(art, drawn.tile).id);
            }
        };
        redraw({art, {}, {99, 99}});
        const auto before = screen;

        for (int blow = 0; blow < 40; ++blow) {
            const double x = 520 + 16.0 * (blow % 20);
            const std::optional<RayContact> contact = world.castBox({4, 4}, {x, -20}, {x, 400});
            const ContactSource source = world.sourceOf(contact.value()).value();
            QVERIFY(source.level == 1 && world.layerInfo(source.layer).isValue);
            QCOMPARE(world.tile(source.layer, source.cell), source.tile);
            world.setTile(source.layer, source.cell, 0);
            ground.ldtk->values.set({source.cell.x, source.cell.y}, 0);
            for (const CellArea& area : world.update().redrawn) {
                area.layer == art ? redraw(area) : void();
            }
        }
        TileStacks fresh;
        AutoLayer::of(plain, ground)->draw(std::array{ground.ldtk->cells()}, fresh);
        std::map<Cell, std::vector<TileId>> expected;
        for (const StackedTile& tile : fresh.all()) {
            expected[tile.cell].push_back(tile.id);
        }
        QVERIFY(screen == expected && screen != before);
    }

    void anLdtkTileLayerTakesItsOwnTiles()
    {
        World world(projectFile("resources/samples/moss-caves/moss-caves.ldtk"), {.level = "Entrance"});
        const int details = world.findLayer("Details");
        const int water = world.findLayer("water");
        const TileId tile = world.tilesIn({details, {}, {99, 99}}).at(0).tile ^ 0x80000000;
        world.setTile(details, {0, 0}, tile);
        world.setTile(water, {0, 0}, 1);
        world.update();
        QCOMPARE(world.tile(details, {0, 0}), tile);
        QVERIFY(world.hitsPoint({8, 8}, "water") && world.tile(world.findLayer("rock"), {0, 0}) == 0);
        QCOMPARE(world.tileInfo(water, world.tile(water, {0, 0})).className, "water");
        VERIFY_REFUSED(world.setTile(details, {1, 0}, world.tile(water, {0, 0})), "its own tileset");
        QCOMPARE(world.tile(details, {-5, INT_MAX}), 0U);
    }
};

TILEWELD_TEST(FactsTest)
#include "FactsTest.moc"
