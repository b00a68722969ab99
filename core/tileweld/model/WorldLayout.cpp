#include "tileweld/model/WorldLayout.h"

#include "tileweld/base/Text.h"

namespace tileweld {

std::string WorldLevel::name() const
{
    return level.empty() ? toUtf8(file.stem()) : level;
}

bool isWorldFile(const std::filesystem::path& file)
{
    // The first test needs no memory, and every look-up of a map's types comes here.
    return (file.native().ends_with('d') || file.native().ends_with('D')) &&
           asciiLowercase(toUtf8(file.extension())) == ".world";
}

} // namespace tileweld
