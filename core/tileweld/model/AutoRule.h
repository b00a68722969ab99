#pragma once

#include "tileweld/geometry/Point.h"
#include "tileweld/grid/Cell.h"

#include <optional>
#include <string>
#include <vector>

namespace tileweld {

/// What an entry of a rule's pattern asks of its cell. A plain number asks for that value, 0 for nothing at
/// all, and the negative of any entry for its opposite.
namespace pattern {
constexpr int mostValue = 999;
constexpr int anything = 1000001;
constexpr int mostSize = 9;

constexpr int ofGroup(int group)
{
    return (mostValue + 1) * (group + 1);
}
} // namespace pattern

/// One of LDtk's auto-layer rules: where the values around a cell fit its pattern, it draws tiles.
struct AutoRule {
    /// Which lines are shifted by a cell, every other time that the modulo picks one.
    enum class Checker { None, Horizontal, Vertical };
    static constexpr int mostOctaves = 16;
    static constexpr double mostNoiseScale = 1000;

    int uid = 0;
    bool isActive = true;
    int size = 3;                                   ///< Cells along a side of the pattern; odd.
    std::vector<int> pattern = std::vector<int>(9); ///< Row by row.
    std::optional<int> outsideValue; ///< Of cells beyond the level. Without one, nothing fits there.
    bool flipsX = false;
    bool flipsY = false;
    bool breaksOnMatch = true; ///< No later rule draws in that cell.

    double chance = 1;
    Cell modulo{1, 1};
    Cell moduloOffset;
    Checker checker = Checker::None;
    bool hasNoise = false;
    int noiseSeed = 0;
    double noiseScale = 0.2;
    int noiseOctaves = 2;

    /// Tile ids. One choice is drawn at random, with all its tiles.
    std::vector<std::vector<int>> choices;
    bool isStamp = false; ///< The tiles of a choice lie as they do in the sheet.
    Vec2 pivot;           ///< Of a stamp, from 0 to 1.
    double alpha = 1;
    Cell shift;      ///< Pixels.
    Cell leastShift; ///< Of a further, random one.
    Cell mostShift;

    bool operator==(const AutoRule&) const = default;
};

struct RuleGroup {
    int uid = 0;
    std::string name;
    bool isActive = true;
    bool isOptional = false;         ///< It runs only in the levels that switch it on.
    std::vector<std::string> biomes; ///< With any, it runs only in levels whose biome field has one of them.
    bool needsAllBiomes = false;
    std::vector<AutoRule> rules; ///< The first is tried first, and drawn on top.

    bool operator==(const RuleGroup&) const = default;
};

} // namespace tileweld
