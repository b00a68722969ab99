#pragma once

#include "tileweld/base/Text.h"
#include "tileweld/model/ProjectFile.h"

#include <array>

namespace tileweld {

/// One figure of the character, as `tileweld.json` and `--character` name it.
struct CharacterMeasure {
    std::string_view name;
    std::optional<double> CharacterSettings::* member;
    double least;
    double most;

    bool allows(double value) const { return value >= least && value <= most; }
    std::string demand() const
    {
        return "it must be a number from " + formatNumber(least) + " to " + formatNumber(most);
    }
};

inline constexpr std::array<CharacterMeasure, 6> characterMeasures{{
    {"width", &CharacterSettings::width, 1, 10'000},
    {"height", &CharacterSettings::height, 1, 10'000},
    {"speed", &CharacterSettings::speed, 1, 100'000},
    {"jumpHeight", &CharacterSettings::jumpHeight, 0, 100'000},
    {"gravity", &CharacterSettings::gravity, 1, 1'000'000},
    {"maxSlope", &CharacterSettings::maxSlope, 0, 80},
}};

} // namespace tileweld
