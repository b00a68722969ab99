#pragma once

#include "tileweld/formats/syntax/SyntaxTree.h"

namespace tileweld::io {

/// XML in another encoding that pugixml knows is converted, and made to declare UTF-8. Other bytes stay.
std::string xmlInUtf8(std::string bytes);
/// Builds the tree's nodes from its text. Throws Error.
void parseXml(SyntaxTree& tree);
void printXml(const SyntaxTree& tree, std::string& output);

/// A line break and Tiled's indentation for an element at that depth.
std::string xmlLineAt(int depth);
/// XML has no way to write the control characters other than tab and the line ends.
bool isForbiddenInXml(char letter);

} // namespace tileweld::io
