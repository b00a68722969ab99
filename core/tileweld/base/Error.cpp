#include "tileweld/base/Error.h"

#include "tileweld/base/Text.h"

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

void rethrowAbout(const std::filesystem::path& file)
{
    try {
        throw;
    } catch (const Error& error) {
        throw Error({file, error.message().place, error.message().cause});
    } catch (const std::bad_alloc&) {
        throw Error({file, "", "there is not enough memory for this map"});
    }
}

} // namespace tileweld
