#pragma once

#include "tileweld/formats/syntax/SyntaxTree.h"

namespace tileweld::io {

constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";

/// Reads the file into the tree's text, from whichever encoding and line ends it has.
/// An XML declaration is changed to say UTF-8. Throws Error.
void loadSourceText(SyntaxTree& tree, const std::filesystem::path& file);

} // namespace tileweld::io
