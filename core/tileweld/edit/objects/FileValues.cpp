#include "tileweld/edit/objects/FileValues.h"

#include "tileweld/base/Text.h"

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
        const std::filesystem::path file = pathFromUtf8(value.reference);
        if (!file.empty() && !file.is_absolute() && value.reference.find("://") == std::string::npos) {
            const std::filesystem::path absolute = (from / file).lexically_normal();
            value.reference = toUtf8(to.empty() ? absolute : absolute.lexically_proximate(to));
        }
    });
}

} // namespace tileweld
