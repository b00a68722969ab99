#pragma once

#include <filesystem>
#include <string_view>

namespace tileweld::test {

/// A file of the project, such as "tests/maps/cases/block.tmx".
std::filesystem::path projectFile(std::string_view relativePath);

/// A file of the optional map collection beside the checkout, such as "expected.json" or "real".
std::filesystem::path sharedMapFile(std::string_view relativePath);

/// Whether that collection is there, and the tests are not asked to be light.
bool usesSharedMaps();

/// How many random cases to try: `usual` times the variable TILEWELD_TEST_EFFORT (default 1), at least one.
/// Less than 1 suits a slow, instrumented build; more makes a longer hunt.
unsigned scaledByEffort(unsigned usual);

} // namespace tileweld::test

#define SKIP_WITHOUT_SHARED_MAPS()                                                                           \
    if (!tileweld::test::usesSharedMaps()) {                                                                 \
        QSKIP("../shared/maps is not there, or TILEWELD_TEST_EFFORT is below 1");                            \
    }
