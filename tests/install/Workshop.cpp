#include "tests/install/Workshop.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Replacing.h"

#include <QFile>
#include <QProcess>
#include <QThread>

namespace tileweld::test {

QString Workshop::read(const QString& name) const
{
    QFile file(QDir(m_folder.path()).absoluteFilePath(name));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        throw std::runtime_error(name.toStdString() + " cannot be read");
    }
    return file.readAll();
}

void Workshop::write(const QString& name, const QString& text) const
{
    const std::filesystem::path file = pathFromUtf8(path(name).toStdString());
    create_directories(file.parent_path());
    writeFileAtomically(file, text.toStdString());
}

QString Workshop::run(const QString& program, const QStringList& arguments, int status) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys()) {
        // Git's would lead it to the developer's own repository, and DESTDIR out of this folder.
        if (name.endsWith("DISPLAY") || name == "QT_QPA_PLATFORM" || name.startsWith("GIT_") ||
            name == "DESTDIR") {
            environment.remove(name);
        }
    }
    environment.insert("HOME", m_folder.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool hasExited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    QString output = process.readAll();
    if (!hasExited || process.exitCode() != status) {
        throw std::runtime_error(
            (program + ' ' + arguments.join(' ') + " failed:\n" + output.right(3000)).toStdString());
    }
    return output;
}

QString Workshop::cmake(const QStringList& arguments) const
{
    return run(TILEWELD_CMAKE, arguments);
}

void Workshop::install() const
{
    // Naming the only component spares install_manifest.txt, by which a real installation is removed.
    cmake({"--install", TILEWELD_BUILD_DIR, "--prefix", path("prefix"), "--component", "Unspecified"});
}

void Workshop::build(const QString& folder, const QStringList& options) const
{
    const QString compiler = "-DCMAKE_CXX_COMPILER=" TILEWELD_CXX;
    cmake(QStringList{"-S", folder, "-B", folder + "/build", "-G", TILEWELD_GENERATOR, compiler} + options);
    cmake({"--build", folder + "/build", "--parallel", QString::number(QThread::idealThreadCount())});
}

QString Workshop::fromManual(const QString& name) const
{
    return read(TILEWELD_BUILD_DIR "/tests/install/manual/" + name);
}

} // namespace tileweld::test
