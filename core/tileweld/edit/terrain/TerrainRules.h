#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// Whether sets of that type label place `index` of a WangId.
constexpr bool labelsPlace(WangType type, std::size_t index)
{
    return type == WangType::Mixed || (type == WangType::Corner) == (index % 2 == 1);
}

/// What one terrain set offers the brush. Colour 0 is "nothing", and the empty cell is its tile.
class TerrainRules {
public:
    struct Choice {
        Gid gid;
        double weight;
    };
    using Patterns = std::map<WangId, std::vector<Choice>>;

    TerrainRules(const MapTileset& entry, const WangSet& set);

    /// Every pattern that the brush can lay, with the tiles that show it.
    const Patterns& patterns() const { return m_patterns; }
    /// All 0 for a tile that is not in the set.
    WangId labelsOf(Gid gid) const;

    /// How many transitions lead from one colour to the other; nothing if no chain of tiles does.
    std::optional<int> distance(int from, int to) const;

    /// Whether any tile has the colour on a corner, or on an edge. For 0: any colour.
    bool isOnCorners(int color) const { return m_onCorners.at(static_cast<std::size_t>(color)); }
    bool isOnEdges(int color) const { return m_onEdges.at(static_cast<std::size_t>(color)); }
    bool usesPlace(std::size_t index) const { return index % 2 == 1 ? isOnCorners(0) : isOnEdges(0); }

private:
    void addPatterns(const Tileset& tileset, const WangSet& set);
    void measureDistances();

    Gid m_firstGid;
    std::map<int, WangId> m_labels;
    Patterns m_patterns;
    std::vector<bool> m_onCorners;
    std::vector<bool> m_onEdges;
    std::vector<std::vector<int>> m_distances; ///< -1 where there is no way.
};

} // namespace tileweld
