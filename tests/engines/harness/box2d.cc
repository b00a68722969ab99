// Runs the manual's snippet in Box2D 2.4. levels.h defines `levels`; the test writes both files.
#include "snippet.h"

#include "levels.h"

#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

namespace {

/// Toggles a category for each of its loop edges that a ray crosses.
struct LoopCrossings : b2RayCastCallback {
    const TileweldCollision* level = nullptr;
    int categories = 0;

    float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float) override
    {
        if (level->shapes[fixture->GetUserData().pointer].kind == TILEWELD_LOOP) {
            categories ^= fixture->GetFilterData().categoryBits;
        }
        return 1;
    }
};

b2Vec2 inMeters(const TileweldCollision& level, double x, double y)
{
    return b2Vec2(float(x / level.pixelsPerMeter), float(-y / level.pixelsPerMeter));
}

/// Chains have no inside, so a ray from outside tells. The thrown boxes show which way they face.
int categoriesAt(b2World& world, const TileweldCollision& level, b2Vec2 point, b2Vec2 outside)
{
    int categories = 0;
    for (b2Fixture* fixture = world.GetBodyList()->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        categories |= fixture->TestPoint(point) ? fixture->GetFilterData().categoryBits : 0;
    }
    LoopCrossings crossings;
    crossings.level = &level;
    world.RayCast(&crossings, outside, point);
    return categories | crossings.categories;
}

void answerQueries()
{
    int index = 0;
    for (const TileweldCollision* level : levels) {
        b2World world(b2Vec2(0, 0));
        addCollision(world, *level);
        float top = 0;
        for (int shape = 0; shape < level->shapeCount; ++shape) {
            for (int point = 0; point < level->shapes[shape].pointCount; ++point) {
                top = std::max(top, level->points[level->shapes[shape].firstPoint + point].y);
            }
        }
        std::ifstream queries("level" + std::to_string(index++) + ".txt");
        for (double x = 0, y = 0; queries >> x >> y;) {
            const b2Vec2 point = inMeters(*level, x, y);
            const b2Vec2 outside(point.x, std::max(top, point.y) + 1);
            std::cout << "answer " << categoriesAt(world, *level, point, outside) << '\n';
        }
    }
}

/// Whether Box2D 3 would keep every point of the shape, by the rules of b2ComputeHull and b2CreateChain.
bool suitsVersion3(const TileweldShape& shape, const TileweldPoint* points)
{
    const float slop = 0.005f;
    const int count = shape.pointCount;
    const auto at = [&](int index) { return b2Vec2(points[index % count].x, points[index % count].y); };
    if (shape.kind != TILEWELD_POLYGON) {
        bool suits = count >= 4;
        for (int index = 0; index < count - (shape.kind == TILEWELD_LOOP ? 0 : 1); ++index) {
            suits = suits && b2Distance(at(index), at(index + 1)) > slop;
        }
        return suits;
    }
    bool suits = count >= 3 && count <= 8;
    for (int index = 0; index < count; ++index) {
        for (int other = 0; other < index; ++other) {
            suits = suits && b2Distance(at(index), at(other)) >= 4 * slop;
        }
        b2Vec2 chord = at(index + 2) - at(index);
        chord.Normalize();
        suits = suits && b2Cross(at(index + 1) - at(index), chord) > 2 * slop;
    }
    return suits;
}

void countUnsuitedShapes()
{
    for (const TileweldCollision* level : levels) {
        int count = 0;
        for (const TileweldShape* shape = level->shapes; shape != level->shapes + level->shapeCount; ++shape) {
            count += suitsVersion3(*shape, level->points + shape->firstPoint) ? 0 : 1;
        }
        std::cout << "answer " << count << '\n';
    }
}

/// Throws a 12 px box for each line of throws.txt, and answers with where it is after four seconds.
/// Without friction, only an obstacle can slow it.
void throwBoxes()
{
    std::ifstream throws("throws.txt");
    int index = 0;
    for (double x = 0, y = 0, speedX = 0, speedY = 0; throws >> index >> x >> y >> speedX >> speedY;) {
        const TileweldCollision& level = *levels[index];
        b2World world(b2Vec2(0, -30));
        addCollision(world, level);
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        def.position = inMeters(level, x, y);
        def.linearVelocity = inMeters(level, speedX, speedY);
        b2PolygonShape box;
        box.SetAsBox(float(6 / level.pixelsPerMeter), float(6 / level.pixelsPerMeter));
        b2Body* body = world.CreateBody(&def);
        body->CreateFixture(&box, 1)->SetFriction(0);
        for (int step = 0; step < 240; ++step) {
            world.Step(1 / 60.0f, 8, 3);
        }
        std::cout << "answer " << std::lround(body->GetPosition().x * level.pixelsPerMeter) << "\nanswer "
                  << std::lround(-body->GetPosition().y * level.pixelsPerMeter) << '\n';
    }
}

void spellNames()
{
    for (int group = 0; group < levels[0]->groupCount; ++group) {
        for (const char byte : std::string(levels[0]->groups[group].name)) {
            std::cout << "answer " << int(static_cast<unsigned char>(byte)) << '\n';
        }
    }
}

} // namespace

int main(int, char** argv)
{
    const std::map<std::string, void (*)()> tasks{
        {"queries", answerQueries}, {"version3", countUnsuitedShapes}, {"throws", throwBoxes}, {"names", spellNames}};
    tasks.at(argv[1])();
}
