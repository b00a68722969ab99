#pragma once

#include "syntax/Document.h"

namespace tileweld::io {

/// Builds the document's nodes from its text. Throws Error.
void parseJson(Document& document);
void printJson(const Document& document, std::string& output);

/// A line break and Tiled's indentation for a value at that depth.
std::string jsonLineAt(int depth);

} // namespace tileweld::io
