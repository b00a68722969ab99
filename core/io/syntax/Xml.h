#pragma once

#include "syntax/Document.h"

namespace tileweld::io {

/// Builds the document's nodes from its text. Throws Error.
void parseXml(Document& document);
void printXml(const Document& document, std::string& output);

/// A line break and Tiled's indentation for an element at that depth.
std::string xmlLineAt(int depth);
/// XML has no way to write the control characters other than tab and the line ends.
bool isForbiddenInXml(char letter);

} // namespace tileweld::io
