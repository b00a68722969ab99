#pragma once

#include <string>
#include <string_view>

namespace tileweld::test {

/// Reads a map, automaps it if it has a `rules.txt`, merges it, saves it in both syntaxes and reads those
/// back. A form feed in `input` starts another file beside the map, such as its tileset, with the name on its
/// first line. Returns "ok", "refused: " and the message, or "wrong: " and what saving did to the map.
std::string exerciseReaders(std::string_view input);

} // namespace tileweld::test
