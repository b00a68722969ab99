#pragma once

#include <string>
#include <string_view>

// A user's name as a string of each target language. Bytes that are not UTF-8 become U+FFFD.
namespace tileweld {

/// With its quotes. YAML and Godot's scene format read it too.
std::string jsonString(std::string_view text);

/// With its quotes, in ASCII. Protobuf's text format reads it too.
std::string cString(std::string_view text);

/// With its quotes, in ASCII.
std::string luaString(std::string_view text);

/// For an element's text or a quoted attribute. What XML cannot hold at all becomes U+FFFD.
std::string xmlText(std::string_view text);

} // namespace tileweld
