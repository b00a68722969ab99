#include "editor/features/play/world/PlayWorld.h"

#include "render/QtTypes.h"

namespace tileweld {
namespace {

/// From the end of what is loaded: bodies stop at the first, and the next level is asked for at the second.
constexpr double levelMarginTiles = 2;
constexpr double levelLeadTiles = 24;

} // namespace

void PlayWorld::dropCharacter(Vec2 point)
{
    m_start = point;
    m_character.reset(point);
    placeCharacter();
}

void PlayWorld::runRoute(std::shared_ptr<const reach::Route> route)
{
    m_character.follow(std::move(route));
    m_start = m_character.position();
    m_style = PlayStyle::Platformer;
    if (m_level) {
        applyStyle();
    }
    placeCharacter();
}

void PlayWorld::leaveRoute()
{
    if (m_character.isOnRoute()) {
        m_character.leaveRoute();
        placeCharacter();
    }
}

void PlayWorld::placeCharacter()
{
    m_character.leave();
    m_isBuried = false;
    if (!m_level || !m_level->covers(m_character.position(), levelMarginTiles)) {
        return;
    }
    // One that has been resized keeps its feet where they were.
    const Vec2 size{m_level->figures().width, m_level->figures().height};
    const Vec2 middle =
        m_character.position() + Vec2{0, m_character.size().y > 0 ? (m_character.size().y - size.y) / 2 : 0};
    const std::optional<Vec2> room =
        m_character.isOnRoute() ? middle : m_level->roomNear(middle, size * (1 / m_level->tilePixels()));
    m_isBuried = !room || !m_character.enter(*m_level, *room, m_style);
}

bool PlayWorld::dropBall(Vec2 point)
{
    if (!m_level || !m_level->covers(point, levelMarginTiles)) {
        return false;
    }
    const std::optional<Vec2> room = m_level->roomNear(point, Vec2{2, 2} * Ball::radius);
    if (!room) {
        return false;
    }
    if (m_balls.size() == mostBalls) {
        m_level->world().DestroyBody(m_balls.front().body);
        m_balls.pop_front();
    }
    addBody(m_balls.emplace_back(Ball{*room}));
    applyStyle();
    return true;
}

void PlayWorld::addBody(Ball& ball)
{
    const float tile = m_level->tileMeters();
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = m_level->toMeters(ball.position);
    definition.angle = ball.angle;
    definition.linearVelocity = tile * ball.velocity;
    definition.angularVelocity = ball.spin;
    definition.angularDamping = 0.5F;
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(Ball::radius) * tile;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.density = 0.5F;
    fixture.friction = 0.6F;
    fixture.restitution = 0.5F;
    fixture.restitutionThreshold = 2 * tile;
    ball.body = m_level->world().CreateBody(&definition);
    ball.body->CreateFixture(&fixture);
}

void PlayWorld::setStyle(PlayStyle style)
{
    if (std::exchange(m_style, style) != style && m_level) {
        m_character.leaveRoute();
        applyStyle();
        placeCharacter();
    }
}

void PlayWorld::applyStyle()
{
    const bool isTopDown = m_style == PlayStyle::TopDown;
    m_level->world().SetGravity(
        {0, isTopDown ? 0
                      : static_cast<float>(-m_level->figures().gravity / m_level->tilePixels()) *
                            m_level->tileMeters()});
    for (const Ball& ball : m_balls) {
        ball.body->SetLinearDamping(isTopDown ? 1 : 0.1F);
        ball.body->SetAwake(true);
    }
}

void PlayWorld::setLevel(std::shared_ptr<PlayLevel> level)
{
    m_character.leave();
    m_level = std::move(level);
    std::erase_if(m_balls, [this](const Ball& ball) {
        return !m_level || !m_level->covers(ball.position, levelMarginTiles) ||
               m_level->isSolidAt(ball.position);
    });
    if (m_level) {
        std::ranges::for_each(m_balls, [this](Ball& ball) { addBody(ball); });
        applyStyle();
    }
    placeCharacter();
}

bool PlayWorld::needsLevel() const
{
    return !m_level || !m_level->covers(m_character.position(), levelLeadTiles);
}

Bounds PlayWorld::playground() const
{
    Bounds bounds = m_level->extent();
    bounds.include(m_start);
    return bounds;
}

Bounds PlayWorld::areaToShow() const
{
    Bounds bounds = playground();
    const Vec2 at = m_character.position();
    if (m_style == PlayStyle::TopDown || at.y < bounds.bottom) {
        bounds.include(grown(Bounds::at(at), m_level->tilePixels()));
    }
    return bounds;
}

bool PlayWorld::isLost(Vec2 point) const
{
    // More than a jump from the top row.
    const double leeway =
        2 * m_level->tilePixels() + m_level->figures().jumpHeight + m_level->figures().height;
    return !grown(playground(), leeway).touches(Bounds::at(point));
}

void PlayWorld::step(const PlayInput& input)
{
    if (input != PlayInput()) {
        leaveRoute();
    }
    if (!m_character.isInLevel() || !m_level->covers(m_character.position(), levelMarginTiles)) {
        return;
    }
    constexpr int velocityIterations = 8;
    constexpr int positionIterations = 3;
    m_character.steer(input);
    m_level->world().Step(playStepSeconds, velocityIterations, positionIterations);
    m_character.finishStep();
    moveBalls();
    if (m_character.isDead()) {
        ++m_deathCount;
        dropCharacter(m_start);
    } else if (m_character.isOnRoute()) {
        if (m_character.hasRunRoute()) {
            ++m_arrivalCount;
            m_lastArrival = m_character.position() + Vec2{0, m_character.size().y / 2};
            leaveRoute();
        }
    } else if (isLost(m_character.position())) {
        ++m_fallCount;
        dropCharacter(m_start);
    } else if (m_level->isSolidAt(m_character.position())) {
        placeCharacter(); // It was squeezed through an edge.
    }
}

void PlayWorld::moveBalls()
{
    for (Ball& ball : m_balls) {
        b2Body& body = *ball.body;
        ball = {m_level->toMap(body.GetPosition()), body.GetAngle(),
                1 / m_level->tileMeters() * body.GetLinearVelocity(), body.GetAngularVelocity(), &body};
        if (isLost(ball.position) || !m_level->covers(ball.position, levelMarginTiles)) {
            m_level->world().DestroyBody(std::exchange(ball.body, nullptr));
        }
    }
    std::erase_if(m_balls, [](const Ball& ball) { return ball.body == nullptr; });
}

} // namespace tileweld
