#include "tileweld/edit/objects/FileValues.h"

#include "tileweld/base/Text.h"

#include <algorithm>

namespace tileweld {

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
        const std::filesystem::path file = pathFromUtf8(text);
        // A drive or a scheme, as in `C:/a`, `https://host/a` or `ext:a`, leads to one place from anywhere.
        const bool hasRoot = text.starts_with('/') || text.starts_with("ext:") ||
                             (text.find(":/") != std::string::npos && text.find(":/") < text.find('/'));
        if (!text.empty() && !hasRoot) {
            const std::filesystem::path absolute = (from / file).lexically_normal();
            value.reference = toUtf8(to.empty() ? absolute : absolute.lexically_proximate(to));
        }
    });
}

} // namespace tileweld
