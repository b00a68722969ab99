#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

#include <bitset>
#include <functional>

// What in a map's collision will snag a body or upset an engine, and how to mend it.
namespace tileweld {

/// Of those about shapes, the gravest first.
enum class ProblemKind {
    Gap,
    SliverHole,
    SliverPolygon,
    Step,
    SelfCrossing,
    NoArea,
    NearMiss,
    Seam,
    ShortEdge,
    CornerContact,
    MixedLayer,
    NothingCollides,
    AnimatedShape,
    LevelJoint,
    DeadEnd,
    OutOfReach,
};
constexpr std::size_t problemKindCount = 16;
using ProblemKinds = std::bitset<problemKindCount>;

/// As scripts and the map's property spell it, such as "sliver-hole".
std::string_view nameOf(ProblemKind kind);

/// A note is worth a look, but is as often meant as not.
constexpr bool isNote(ProblemKind kind)
{
    return kind == ProblemKind::CornerContact || kind == ProblemKind::MixedLayer ||
           kind == ProblemKind::AnimatedShape;
}

/// The kinds that the map has turned off, in its property `collision_ignored_problems`.
ProblemKinds ignoredProblems(const Map& map);
void setProblemIgnored(Map& map, ProblemKind kind, bool isIgnored);
/// A warning for each word of that property that names no kind.
std::vector<Message> unknownProblemKinds(const Map& map);

/// A stretch of the map, in pixels. Both ends are the same for a point.
struct ProblemPlace {
    Vec2 from;
    Vec2 to;

    Vec2 middle() const { return (from + to) * 0.5; }
    bool operator==(const ProblemPlace&) const = default;
};

/// A part of the map that a designer could change.
struct Culprit {
    enum class Type { Tile, Object, Layer };

    Type type = Type::Tile;
    int owner = 0; ///< A tile's index into Map::tilesets; otherwise the layer's id.
    int item = 0;  ///< A tile's id, or an object's index in its layer.

    auto operator<=>(const Culprit&) const = default;
};

/// All the places of one kind that have one cause.
struct Problem {
    static constexpr std::size_t mostPlaces = 1000;

    ProblemKind kind = ProblemKind::Gap;
    std::string message;
    std::size_t count = 0;
    std::vector<ProblemPlace> places; ///< At least one, and up to mostPlaces of the `count`.
    std::vector<Culprit> culprits;    ///< Sorted. Empty where no one part is to blame.
    std::vector<Culprit> neighbours;  ///< Sorted. What the culprits meet at those places.
    std::string causeKey;             ///< Tells apart problems of one kind with the same culprits.

    /// Though the count and the wording may differ, as after an edit.
    bool hasSameCause(const Problem& other) const
    {
        return kind == other.kind && culprits == other.culprits && causeKey == other.causeKey;
    }
    bool operator==(const Problem&) const = default;
};

constexpr std::string_view acceptedProblemsName = "collision_accepted_problems";
/// Stores it in the map's property of that name. It is then left out for as long as its
/// cause shows in no more places than now.
void acceptProblem(Map& map, const Problem& problem);
bool isAccepted(const Map& map, const Problem& problem);
std::size_t acceptedProblemCount(const Map& map);
void forgetAcceptedProblems(Map& map);

/// A place where a floor passes onto another, and an engine can catch a body that slides across.
struct OpenSeam {
    Point at;
    std::string group;
    std::string otherGroup;
    bool isOntoPlatform = false; ///< The other floor is a one-way platform.
};

/// What an export target can take. Lengths are in pixels, and an edge must be longer.
struct EdgeLimit {
    std::string target;
    double polygonEdge = 0;
    double sensorEdge = 0;
    double lineEdge = 0;
    /// Empty unless the target is an engine. Without any such, every edge that groups share is a seam.
    std::function<std::vector<OpenSeam>(const Outlines&)> openSeams;
};

/// By kind, and the most frequent first. Past 100 causes of a kind, the others are summed up as one.
/// `collision` and `outlines` are the map's. Throws Cancelled.
std::vector<Problem> findProblems(const Map& map, const Collision& collision, const Outlines& outlines,
                                  std::span<const EdgeLimit> limits = {}, Progress* progress = nullptr);
/// Merges first, and so may throw Error too.
std::vector<Problem> findProblems(const Map& map, std::span<const EdgeLimit> limits = {},
                                  Progress* progress = nullptr);

struct ProblemFix {
    std::string title;
    /// Quick and pure. It is meant for the map that the fix was found for.
    std::function<Map(Map)> apply;
};

/// Each has been tried on the whole map, where it removed the problem and added nothing as grave. That costs
/// a merge and a check per attempt. Throws Cancelled.
std::vector<ProblemFix> safeFixes(const Map& map, const Problem& problem,
                                  std::span<const EdgeLimit> limits = {}, Progress* progress = nullptr);

} // namespace tileweld
