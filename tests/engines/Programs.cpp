#include "tests/engines/Programs.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace tileweld::test {

QString compilerWith(const QString& language, const QString& header)
{
    const QString compiler = language == "c" ? TILEWELD_CC : TILEWELD_CXX;
    QProcess process;
    process.start(compiler, {"-x", language, "-E", "-include", header, "-o", QProcess::nullDevice(), "-"});
    process.closeWriteChannel();
    return process.waitForFinished(-1) && process.exitCode() == 0 ? compiler : QString();
}

QString installedProgram(const QString& name)
{
    // Debian puts love in /usr/games, which is not on root's path.
    const QString onPath = QStandardPaths::findExecutable(name);
    return onPath.isEmpty() ? QStandardPaths::findExecutable(name, {"/usr/games"}) : onPath;
}

QString nodeModules()
{
    const QDir modules(TILEWELD_BUILD_DIR "/engines/node_modules");
    return modules.exists("planck") ? modules.path() : QString();
}

} // namespace tileweld::test
