// Runs the manual's snippet in Box2D 2.4. levels.h defines `levels`; the test writes both files.
#include "snippet.h"

#include "levels.h"

#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

namespace {

/// Toggles a category for each edge that a ray crosses. A line is two chains, which cancel.
struct LoopCrossings : b2RayCastCallback {
    const TileweldCollision* level = nullptr;
    int categories = 0;

    float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float) override
    {
        const TileweldKind kind = level->shapes[fixture->GetUserData().pointer].kind;
        if (kind == TILEWELD_LOOP || kind == TILEWELD_CHAIN) {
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

/// Upright and without friction, so that only an obstacle can slow it. In pixels.
b2Body* addBox(b2World& world, const TileweldCollision& level, double x, double y, double width, double height)
{
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.fixedRotation = true;
    def.position = inMeters(level, x, y);
    b2PolygonShape box;
    box.SetAsBox(float(width / 2 / level.pixelsPerMeter), float(height / 2 / level.pixelsPerMeter));
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&box, 1)->SetFriction(0);
    return body;
}

void answer(double value)
{
    std::cout << "answer " << std::lround(value) << '\n';
}

void throwBoxes()
{
    std::ifstream throws("throws.txt");
    int index = 0;
    for (double x = 0, y = 0, speedX = 0, speedY = 0; throws >> index >> x >> y >> speedX >> speedY;) {
        const TileweldCollision& level = *levels[index];
        b2World world(b2Vec2(0, -30));
        addCollision(world, level);
        b2Body* body = addBox(world, level, x, y, 12, 12);
        body->SetLinearVelocity(inMeters(level, speedX, speedY));
        for (int step = 0; step < 240; ++step) {
            world.Step(1 / 60.0f, 8, 3);
        }
        answer(body->GetPosition().x * level.pixelsPerMeter);
        answer(-body->GetPosition().y * level.pixelsPerMeter);
    }
}

void slideBoxes()
{
    std::ifstream slides("slides.txt");
    int index = 0;
    for (double x = 0, y = 0, speed = 0, steps = 0; slides >> index >> x >> y >> speed >> steps;) {
        const TileweldCollision& level = *levels[index];
        b2World world(b2Vec2(0, -20));
        addCollision(world, level);
        b2Body* body = addBox(world, level, x, y, 22.4, 28.8);
        double slowest = std::abs(speed);
        for (int step = 0; step < steps; ++step) {
            body->SetLinearVelocity(b2Vec2(inMeters(level, speed, 0).x, body->GetLinearVelocity().y));
            world.Step(1 / 60.0f, 8, 3);
            slowest = std::min(slowest, body->GetLinearVelocity().x * std::copysign(level.pixelsPerMeter, speed));
        }
        answer(slowest);
        answer(-body->GetPosition().y * level.pixelsPerMeter);
    }
}

struct FloorFriction : b2RayCastCallback {
    float friction = 0;

    float ReportFixture(b2Fixture* fixture, const b2Vec2&, const b2Vec2&, float fraction) override
    {
        friction = fixture->GetFriction();
        return fraction;
    }
};

void probe()
{
    const TileweldCollision& level = *levels[0];
    b2World world(b2Vec2(0, 0));
    addCollision(world, level);
#ifndef RELEASED_SNIPPET
    for (int index = 0; index < level.objectCount; ++index) {
        if (level.objects[index].body != TILEWELD_STATIC) {
            addBody(world, level, level.objects[index]);
        }
    }
#endif
    std::ifstream probes("probes.txt");
    for (double x = 0, y = 0; probes >> x >> y;) {
        int id = 0;
        for (b2Body* body = world.GetBodyList(); body; body = body->GetNext()) {
            for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
                id += fixture->TestPoint(inMeters(level, x, y)) ? level.shapes[fixture->GetUserData().pointer].object->id : 0;
            }
        }
        FloorFriction floor;
        world.RayCast(&floor, inMeters(level, x, y), inMeters(level, x, y + 32));
        answer(id);
        answer(floor.friction * 1000);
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
        {"queries", answerQueries}, {"version3", countUnsuitedShapes}, {"throws", throwBoxes},
        {"slides", slideBoxes},     {"probes", probe},                 {"names", spellNames}};
    tasks.at(argv[1])();
}
