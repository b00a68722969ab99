#include "tileweld/model/FileValues.h"

#include "tileweld/base/Text.h"

#include <algorithm>

namespace tileweld {

bool startsWithScheme(std::string_view reference)
{
    const size_t colon = reference.find(':');
    return colon != std::string_view::npos && colon < reference.find('/') &&
           (reference.substr(colon).starts_with(":/") || reference.starts_with("ext:"));
}

void rebaseFileValues(Properties& properties, const std::filesystem::path& fromFile,
                      const std::filesystem::path& toFile)
{
    const std::filesystem::path from = fromFile.parent_path();
    const std::filesystem::path to = toFile.parent_path();
    if (from.empty() || from == to) {
        return;
    }
    forEachValue<FileValue>(properties, [&](FileValue& value) {
        std::string text = value.reference;
        std::ranges::replace(text, '\\', '/');
        if (const std::filesystem::path file = pathFromUtf8(text);
            !file.empty() && !file.has_root_directory() && !startsWithScheme(text)) {
            const std::filesystem::path absolute = (from / file).lexically_normal();
            value.reference = toUtf8(to.empty() ? absolute : absolute.lexically_proximate(to));
        }
    });
}

} // namespace tileweld
