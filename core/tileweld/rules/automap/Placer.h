#pragma once

#include "tileweld/rules/automap/WorkingMap.h"

#include <set>

namespace tileweld::automap {

/// Writes the output of one rule map after another into the working map.
class Placer {
public:
    explicit Placer(WorkingMap& map);

    /// What `DeleteTiles` does.
    void eraseUnderInput(const CellRegion& area);
    /// Forgets what the last rule has covered.
    void startRule() { m_covered.clear(); }
    /// With `chosen`, which may be null, after the output that the rule always has. False if that would
    /// overlap where it must not. Throws Error past a limit.
    bool place(const Rule& rule, const Output* chosen, Cell position);

    /// The names of the tile layers that have been written to.
    std::set<std::string> takeWrittenLayers();

private:
    std::size_t targetOf(const LayerOutput& part) const;
    bool claimCells(Cell position);
    void placeTiles(const LayerOutput& part, WorkingLayer& target, Cell position);
    void placeObjects(const LayerOutput& part, WorkingLayer& target, Vec2 shift);
    void copyProperties(const LayerOutput& part, Layer& target);
    void numberNewObjects();

    WorkingMap& m_map;
    CellRect m_writable;
    std::map<std::size_t, TileGrid> m_covered; ///< By target, as masks.
    std::set<const WorkingLayer*> m_written;
    std::int64_t m_objectCount = 0;
    // Of the present match.
    std::vector<const LayerOutput*> m_parts;
    std::vector<MapObject*> m_newObjects;
};

} // namespace tileweld::automap
