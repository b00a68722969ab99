#pragma once

#include "tileweld/analysis/reach/Flight.h"

namespace tileweld::reach {

/// Steers a body by step() alone, so that its moves can be played again. It points to its first three
/// arguments.
class Pilot {
public:
    Pilot(const Terrain& terrain, const Figures& figures, std::span<const Goal> goals, const Body& body)
        : m_terrain(&terrain), m_figures(&figures), m_goals(goals), m_body(body)
    {
    }

    /// From now on it keeps `moves` and `track`.
    void record() { m_records = true; }
    /// Along the floor that it stands on, or within the hold that it hangs in.
    void goTo(Vec2 point);
    /// From the flight's start. Returns whether it has got to the target.
    bool fly(const Flight& flight) { return fly(flight, false); }
    /// The same at an even pace, as a player would, where that works too.
    bool flyCalmly(const Flight& flight);

    const Body& body() const { return m_body; }
    double seconds() const { return m_seconds; }

    std::vector<Move> moves;
    std::vector<Vec2> track; ///< Of its feet.

private:
    bool fly(const Flight& flight, bool isCalm);
    void make(const Move& move);
    void flyTo(const Waypoint& waypoint, bool isCalm);

    const Terrain* m_terrain;
    const Figures* m_figures;
    std::span<const Goal> m_goals;
    Body m_body;
    double m_seconds = 0;
    bool m_records = false;
};

} // namespace tileweld::reach
