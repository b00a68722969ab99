#include "tests/support/TestFiles.h"

#include "tileweld/base/Text.h"

#include <algorithm>
#include <cstdlib>

namespace tileweld::test {
namespace {

double testEffort()
{
    const char* setting = std::getenv("TILEWELD_TEST_EFFORT");
    return parseNumber(setting != nullptr ? setting : "").value_or(1);
}

} // namespace

std::filesystem::path projectFile(std::string_view relativePath)
{
    return std::filesystem::path(TILEWELD_SOURCE_DIR) / relativePath;
}

std::filesystem::path sharedMapFile(std::string_view relativePath)
{
    return (projectFile("../shared/maps") / relativePath).lexically_normal();
}

bool usesSharedMaps()
{
    return testEffort() >= 1 && std::filesystem::exists(sharedMapFile("expected.json"));
}

unsigned scaledByEffort(unsigned usual)
{
    return static_cast<unsigned>(std::clamp(usual * testEffort(), 1.0, 1e9));
}

} // namespace tileweld::test
