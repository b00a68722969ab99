#pragma once

#include "tileweld/model/Map.h"

#include <set>

// Saying what the things that a selector picks do, without touching them.
namespace tileweld {

enum class Scope { ThisMap, WholeGame };

/// What rules for that very selector say in this map, or else the layer's own properties.
OwnSettings chosenSettings(const Map& map, const Selector& selector);
/// Whether those come from a rule for every map.
bool isChosenForGame(const Map& map, const Selector& selector);

/// Whether choose() must write a rule. Otherwise it sets a layer's properties, which Tiled keeps.
bool needsRule(const Map& map, const Selector& selector, Scope scope);

/// Replaces what has been chosen for the selector. If that needs a rule, the map has a `tileweld.json`.
void choose(Map& map, const Selector& selector, Scope scope, const OwnSettings& settings);

/// Gives those groups those bits in every level. The map has a `tileweld.json`.
void pinBits(Map& map, const std::map<std::string, int>& bits);

/// These two hold in every level. The map has a `tileweld.json`.
void setGroupDeadly(Map& map, const std::string& group, bool isDeadly);
CharacterSettings& editCharacter(Map& map);

/// The other groups keep their roles. `inUse` are the map's. For the whole game, the map has a
/// `tileweld.json`.
void setGroupSenses(Map& map, const std::string& group, bool senses, Scope scope,
                    std::set<std::string> inUse);

} // namespace tileweld
