#pragma once

#include "tileweld/model/Map.h"

#include <functional>

namespace tileweld {

class Document;

/// The document's map as it is now, with all the others of its world as its levels. The call may read them,
/// so it is meant for another thread.
std::function<Shared<Map>()> wholeWorldOf(const Document& document);

} // namespace tileweld
