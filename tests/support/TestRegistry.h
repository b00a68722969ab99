#pragma once

#include <QObject>

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace tileweld::test {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

/// The test classes of this program, by name.
inline std::map<std::string, TestFactory>& registeredTests()
{
    static std::map<std::string, TestFactory> tests;
    return tests;
}

} // namespace tileweld::test

/// Stands in for QTEST_MAIN, so that a folder's tests share one program. The class is named as its file.
#define TILEWELD_TEST(Class)                                                                                 \
    [[maybe_unused]] static const bool registered##Class =                                                   \
        tileweld::test::registeredTests().emplace(#Class, [] { return std::make_unique<Class>(); }).second;
