#pragma once

#include "Settings.h"

namespace tileweld {

/// For controls to show. Unlike methodOf() it never throws: a name that is unknown counts as exact.
inline Method statedMethod(const Map& map)
{
    const Property* named = findSetting(map.properties, setting::method);
    return named != nullptr ? parseMethod(named->value).value_or(Method::Exact) : Method::Exact;
}

} // namespace tileweld
