#pragma once

#include <filesystem>
#include <string_view>

namespace tileweld::test {

/// A file of the project, such as "tests/maps/cases/block.tmx".
std::filesystem::path projectFile(std::string_view relativePath);

/// A file of the optional map collection beside the checkout, such as "expected.json" or "real".
std::filesystem::path sharedMapFile(std::string_view relativePath);

} // namespace tileweld::test

#define SKIP_WITHOUT_SHARED_MAPS()                                                                           \
    if (!std::filesystem::exists(tileweld::test::sharedMapFile("expected.json"))) {                          \
        QSKIP("../shared/maps is not there");                                                                \
    }
