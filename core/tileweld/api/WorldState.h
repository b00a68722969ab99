#pragma once

#include "tileweld/World.h"
#include "tileweld/base/Error.h"
#include "tileweld/collision/chains/ChainTracker.h"
#include "tileweld/collision/query/Sources.h"
#include "tileweld/navigation/FreeSpace.h"
#include "tileweld/navigation/PathFinder.h"

#include <list>
#include <mutex>

namespace tileweld {

struct World::State {
    struct Level {
        std::string name;
        Shared<Map> map;
        Shared<Map> settled; ///< As the rules last saw it.
        Shared<Map> blank;   ///< Without layers. It stands in for the level while that is dropped.
        bool isAdded = true;
    };

    /// One of layerNames().
    struct EditableLayer {
        std::string name;
        int level;
        int id; ///< Of the map's layer.
        Grid grid;
        Vec2 offset;
        std::optional<std::size_t> value; ///< Into those of an LDtk IntGrid.
    };

    struct Walkways {
        explicit Walkways(double agentRadius) : radius(agentRadius) {}

        double radius;
        FreeSpace space;
        std::optional<PathFinder> finder; ///< Unless the collision has changed since.
    };

    /// `map` may be a world. Merges it.
    State(Map map, bool startsEmpty, std::vector<std::string> loadWarnings);

    /// Of the LDtk levels that have been edited.
    void runRules();
    /// The map or world to merge now.
    Shared<Map> current() const;
    /// Of `merged`. Any thread may ask.
    const SourceIndex& sources() const;
    /// Each throws WorldError if there is none.
    const EditableLayer& layerAt(int index) const;
    int levelCalled(std::string_view name) const;
    /// A world may place one map several times.
    void setAdded(std::string_view name, bool isAdded);

    const Map& mapOf(const EditableLayer& layer) const { return *levels[layer.level].map; }
    WorldError error(const std::string& place, const std::string& cause) const
    {
        return WorldError(Message{file, place, cause}.text());
    }

    std::filesystem::path file;
    std::optional<Map> world; ///< Without its levels.
    std::vector<Level> levels;
    std::vector<EditableLayer> layers;
    std::vector<std::string> warnings;

    bool mayHaveNewBounds = false; ///< Those of an infinite map follow its cells.
    Shared<Map> merged;
    Merger merger;
    ChainTracker chains;
    std::vector<CellArea> redrawn; ///< And not yet reported.
    std::list<Walkways> walkways;  ///< The last used first.
    mutable std::mutex sourcesMutex;
    mutable std::optional<SourceIndex> sourceIndex; ///< Built when first needed.
};

inline Vec2 fromPublic(Vector vector)
{
    return {vector.x, vector.y};
}

inline Vector toPublic(Vec2 vector)
{
    return {vector.x, vector.y};
}

inline Area toPublic(const Bounds& bounds)
{
    return bounds.isEmpty() ? Area() : Area{{bounds.left, bounds.top}, {bounds.right, bounds.bottom}};
}

/// Gives the result of `work`, and turns the core's errors into the public one.
template <typename Work>
auto withPublicErrors(const Work& work)
{
    try {
        return work();
    } catch (const Error& error) {
        throw WorldError(error.what());
    }
}

} // namespace tileweld
