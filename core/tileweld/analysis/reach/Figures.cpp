#include "tileweld/analysis/reach/Figures.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/model/CharacterMeasures.h"

#include <algorithm>

namespace tileweld::reach {

double Figures::rangeAt(double above) const
{
    return speed * (takeOffSpeed() + std::sqrt(2 * gravity * std::max(rise() - above, 0.0))) / gravity;
}

Figures figuresOf(const Map& map, const CharacterSettings& chosen)
{
    const double tile = std::max(std::min(map.grid.tileWidth, map.grid.tileHeight), 1);
    const CharacterSettings own =
        map.settingsFile() != nullptr ? map.settingsFile()->character : CharacterSettings();
    const auto figure = [&](std::optional<double> CharacterSettings::* member, double fallback) {
        return (chosen.*member).value_or((own.*member).value_or(fallback));
    };
    // It passes through a gap of one tile, and jumps onto a ledge of four.
    return {figure(&CharacterSettings::width, 7 * tile / 10),
            figure(&CharacterSettings::height, 9 * tile / 10),
            figure(&CharacterSettings::speed, 73 * tile / 10),
            figure(&CharacterSettings::jumpHeight, 42 * tile / 10),
            figure(&CharacterSettings::gravity, 55 * tile),
            figure(&CharacterSettings::maxSlope, 55)};
}

void checkFigures(const Figures& figures)
{
    constexpr double longestJumpSeconds = 20;
    if (const double seconds = 2 * figures.takeOffSpeed() / figures.gravity; seconds > longestJumpSeconds) {
        throw Error({.place = "the character",
                     .cause = "with a gravity of " + formatNumber(figures.gravity) + " px/s², a jump of " +
                              formatNumber(figures.jumpHeight) + " px lasts " +
                              formatNumber(std::ceil(seconds)) + " s; the limit is " +
                              formatNumber(longestJumpSeconds) + " s"});
    }
}

CharacterSettings parseCharacter(std::string_view text)
{
    CharacterSettings settings;
    for (const std::string_view word : commaSeparated(text)) {
        const std::size_t sign = std::min(word.find('='), word.size());
        const auto* const measure =
            std::ranges::find_if(characterMeasures, [&](const CharacterMeasure& known) {
                return isSameSettingName(trimmed(word.substr(0, sign)), known.name);
            });
        if (measure == characterMeasures.end() || sign == word.size()) {
            throw Error({.cause = inQuotes(word) + " is not of the form NAME=NUMBER; the names are " +
                                  listed(characterMeasures, &CharacterMeasure::name)});
        }
        const std::optional<double> value = parseNumber(word.substr(sign + 1));
        if (!value || !measure->allows(*value)) {
            throw Error({.cause = std::string(measure->name) + " is " + inQuotes(word.substr(sign + 1)) +
                                  "; " + measure->demand()});
        }
        settings.*measure->member = value;
    }
    return settings;
}

bool isDeadly(const Map& map, std::string_view group)
{
    return std::ranges::any_of(map.withLevels(), [&](const Map* level) {
        return level->settingsFile() != nullptr &&
               std::ranges::any_of(level->settingsFile()->groups, [&](const GroupSettings& entry) {
                   return entry.deadly.value_or(false) && entry.name == group;
               });
    });
}

} // namespace tileweld::reach
