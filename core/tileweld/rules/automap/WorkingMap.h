#pragma once

#include "tileweld/rules/automap/RuleMap.h"

#include <map>

namespace tileweld::automap {

/// A layer that rules read or write, kept apart from its map while they run.
struct WorkingLayer {
    Layer layer; ///< Its id is 0 if the map lacks it.
    bool isLocked = false;
    std::int64_t changes = 0; ///< Of its cells, so far.

    const TileGrid& cells() const { return layer.as<TileLayer>()->cells; }
    TileGrid& cells() { return layer.as<TileLayer>()->cells; }
};

/// The map that is being automapped, as one rule map after another sees it.
class WorkingMap {
public:
    explicit WorkingMap(Map map) : m_map(std::move(map)) {}

    /// Targets, gids and the border are this rule map's from now on. It outlives that. Throws Error.
    void turnTo(const RuleMap& ruleMap);
    /// With the layers that have been written, and on top the new ones in which something was placed.
    Map finish() &&;

    const RuleMap& ruleMap() const { return *m_ruleMap; }
    Map& map() { return m_map; }
    const Grid& grid() const { return m_map.grid; }
    Border border() const { return grid().infinite ? Border::Empty : m_ruleMap->options.border; }
    WorkingLayer& target(std::size_t index) { return *m_targets[index]; }
    const WorkingLayer& target(std::size_t index) const { return *m_targets[index]; }

    /// These read beyond the map as the border says.
    Gid at(std::size_t target, Cell cell) const;
    void readRow(std::size_t target, Cell first, std::span<Gid> gids) const;
    /// Where output for that cell goes, which may be outside the map.
    Cell wrapped(Cell cell) const;

    /// A gid of the rule map in this map's numbering, with its flips. Nothing for a tile that this map lacks.
    std::optional<Gid> translated(Gid gid) const;
    /// The same, but it adds the tileset if need be. Throws Error.
    std::optional<Gid> imported(Gid gid);

private:
    void findTilesets();

    Map m_map;
    std::map<std::pair<std::string, bool>, WorkingLayer> m_layers; ///< By name and kind.
    std::vector<WorkingLayer*> m_written; ///< In the order of their first output layers.
    const RuleMap* m_ruleMap = nullptr;
    std::vector<WorkingLayer*> m_targets;
    std::vector<int> m_tilesets; ///< For each of the rule map's, its index here or -1.
};

} // namespace tileweld::automap
