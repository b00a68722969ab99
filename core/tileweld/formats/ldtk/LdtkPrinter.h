#pragma once

#include "tileweld/formats/project/JsonValues.h"

namespace tileweld::io::ldtk {

/// JSON text that stands in a value as it is, and counts as an object of six keys. It keeps tiles small.
Json printedTile(std::string_view text);

/// The bytes of `original` with the changes that lead from `before` to `after`, and no others: unknown keys,
/// order and spelling stay. What is new is laid out as LDtk does. Items of arrays are matched by their uid or
/// iid. A new file has no `original`, and takes its manner from `model`.
std::string patched(const SyntaxTree* original, const SyntaxTree& model, const Json& before,
                    const Json& after);

} // namespace tileweld::io::ldtk
