#pragma once

#include "syntax/Document.h"

namespace tileweld::io {

constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";

/// Reads the file at the document's path into its text, from whichever encoding and line ends it has.
/// An XML declaration is changed to say UTF-8. Throws Error.
void loadSourceText(Document& document);

} // namespace tileweld::io
