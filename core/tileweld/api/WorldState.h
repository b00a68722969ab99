#pragma once

#include "tileweld/World.h"
#include "tileweld/base/Error.h"
#include "tileweld/collision/chains/ChainTracker.h"

namespace tileweld {

struct World::State {
    struct EditableLayer {
        std::string name;
        Vec2 offset;
        TileGrid* cells; ///< In `map`, whose list of layers never changes.
    };

    Map map;
    std::vector<EditableLayer> layers;
    std::vector<std::string> warnings;
    Merger merger;
    ChainTracker chains;

    /// Throws WorldError.
    const EditableLayer& layerAt(int index) const;
    WorldError error(const std::string& place, const std::string& cause) const
    {
        return WorldError(Message{map.path, place, cause}.text());
    }
};

inline Vec2 fromPublic(Vector vector)
{
    return {vector.x, vector.y};
}

inline Vector toPublic(Vec2 vector)
{
    return {vector.x, vector.y};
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
