#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// Turns the gids of one map into those of another, adding to that map the tilesets that it lacks.
/// Both arguments outlive it.
class TilesetImport {
public:
    TilesetImport(const std::vector<MapTileset>& source, Map& target);

    /// Keeps the flip flags. 0 for a tile that no longer exists.
    Gid operator()(Gid gid);

private:
    std::size_t counterpartOf(const MapTileset& entry);

    const std::vector<MapTileset>& m_source;
    Map& m_target;
    std::vector<std::optional<std::size_t>> m_counterparts; ///< Indices into the target's, by the source's.
};

} // namespace tileweld
