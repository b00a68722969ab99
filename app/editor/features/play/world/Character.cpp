#include "editor/features/play/world/Character.h"

namespace tileweld {
namespace {

/// Metres between the shapes of two bodies that rest on each other.
constexpr float restingGap = 2 * b2_polygonRadius - b2_linearSlop;
/// In tiles. Top-down, a box that is no farther into a one-way line than this is pushed out.
constexpr float oneWayDepth = 0.2F;
/// The part of a normal that must be against the way, for more than a slope to be in it.
constexpr float leastWallNormal = 0.85F;

float signOfKeys(bool negative, bool positive)
{
    return static_cast<float>(positive) - static_cast<float>(negative);
}

} // namespace

/// Its size is the outer one, with Box2D's skin.
b2Vec2 Character::halfSize() const
{
    const auto half = [this](double pixels) {
        return std::max(static_cast<float>(pixels / 2 / m_level->tilePixels()) * m_level->tileMeters() -
                            restingGap,
                        b2_linearSlop);
    };
    return {half(m_size.x), half(m_size.y)};
}

/// Rooms and treads are numbered anew in each terrain.
bool Character::settleAt(const reach::Terrain& terrain, Vec2 feet, double slack)
{
    std::optional<reach::Body> body = reach::bodyNear(terrain, feet, grown(Bounds::at(feet), slack));
    if (!body) {
        return false;
    }
    body->fallSpeed = m_motion.fallSpeed;
    if (m_motion.stance != reach::Stance::Airborne) {
        reach::step(terrain, m_level->figures(),
                    {.aim = body->feet, .climbs = m_motion.stance == reach::Stance::Climbing}, *body);
    }
    m_motion = *body;
    m_position = middleOf(m_motion);
    return true;
}

bool Character::enter(PlayLevel& level, Vec2 position, PlayStyle style)
{
    leave();
    m_level = &level;
    m_style = style;
    if (!m_route) {
        m_size = {level.figures().width, level.figures().height};
        m_position = position;
        const double skin = 4 * b2_polygonRadius / level.tileMeters() * level.tilePixels();
        if (style == PlayStyle::Platformer &&
            !settleAt(level.terrain(), position + Vec2{0, m_size.y / 2}, skin + m_size.x / 2)) {
            return false;
        }
    }
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = level.toMeters(m_position);
    definition.fixedRotation = true;
    definition.allowSleep = false;
    definition.gravityScale = 0;
    m_body = level.world().CreateBody(&definition);
    b2PolygonShape box;
    box.SetAsBox(halfSize().x, halfSize().y);
    m_body->CreateFixture(&box, 1)->SetFriction(0);
    level.world().SetContactListener(this);
    readContacts();
    return true;
}

void Character::leave()
{
    if (m_body != nullptr) {
        m_level->world().SetContactListener(nullptr);
        m_level->world().DestroyBody(std::exchange(m_body, nullptr));
    }
    m_touches.clear();
    m_sensors.clear();
    m_snag.reset();
}

void Character::reset(Vec2 position)
{
    leave();
    *this = {};
    m_position = position;
}

void Character::follow(std::shared_ptr<const reach::Route> route)
{
    reset({});
    m_route = std::move(route);
    m_motion = m_route->start;
    m_size = {m_route->figures.width, m_route->figures.height};
    m_position = middleOf(m_motion);
}

bool Character::isDead() const
{
    return m_style == PlayStyle::Platformer
               ? m_motion.stance == reach::Stance::Dead
               : m_level->terrain().isDeadlyAt(m_position + Vec2{0, m_size.y / 2});
}

void Character::steer(const PlayInput& input)
{
    m_heading = {signOfKeys(input.left, input.right), signOfKeys(input.down, input.up)};
    m_before = m_motion;
    Vec2 velocity;
    if (m_style == PlayStyle::TopDown) {
        b2Vec2 direction = m_heading;
        direction.Normalize();
        const double speed = m_level->figures().speed;
        velocity = {easedSpeed(m_walk.x, direction.x * speed, speed, secondsToFullSpeed),
                    easedSpeed(m_walk.y, -direction.y * speed, speed, secondsToFullSpeed)};
    } else {
        m_route ? runRoute() : obeyKeys(input);
        velocity = (m_motion.feet - m_before.feet) * playStepsPerSecond;
    }
    const double way = m_route ? velocity.x : m_heading.x;
    m_facing = std::abs(way) < 0.5 ? m_facing : way > 0 ? 1 : -1;
    const double meters = m_level->tileMeters() / m_level->tilePixels();
    m_body->SetLinearVelocity(
        {static_cast<float>(velocity.x * meters), static_cast<float>(-velocity.y * meters)});
}

void Character::obeyKeys(const PlayInput& input)
{
    // A seam in a wall catches a box that is pressed against it.
    m_heading.y =
        m_motion.stance == reach::Stance::Airborne && m_motion.fallSpeed >= 0 && m_heading.x != 0 ? -1 : 0;
    reach::Move move = m_controls.moveFor(input, m_motion, m_level->terrain(), m_level->figures(), m_ground);
    if (m_snag && b2Dot(m_snag->direction, m_heading) > 0) {
        move.aim.x = m_motion.feet.x;
        if (m_snag->direction.y != 0) {
            m_motion.fallSpeed = 0;
            return;
        }
    }
    reach::step(m_level->terrain(), m_level->figures(), move, m_motion);
}

/// A walk or a climb is divided into steps. The moves of a flight are made whole, just as they were proved.
void Character::runRoute()
{
    for (m_secondsDue += reach::stepSeconds; m_secondsDue > 0 && !hasRunRoute();) {
        reach::Move move = m_route->moves[m_nextMove];
        const double left = move.seconds - m_secondsIntoMove;
        move.seconds = std::min(left, reach::stepSeconds);
        m_secondsIntoMove = move.seconds == left ? 0 : m_secondsIntoMove + move.seconds;
        m_nextMove += move.seconds == left ? 1 : 0;
        m_secondsDue -= move.seconds;
        reach::step(*m_route->terrain, m_route->figures, move, m_motion);
    }
}

void Character::finishStep()
{
    if (m_style == PlayStyle::TopDown) {
        const b2Vec2 velocity = m_body->GetLinearVelocity();
        m_walk = Vec2{velocity.x, -velocity.y} * (m_level->tilePixels() / m_level->tileMeters());
        m_position = m_level->toMap(m_body->GetPosition());
    } else {
        m_position = middleOf(m_motion);
        m_body->SetTransform(m_level->toMeters(m_position), 0);
    }
    readContacts();
    if (m_route) {
        return;
    }
    if (m_style == PlayStyle::Platformer) {
        m_controls.follow(m_before, m_motion, m_level->figures(), m_ground);
    }
    noteSnag();
}

void Character::noteSnag()
{
    for (const b2Vec2 direction : {b2Vec2(m_heading.x, 0), b2Vec2(0, m_heading.y)}) {
        if (const std::optional<Vec2> point = snagTowards(direction)) {
            m_snag = {*point, m_body->GetPosition(), direction};
            return;
        }
    }
    // The solver opens and closes such a contact from step to step, so it counts until the box gets away.
    if (m_snag && (b2Dot(m_heading, m_snag->direction) <= 0 ||
                   b2Distance(m_body->GetPosition(), m_snag->position) > 2 * b2_polygonRadius)) {
        m_snag.reset();
    }
}

Character::Touch Character::touchOf(b2Contact& contact) const
{
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    const bool isFirst = contact.GetFixtureA()->GetBody() == m_body;
    const int last = contact.GetManifold()->pointCount - 1;
    return {isFirst ? contact.GetFixtureB() : contact.GetFixtureA(),
            isFirst ? -manifold.normal : manifold.normal, 0.5F * (manifold.points[0] + manifold.points[last]),
            -std::min(manifold.separations[0], manifold.separations[last])};
}

void Character::readContacts()
{
    // A step leaves the contacts as they were before it moved the bodies. One of no length only updates them.
    m_level->world().Step(0, 0, 0);
    m_touches.clear();
    m_sensors.clear();
    m_ground = {};
    for (const b2ContactEdge* edge = m_body->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!contact.IsTouching()) {
            continue;
        }
        b2Fixture& other =
            contact.GetFixtureA()->GetBody() == m_body ? *contact.GetFixtureB() : *contact.GetFixtureA();
        if (other.IsSensor()) {
            m_sensors.insert(m_level->originOf(other)->group->name);
            continue;
        }
        const Touch touch = touchOf(contact);
        if (const LevelFixture* origin = m_level->originOf(other);
            origin != nullptr && touch.normal.y > 0.1F) {
            m_ground = origin->material != nullptr ? *origin->material : Material();
        }
        if (contact.IsEnabled()) {
            m_touches.push_back(touch);
        }
    }
}

std::optional<Vec2> Character::snagTowards(b2Vec2 direction) const
{
    const b2Vec2 across = b2Abs(direction.Skew());
    std::optional<Vec2> snag;
    for (const Touch& touch : m_touches) {
        const float opposition = -b2Dot(touch.normal, direction);
        if (opposition < leastWallNormal) {
            continue;
        }
        // A wall meets a stretch of the box's side. A seam pushes squarely, but only on its very corner.
        const bool isSeam = touch.fixture->GetType() == b2Shape::e_polygon && opposition > 0.999F &&
                            std::abs(b2Dot(across, touch.point - m_body->GetPosition())) >=
                                b2Dot(across, halfSize()) - 2 * b2_polygonRadius;
        if (!isSeam) {
            return std::nullopt;
        }
        snag = m_level->toMap(touch.point);
    }
    return snag;
}

void Character::PreSolve(b2Contact* contact, const b2Manifold* /*previous*/)
{
    if (contact->GetFixtureA()->GetBody() == m_body || contact->GetFixtureB()->GetBody() == m_body) {
        contact->SetRestitution(0); // It bounces only off floors, by its controls.
    }
    const LevelFixture* origin = m_level->originOf(*contact->GetFixtureA());
    if (origin == nullptr || origin->kind != Box2dKind::OneWay ||
        contact->GetFixtureB()->GetBody() != m_body) {
        return;
    }
    // Left alone, Box2D would jerk the box through as soon as its middle had passed.
    contact->SetEnabled(m_style == PlayStyle::TopDown &&
                        touchOf(*contact).depth <= oneWayDepth * m_level->tileMeters());
}

} // namespace tileweld
