#include "Error.h"

#include "Text.h"

namespace tileweld {

std::string Message::text() const
{
    std::string prefix;
    for (const std::string& part : {toUtf8(file), place}) {
        if (!part.empty()) {
            prefix += part + ": ";
        }
    }
    return prefix + cause;
}

} // namespace tileweld
