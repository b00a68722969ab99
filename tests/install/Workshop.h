#pragma once

#include <QTemporaryDir>

namespace tileweld::test {

/// A temporary folder outside the checkout, in which programs run without a display.
class Workshop {
public:
    QString path(const QString& name) const { return m_folder.filePath(name); }
    /// Throws if the file cannot be read.
    QString read(const QString& name) const;
    void write(const QString& name, const QString& text) const;

    /// What the program prints, on both channels. Throws, with that text, unless it exits with `status`.
    QString run(const QString& program, const QStringList& arguments, int status = 0) const;
    QString cmake(const QStringList& arguments) const;
    /// Installs this build into "prefix".
    void install() const;
    /// Configures the project in `folder` with this build's tools, and builds it into `folder`/build.
    void build(const QString& folder, const QStringList& options) const;

    /// A block of code that CMake has copied from the manual.
    QString fromManual(const QString& name) const;

private:
    QTemporaryDir m_folder;
};

} // namespace tileweld::test
