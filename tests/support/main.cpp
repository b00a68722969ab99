#include "tests/support/TestRegistry.h"

#include <QStandardPaths>
#include <QTest>

#include <iostream>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
using TestApplication = QCoreApplication;
#endif

// Usage: PROGRAM CLASS [Qt Test's arguments]
int main(int argc, char** argv)
{
    const TestApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);

    QStringList arguments = TestApplication::arguments();
    const auto& tests = tileweld::test::registeredTests();
    const auto chosen = arguments.size() > 1 ? tests.find(arguments.takeAt(1).toStdString()) : tests.end();
    if (chosen == tests.end()) {
        std::cerr << "Name one of these tests:\n";
        for (const auto& test : tests) {
            std::cerr << "  " << test.first << '\n';
        }
        return 2;
    }
    return QTest::qExec(chosen->second().get(), arguments);
}
