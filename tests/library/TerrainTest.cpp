#include "tests/library/WorldChecks.h"
#include "tests/support/TestRegistry.h"

#include <Terrain.h>

#include <QTest>

using namespace tileweld;

/// Runs the manual's Terrain class in Box2D, on a floor of 16 px cells whose top is at y = 64.
class TerrainTest : public QObject {
    Q_OBJECT

    struct Game {
        static constexpr float pixelsPerMetre = 32;
        static constexpr float halfBox = 0.2F;

        World world = World::fromPlan(test::planOf({5, std::string(200, '.')}));
        b2World physics{{0, 10}};
        Terrain terrain;
        b2Body* box;

        /// The floor repeats those tiles of planOf().
        explicit Game(const std::string& tiles = "1")
        {
            for (int x = 0; x < 200; ++x) {
                world.setTile(0, {x, 4}, tiles[x % tiles.size()] - '0');
            }
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.fixedRotation = true;
            definition.position = {168 / pixelsPerMetre, 1.5F};
            box = physics.CreateBody(&definition);
            b2PolygonShape shape;
            shape.SetAsBox(halfBox, halfBox);
            box->CreateFixture(&shape, 1)->SetFriction(0);
            play(2);
        }

        void play(int seconds)
        {
            for (int step = 0; step < seconds * 60; ++step) {
                terrain.apply(world.update(), physics);
                physics.Step(1.0F / 60, 8, 3);
            }
        }

        float bottomOfBox() const { return (box->GetPosition().y + halfBox) * pixelsPerMetre; }
    };

private slots:
    void aBoxSlidesFromOutlineToOutline_data()
    {
        QTest::addColumn<QString>("tiles");
        QTest::newRow("one group") << "1";
        QTest::newRow("onto platforms") << "11122";
        QTest::newRow("onto another group") << "113";
        QTest::newRow("at the blocks' borders") << QString(32, '1') + QString(32, '2') + QString(32, '3');
    }

    void aBoxSlidesFromOutlineToOutline()
    {
        QFETCH(QString, tiles);
        Game game(tiles.toStdString());
        game.box->SetLinearVelocity({8, 0});
        game.play(10);
        QVERIFY(game.box->GetPosition().x > 80);
        QVERIFY(std::abs(game.box->GetLinearVelocity().x - 8) < 0.001);
        QVERIFY(std::abs(game.bottomOfBox() - 64) < 1);
    }

    void aSleepingBoxFallsWhenTheFloorIsDugAway()
    {
        Game game;
        QVERIFY(!game.box->IsAwake());
        game.world.setTile(0, {10, 4}, 0);
        game.play(1);
        QVERIFY(game.bottomOfBox() > 128);
    }
};

TILEWELD_TEST(TerrainTest)
#include "TerrainTest.moc"
