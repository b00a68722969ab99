#include "tileweld/model/WorldLayout.h"

#include "tileweld/base/Text.h"

namespace tileweld {

std::string WorldLevel::name() const
{
    return level.empty() ? toUtf8(file.stem()) : level;
}

bool isWorldFile(const std::filesystem::path& file)
{
    return asciiLowercase(toUtf8(file.extension())) == ".world";
}

} // namespace tileweld
