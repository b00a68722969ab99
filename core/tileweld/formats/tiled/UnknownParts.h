#pragma once

#include "tileweld/formats/tiled/Draft.h"

// What no reader understood, on its way from XML to JSON or back. Within one syntax it simply stays.
namespace tileweld::io {

/// Those unknown children of `origin` that the output's syntax can hold: values, and nested sets of values.
std::vector<const Node*> carryUnknownParts(const Node& origin, Output& output);

/// Warns of each unknown thing in `origin` that was not carried over.
void warnOfLostParts(const Element& origin, Output& output);

} // namespace tileweld::io
