#pragma once

#include "editor/features/play/world/PlayInput.h"
#include "editor/features/play/world/PlayLevel.h"

#include <set>

namespace tileweld {

/// An upright box without friction, steered by setting its velocity, as most games do it.
class Character : public b2ContactListener {
public:
    /// In tiles. It passes through a gap of one.
    static constexpr Vec2 size{0.7, 0.9};

    /// Gives it a body in that level, which must live until leave(). It keeps its speed.
    void enter(PlayLevel& level, Vec2 position);
    void leave();
    bool isInLevel() const { return m_body != nullptr; }
    /// Out of any level, at rest.
    void reset(Vec2 position);

    /// These go before and after each step of the level's world.
    void steer(const PlayInput& input, PlayStyle style);
    void finishStep();

    /// Of its middle, in map pixels.
    Vec2 position() const { return m_position; }
    bool isGrounded() const { return m_ground.has_value(); }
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

    Touch touchOf(b2Contact& contact) const;
    void readContacts();
    void runAndJump(const PlayInput& input);
    void land(b2Vec2 steered);
    void stayOnGround();
    void noteSnag();
    std::optional<Vec2> snagTowards(b2Vec2 direction) const;
    b2Vec2 halfSize() const;

    PlayLevel* m_level = nullptr;
    b2Body* m_body = nullptr;
    Vec2 m_position;
    b2Vec2 m_velocity{0, 0}; ///< Tiles per second, with y up.
    b2Vec2 m_heading{0, 0};  ///< Where the keys and gravity push, as -1, 0 or 1.
    int m_facing = 1;
    PlayStyle m_style = PlayStyle::Platformer;
    PlayInput m_input;

    std::vector<Touch> m_touches;
    std::optional<b2Vec2> m_ground; ///< Its normal.
    Material m_groundMaterial;
    bool m_isJumping = false;
    bool m_isBouncing = false;
    int m_stepsLeftToJump = 0;  ///< From a ledge that it has just left.
    int m_stepsLeftOfPress = 0; ///< Of the jump key, just before it lands.
    std::set<std::string> m_sensors;
    std::optional<Snag> m_snag;
};

} // namespace tileweld
