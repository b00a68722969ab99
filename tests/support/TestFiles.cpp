#include "TestFiles.h"

namespace tileweld::test {

std::filesystem::path projectFile(std::string_view relativePath)
{
    return std::filesystem::path(TILEWELD_SOURCE_DIR) / relativePath;
}

std::filesystem::path sharedMapFile(std::string_view relativePath)
{
    return (projectFile("../shared/maps") / relativePath).lexically_normal();
}

} // namespace tileweld::test
