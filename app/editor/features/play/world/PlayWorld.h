#pragma once

#include "editor/features/play/world/Character.h"

#include <deque>

namespace tileweld {

struct Ball {
    static constexpr double radius = 0.3; ///< Tiles.

    Vec2 position;         ///< Map pixels.
    float angle = 0;       ///< Radians, anticlockwise on screen.
    b2Vec2 velocity{0, 0}; ///< Tiles per second, with y up.
    float spin = 0;
    b2Body* body = nullptr;
};

/// The character and the balls, in a level that can be exchanged under them. It knows no clock and no widget.
class PlayWorld {
public:
    static constexpr std::size_t mostBalls = 48;

    /// The character also returns here after leaving the map, or dying. `point` is its middle, in map pixels.
    void dropCharacter(Vec2 point);
    /// Drops it at the route's start and has it run the route. Any key takes over.
    void runRoute(std::shared_ptr<const reach::Route> route);
    void leaveRoute();
    /// False if there is no room there, or that part of the map is not loaded. Past the most, the oldest
    /// goes.
    bool dropBall(Vec2 point);
    void setStyle(PlayStyle style);

    /// With null, everything waits.
    void setLevel(std::shared_ptr<PlayLevel> level);
    PlayLevel* level() const { return m_level.get(); }
    /// Whether it is time to load the character's neighbourhood.
    bool needsLevel() const;

    /// One of playStepsPerSecond. Nothing moves while the character is at the end of what is loaded.
    void step(const PlayInput& input);

    const Character& character() const { return m_character; }
    const std::deque<Ball>& balls() const { return m_balls; }
    /// The character is inside a wall with no room near, and waits for a level that has some.
    bool isBuried() const { return m_isBuried; }
    /// How often it has left the map.
    int fallCount() const { return m_fallCount; }
    int deathCount() const { return m_deathCount; }
    /// How many routes it has run to their end, and where its feet were then.
    int arrivalCount() const { return m_arrivalCount; }
    Vec2 lastArrival() const { return m_lastArrival; }
    /// The map, and the character unless it is falling off it. Needs a level.
    Bounds areaToShow() const;

private:
    /// Around the map and the starting point.
    Bounds playground() const;
    void placeCharacter();
    void addBody(Ball& ball);
    void applyStyle();
    void moveBalls();
    bool isLost(Vec2 point) const;

    std::shared_ptr<PlayLevel> m_level;
    PlayStyle m_style = PlayStyle::Platformer;
    Character m_character;
    Vec2 m_start;
    bool m_isBuried = false;
    int m_fallCount = 0;
    int m_deathCount = 0;
    int m_arrivalCount = 0;
    Vec2 m_lastArrival;
    std::deque<Ball> m_balls;
};

} // namespace tileweld
