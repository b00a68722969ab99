#pragma once

#include "editor/features/play/world/Controls.h"
#include "editor/features/play/world/PlayLevel.h"
#include "tileweld/analysis/reach/Routes.h"

#include <set>

namespace tileweld {

/// An upright box. In a side view reach::step() moves it, as in the analysis, and its Box2D body goes along:
/// to push balls, and to tell the sensors, materials and seams that it meets. Top-down, Box2D moves it.
class Character : public b2ContactListener {
public:
    /// Gives it a body in that level, which must live until leave(). It keeps its speed. False if it has no
    /// room.
    bool enter(PlayLevel& level, Vec2 position, PlayStyle style);
    void leave();
    bool isInLevel() const { return m_body != nullptr; }
    /// Out of any level, at rest.
    void reset(Vec2 position);
    /// The same at the route's start. It then makes the route's moves, until one of those or a key ends it.
    void follow(std::shared_ptr<const reach::Route> route);
    bool isOnRoute() const { return m_route != nullptr; }
    /// It must then enter a level again.
    void leaveRoute() { m_route.reset(); }
    bool hasRunRoute() const { return m_route && m_nextMove == m_route->moves.size(); }

    /// These go before and after each step of the level's world.
    void steer(const PlayInput& input);
    void finishStep();

    /// Of its middle, in map pixels.
    Vec2 position() const { return m_position; }
    /// In pixels. It has none before its first level.
    Vec2 size() const { return m_size; }
    reach::Stance stance() const
    {
        return m_style == PlayStyle::Platformer ? m_motion.stance : reach::Stance::Airborne;
    }
    bool isGrounded() const { return stance() == reach::Stance::Standing; }
    bool isDead() const;
    /// -1 for left, 1 for right.
    int facing() const { return m_facing; }
    /// The names of the groups that sense it.
    const std::set<std::string>& sensors() const { return m_sensors; }
    /// Where a corner holds it back although nothing stands in its way.
    std::optional<Vec2> snag() const { return m_snag ? std::optional(m_snag->point) : std::nullopt; }

    void PreSolve(b2Contact* contact, const b2Manifold* previous) override;

private:
    struct Touch {
        b2Fixture* fixture;
        b2Vec2 normal; ///< Towards the character.
        b2Vec2 point;  ///< The middle of where they meet.
        float depth;
    };

    struct Snag {
        Vec2 point;
        b2Vec2 position; ///< Of the body.
        b2Vec2 direction;
    };

    bool settleAt(const reach::Terrain& terrain, Vec2 feet, double slack);
    void obeyKeys(const PlayInput& input);
    void runRoute();
    Touch touchOf(b2Contact& contact) const;
    void readContacts();
    void noteSnag();
    std::optional<Vec2> snagTowards(b2Vec2 direction) const;
    b2Vec2 halfSize() const;
    Vec2 middleOf(const reach::Body& body) const { return body.feet - Vec2{0, m_size.y / 2}; }

    PlayLevel* m_level = nullptr;
    b2Body* m_body = nullptr;
    PlayStyle m_style = PlayStyle::Platformer;
    Vec2 m_position;
    Vec2 m_size;
    Vec2 m_walk;            ///< Top-down, in px/s.
    b2Vec2 m_heading{0, 0}; ///< Where the keys and gravity push, as -1, 0 or 1, with y up.
    int m_facing = 1;

    reach::Body m_motion;
    reach::Body m_before; ///< This step.
    Controls m_controls;
    std::shared_ptr<const reach::Route> m_route;
    std::size_t m_nextMove = 0;
    double m_secondsIntoMove = 0;
    double m_secondsDue = 0;

    std::vector<Touch> m_touches;
    Material m_ground;
    std::set<std::string> m_sensors;
    std::optional<Snag> m_snag;
};

} // namespace tileweld
