#pragma once

#include "tileweld/rules/automap/RuleMap.h"

#include <map>
#include <set>

namespace tileweld::automap {

/// What a tile means in a rule. The five special ones say so by their property `MatchType`.
enum class MatchType { Negate, Ignore, NonEmpty, Empty, Other, Tile, None };

MatchType matchTypeOf(const Map& map, Gid gid);

/// Turns what the layers hold in a rule's cells into its conditions and outputs.
class RuleCompiler {
public:
    /// It has its layers and options, and gains patterns and mistakes.
    explicit RuleCompiler(RuleMap& ruleMap);

    /// Both throw Error past the limit on a rule map's tiles.
    void compile(Rule& rule);
    void spend(std::int64_t tiles);

private:
    using LayerList = std::vector<const RuleLayer*>;
    using PatternList = std::vector<std::uint32_t>;
    struct OutputIndex {
        std::string name;
        double weight = 1;
        std::vector<std::size_t> layers;
    };

    MatchType typeOf(Gid gid, const Layer& layer, const CellRect& cells);
    std::uint32_t patternOf(const RuleLayer& layer, Gid gid);
    PatternList tilesUsed(const LayerList& layers, const std::vector<Cell>& cells);
    /// For the layers of one index and target. Returns whether they have an Ignore tile.
    bool addConditions(const LayerList& layers, const Rule& rule, std::vector<Condition>& conditions);
    Output outputOf(const OutputIndex& index, const Rule& rule);
    void findSelfDependence(Rule& rule);

    RuleMap& m_ruleMap;
    std::map<std::string, std::map<std::size_t, LayerList>> m_inputs; ///< By index and target.
    std::vector<OutputIndex> m_outputs;
    std::map<const Layer*, std::vector<CellRect>> m_objectCells;
    std::map<Pattern, std::uint32_t> m_patterns;
    std::map<Gid, MatchType> m_types;
    std::set<const Tileset*> m_reportedTilesets;
    std::int64_t m_spent = 0;
};

} // namespace tileweld::automap
