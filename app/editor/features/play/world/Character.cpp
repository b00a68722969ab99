#include "editor/features/play/world/Character.h"

namespace tileweld {
namespace {

// In tiles and seconds.
constexpr float characterSpeed = 7.3F;
constexpr float groundAcceleration = 70;
constexpr float airAcceleration = 45;
constexpr float jumpHeight = 4.2F;
constexpr float fastestFall = 24;
/// Up to this far, it keeps to a floor that drops away and is lifted onto a one-way platform.
constexpr float footReach = 0.2F;
/// Less friction than this lowers the acceleration in proportion, and more the speed.
constexpr double plainFriction = 0.6;
constexpr float slowestBounce = 2;
constexpr int jumpGraceSteps = playStepsPerSecond / 10;
/// The upward part of a floor's normal. Slopes up to 55° are floors.
constexpr float leastFloorNormal = 0.57F;
/// The part of a normal that must be against the way, for more than such a slope to be in it.
constexpr float leastWallNormal = 0.85F;

float approached(float speed, float target, float acceleration)
{
    const float most = acceleration * playStepSeconds;
    return speed + std::clamp(target - speed, -most, most);
}

float signOfKeys(bool negative, bool positive)
{
    return static_cast<float>(positive) - static_cast<float>(negative);
}

class NearestFloor : public b2RayCastCallback {
public:
    NearestFloor(const PlayLevel& level, bool skipsOneWay) : m_level(level), m_skipsOneWay(skipsOneWay) {}

    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& normal,
                        float fraction) override
    {
        const LevelFixture* origin = m_level.originOf(*fixture);
        if (origin == nullptr || fixture->IsSensor() || normal.y < leastFloorNormal ||
            (m_skipsOneWay && origin->kind == Box2dKind::OneWay)) {
            return -1;
        }
        m_fraction = std::min(m_fraction.value_or(1), fraction);
        return fraction;
    }

    /// Of the shortest ray so far.
    std::optional<float> fraction() const { return m_fraction; }

private:
    const PlayLevel& m_level;
    bool m_skipsOneWay;
    std::optional<float> m_fraction;
};

} // namespace

b2Vec2 Character::halfSize() const
{
    return m_level->tileMeters() / 2 * b2Vec2(static_cast<float>(size.x), static_cast<float>(size.y));
}

void Character::enter(PlayLevel& level, Vec2 position)
{
    leave();
    m_level = &level;
    m_position = position;
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = level.toMeters(position);
    definition.fixedRotation = true;
    definition.allowSleep = false;
    definition.gravityScale = 0; // On a slope it must pull into the floor, or the box would slide down.
    m_body = level.world().CreateBody(&definition);
    b2PolygonShape box;
    box.SetAsBox(halfSize().x, halfSize().y);
    m_body->CreateFixture(&box, 1)->SetFriction(0);
    level.world().SetContactListener(this);
    readContacts();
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

void Character::steer(const PlayInput& input, PlayStyle style)
{
    m_style = style;
    m_heading = {signOfKeys(input.left, input.right),
                 style == PlayStyle::TopDown ? signOfKeys(input.down, input.up) : -1};
    m_facing = m_heading.x != 0 ? static_cast<int>(m_heading.x) : m_facing;
    if (style == PlayStyle::Platformer) {
        runAndJump(input);
    } else {
        b2Vec2 direction = m_heading;
        direction.Normalize();
        m_velocity = {approached(m_velocity.x, direction.x * characterSpeed, groundAcceleration),
                      approached(m_velocity.y, direction.y * characterSpeed, groundAcceleration)};
    }
    m_input = input;
    m_body->SetLinearVelocity(m_level->tileMeters() * m_velocity);
}

void Character::runAndJump(const PlayInput& input)
{
    m_stepsLeftOfPress = input.up && !m_input.up ? jumpGraceSteps : std::max(m_stepsLeftOfPress - 1, 0);
    m_stepsLeftToJump = m_ground ? jumpGraceSteps : std::max(m_stepsLeftToJump - 1, 0);
    if (m_stepsLeftOfPress > 0 && m_stepsLeftToJump > 0) {
        m_stepsLeftOfPress = m_stepsLeftToJump = 0;
        m_velocity.y = std::sqrt(2 * playGravity * jumpHeight);
        m_isJumping = true;
        m_ground.reset();
    }
    const float pull = playGravity * playStepSeconds;
    if (m_ground) {
        const b2Vec2 forward = b2Cross(*m_ground, 1);
        const auto grip = static_cast<float>(
            std::clamp(m_groundMaterial.friction.value_or(plainFriction) / plainFriction, 0.02, 4.0));
        const float speed =
            approached(b2Dot(m_velocity, forward), m_heading.x * characterSpeed / std::max(grip, 1.0F),
                       groundAcceleration * std::min(grip, 1.0F));
        m_velocity = speed * forward - pull * *m_ground;
    } else {
        // Letting go of the key cuts a jump short.
        const float weight = m_isJumping && m_velocity.y > 0 && !input.up ? 4 : 1;
        m_velocity = {approached(m_velocity.x, m_heading.x * characterSpeed, airAcceleration),
                      std::max(m_velocity.y - weight * pull, -fastestFall)};
    }
}

void Character::finishStep()
{
    const bool wasGrounded = isGrounded();
    const b2Vec2 steered = m_velocity;
    m_velocity = 1 / m_level->tileMeters() * m_body->GetLinearVelocity();
    readContacts();
    if (wasGrounded && !m_ground) {
        stayOnGround();
    } else if (!wasGrounded && m_ground) {
        land(steered);
    }
    m_position = m_level->toMap(m_body->GetPosition());
    noteSnag();
}

void Character::land(b2Vec2 steered)
{
    m_velocity = steered.x * b2Cross(*m_ground, 1); // The fall does not become a slide.
    const float rebound = -b2Dot(steered, *m_ground) *
                          static_cast<float>(std::min(m_groundMaterial.restitution.value_or(0), 1.0));
    if (rebound > slowestBounce) {
        m_velocity += rebound * *m_ground;
        m_isBouncing = true;
        m_ground.reset();
    }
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

void Character::stayOnGround()
{
    m_velocity.y = std::min(m_velocity.y, 0.0F); // A crest is no ramp.
    const b2Vec2 reach(0, -footReach * m_level->tileMeters());
    NearestFloor floor(*m_level, m_input.down);
    for (const float side : {-halfSize().x, halfSize().x}) {
        const b2Vec2 foot = m_body->GetPosition() + b2Vec2(side, -halfSize().y);
        m_level->world().RayCast(&floor, foot, foot + reach);
    }
    if (floor.fraction()) {
        const b2Vec2 restingGap(0, 2 * b2_polygonRadius - b2_linearSlop);
        m_body->SetTransform(m_body->GetPosition() + *floor.fraction() * reach + restingGap, 0);
        readContacts();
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
    for (const b2ContactEdge* edge = m_body->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!contact.IsTouching() || !contact.IsEnabled()) {
            continue;
        }
        b2Fixture& other =
            contact.GetFixtureA()->GetBody() == m_body ? *contact.GetFixtureB() : *contact.GetFixtureA();
        if (other.IsSensor()) {
            m_sensors.insert(m_level->originOf(other)->group->name);
        } else {
            m_touches.push_back(touchOf(contact));
        }
    }

    // Of two floors, it follows the one that rises more where it is going.
    m_ground.reset();
    for (const Touch& touch : m_touches) {
        const bool isLeaving = (m_isJumping || m_isBouncing) && b2Dot(m_velocity, touch.normal) > 1;
        if (m_style == PlayStyle::Platformer && touch.normal.y >= leastFloorNormal && !isLeaving &&
            (!m_ground || (touch.normal.x - m_ground->x) * static_cast<float>(m_facing) < 0)) {
            m_ground = touch.normal;
            const LevelFixture* origin = m_level->originOf(*touch.fixture);
            m_groundMaterial =
                origin != nullptr && origin->material != nullptr ? *origin->material : Material();
        }
    }
    m_isJumping = m_isJumping && !m_ground;
    m_isBouncing = m_isBouncing && !m_ground;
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
        contact->SetRestitution(0); // It bounces only in land(), and so never off a wall.
    }
    const LevelFixture* origin = m_level->originOf(*contact->GetFixtureA());
    if (origin == nullptr || origin->kind != Box2dKind::OneWay ||
        contact->GetFixtureB()->GetBody() != m_body) {
        return;
    }
    // Left alone, Box2D would jerk the box on top as soon as its middle had passed.
    const Touch touch = touchOf(*contact);
    const bool drops = m_style == PlayStyle::Platformer && m_input.down && touch.normal.y >= leastFloorNormal;
    contact->SetEnabled(!drops && touch.depth <= footReach * m_level->tileMeters());
}

} // namespace tileweld
