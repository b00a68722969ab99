#pragma once

#include <QString>

// Where the engines are. Each is empty if it is not installed.
namespace tileweld::test {

/// The compiler of that language, "c" or "c++", if it finds the header.
QString compilerWith(const QString& language, const QString& header);
QString installedProgram(const QString& name);
/// The packages of package.json, which `./run test` puts in the build folder.
QString nodeModules();

} // namespace tileweld::test
