#pragma once

#include "tileweld/analysis/reach/Places.h"
#include "tileweld/analysis/reach/TerrainBuilder.h"
#include "tileweld/collision/Merger.h"

namespace tileweld::reach {

enum class Gait : std::uint8_t { Walk, Jump, Drop, Climb };
/// Such as "jump".
std::string_view nameOf(Gait gait);

/// A way to a foothold or a goal, which the character has been steered along.
struct Link {
    std::uint32_t target = none; ///< As a Flight's.
    Gait gait = Gait::Walk;
    Vec2 from;
    Vec2 to;
    double seconds = 0;

    bool operator==(const Link&) const = default;
};

/// The link that a flight makes, if the character can fly it.
std::optional<Link> provenLink(const Terrain& terrain, const Figures& figures, std::span<const Goal> goals,
                               const Flight& flight);

/// All that one foothold leads to.
struct Exits {
    std::vector<Link> links;
    Bounds seen; ///< Nothing outside bears on them.
};

enum class Access : std::uint8_t {
    OutOfReach,
    Reachable,
    Trap, ///< It is reachable, but leads neither back to the start nor to a goal.
};
/// Such as "out-of-reach".
std::string_view nameOf(Access access);

/// Where a character can get to in a level. It never changes, and may go to any thread.
struct Reach {
    Figures figures;
    Collision collision;
    std::shared_ptr<const Terrain> terrain;
    std::optional<Body> start;
    std::string obstacle; ///< Why there is no start.
    std::vector<Goal> goals;
    std::vector<Exits> exits;   ///< By foothold, and last the start's.
    std::vector<Access> access; ///< By foothold, and then by goal.

    std::uint32_t startIndex() const { return terrain->footholdCount(); }
    bool reaches(std::uint32_t target) const { return access[target] != Access::OutOfReach; }
    bool reachesGoal(std::size_t goal) const
    {
        return access[terrain->footholdCount() + goal] != Access::OutOfReach;
    }
    /// The start too.
    std::vector<std::uint32_t> reachedSources() const;
    /// For each foothold and goal, whether links lead from it to one of those.
    std::vector<bool> leadingTo(std::vector<std::uint32_t> targets) const;
};

struct Question {
    CharacterSettings character; ///< It beats the project's.
    std::optional<Vec2> from;    ///< In place of the start object.
    std::optional<Vec2> to;      ///< A last goal.
};

/// Works out the reach of a map or world as that is edited. Only the jumps near a change are tried again. Use
/// it from one thread at a time.
class Analyser {
public:
    /// Throws Error for a character that makes no sense or past a limit, or Cancelled.
    Reach reachOf(const Shared<Map>& map, const Question& question = {}, Progress* progress = nullptr);

private:
    bool isInWall(const Map& map, Vec2 point) const;
    void placeStart(const Map& map, const Question& question, Reach& reach) const;
    std::vector<std::uint32_t> keepUnchangedExits(Reach& reach, const std::vector<std::uint64_t>& keys) const;

    Merger m_merger;
    std::optional<TerrainBuilder> m_builder;
    Reach m_last;
    std::vector<std::uint64_t> m_lastKeys; ///< By foothold: hashes of their shapes.
};

} // namespace tileweld::reach
