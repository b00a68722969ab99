#pragma once

#include "tileweld/collision/Settings.h"

namespace tileweld {

/// For controls to show. Unlike methodOf() it never throws: a name that is unknown counts as exact.
inline Method statedMethod(const Properties& mapProperties)
{
    const Property* named = findSetting(mapProperties, setting::method);
    return named != nullptr ? parseMethod(named->value).value_or(Method::Exact) : Method::Exact;
}

/// Exact is the default, so it removes the property.
inline void setMethod(Properties& mapProperties, Method method)
{
    if (method == Method::Exact) {
        removeSetting(mapProperties, setting::method);
    } else {
        setSetting(mapProperties, setting::method, "string",
                   std::string(methodNames.at(static_cast<std::size_t>(method))));
    }
}

} // namespace tileweld
