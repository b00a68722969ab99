#pragma once

#include "tileweld/model/Properties.h"

#include <array>

// Values as a scene file of Godot 3 or 4 spells them.
namespace tileweld {

/// Red, green, blue and alpha from 0 to 1, of "#aarrggbb" or "#rrggbb". Anything else gives nothing.
std::optional<std::array<double, 4>> channelsOfColor(std::string_view text);
std::string godotColor(const std::array<double, 4>& channels);

/// The keys are plain text, and the values are spelled already.
std::string godotDictionary(const std::vector<std::pair<std::string, std::string>>& entries);

/// A dictionary. A class value is one too, a list an array, and a reference to an object its id.
std::string godotProperties(const Properties& properties);

} // namespace tileweld
