#pragma once

#include "tileweld/formats/syntax/SyntaxTree.h"

namespace tileweld::io {

/// Builds the tree's nodes from its text. Throws Error.
void parseJson(SyntaxTree& tree);
void printJson(const SyntaxTree& tree, std::string& output);

/// A line break and Tiled's indentation for a value at that depth.
std::string jsonLineAt(int depth);

} // namespace tileweld::io
