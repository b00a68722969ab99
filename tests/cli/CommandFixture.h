#pragma once

#include "tests/support/TestFiles.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Replacing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace tileweld::test {

/// Runs the real program, in a scratch folder that holds the cases and the samples, and without a display.
class CommandFixture {
protected:
    struct Outcome {
        int status;
        QByteArray out;
        QByteArray errors;
    };

    std::unique_ptr<QTemporaryDir> m_folder;

    std::filesystem::path scratch(const QString& name) const
    {
        return pathFromUtf8(m_folder->filePath(name).toStdString());
    }

    QByteArray contentOf(const QString& name) const
    {
        QFile file(scratch(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void overwrite(const QString& name, const QByteArray& content) const
    {
        writeFileAtomically(scratch(name), content.toStdString());
    }

    void start(QProcess& process, const QString& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(variable);
        }
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder->path());
        process.start(TILEWELD_CLI, QProcess::splitCommand(arguments));
    }

    Outcome run(const QString& arguments, const std::function<void(QProcess&)>& prepare = {}) const
    {
        QProcess process;
        if (prepare) {
            prepare(process);
        }
        start(process, arguments);
        const bool hasExited =
            process.waitForFinished(120000) && process.exitStatus() == QProcess::NormalExit;
        return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    QJsonDocument infoOf(const QString& arguments) const
    {
        return QJsonDocument::fromJson(run("info --json " + arguments).out);
    }

    void makeFolder()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        std::filesystem::copy(projectFile("tests/maps/cases"), scratch(""));
        std::filesystem::copy(projectFile("resources/samples"), scratch(""),
                              std::filesystem::copy_options::recursive |
                                  std::filesystem::copy_options::skip_existing);
    }
};

} // namespace tileweld::test
