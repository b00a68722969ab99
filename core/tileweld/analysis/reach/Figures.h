#pragma once

#include "tileweld/model/Map.h"

namespace tileweld::reach {

/// The character, in pixels, seconds and degrees: an upright box that is placed by the middle of its feet.
struct Figures {
    double width = 0;
    double height = 0;
    double speed = 0;
    double jumpHeight = 0;
    double gravity = 0;
    double maxSlope = 0;

    /// Never quite 0, so that it can always get from one part of a ladder to the next.
    double rise() const { return std::max(jumpHeight, 0.001); }
    double takeOffSpeed() const { return std::sqrt(2 * gravity * rise()); }
    /// How far a whole jump carries before it comes down at that height above its start.
    double rangeAt(double above) const;
    CharacterSettings settings() const { return {width, height, speed, jumpHeight, gravity, maxSlope}; }
    bool operator==(const Figures&) const = default;
};

/// Each from `chosen`, else from the map's `tileweld.json`, else by the size of a tile.
Figures figuresOf(const Map& map, const CharacterSettings& chosen = {});
/// Throws Error if they make no sense together.
void checkFigures(const Figures& figures);
/// From text such as `width=12,jumpHeight=56`. Throws Error.
CharacterSettings parseCharacter(std::string_view text);
/// Whether touching the group kills.
bool isDeadly(const Map& map, std::string_view group);

} // namespace tileweld::reach
