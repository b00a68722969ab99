#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// One layer in two versions of a map. Where a version lacks it, or has another kind of layer under its id,
/// that side's `layer` is null and it counts as empty.
struct LayerDiff {
    PlacedLayer before;
    PlacedLayer after;
    std::vector<CellRect> cells; ///< Around the cells that differ, at most one for each chunk, in order.
    /// A changed object is in both. They are in the order of their layers.
    std::vector<const MapObject*> removedObjects;
    std::vector<const MapObject*> addedObjects;
    std::vector<const MapObject*> reorderedObjects; ///< Unchanged, but drawn at another turn.
};

/// What differs between two versions of a map. Working it out costs what was written in between, not the
/// map's size. It keeps both versions, copies cheaply and may go to any thread.
class MapDiff {
public:
    /// Between two empty maps.
    MapDiff() : MapDiff({}, {}) {}
    MapDiff(Shared<Map> before, Shared<Map> after);

    const Shared<Map>& before() const { return m_before; }
    const Shared<Map>& after() const { return m_after; }

    /// Every layer of after() in drawing order, changed or not, and then those that only before() has.
    const std::vector<LayerDiff>& layers() const { return *m_layers; }
    /// The same for Map::flatLayers().
    const std::vector<LayerDiff>& flatLayers() const { return *m_flatLayers; }
    /// Whether some gid may stand for another tile, or a tile has changed.
    bool changesTilesets() const { return m_changesTilesets; }

    /// This diff, if it starts from `seen`. Otherwise the one that does, for a listener that has missed some.
    MapDiff since(const Shared<Map>& seen) const;

private:
    Shared<Map> m_before;
    Shared<Map> m_after;
    Shared<std::vector<LayerDiff>> m_layers;
    Shared<std::vector<LayerDiff>> m_flatLayers;
    bool m_changesTilesets;
};

} // namespace tileweld
