#include "tileweld/formats/AtomicFile.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

#include <QFileInfo>
#include <QSaveFile>
#include <cerrno>
#include <fstream>

namespace tileweld {

void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes)
{
    const auto failure = [&](const std::string& cause) {
        return Error({file, "", "cannot be written: " + cause});
    };
    std::error_code ignored;
    // A device such as /dev/null has no content to keep, and must not be replaced.
    if (std::filesystem::is_character_file(file, ignored)) {
        if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
            throw failure(std::generic_category().message(errno));
        }
        return;
    }
    if (std::filesystem::exists(file, ignored) && !std::filesystem::is_regular_file(file, ignored)) {
        throw failure(std::filesystem::is_directory(file, ignored) ? "it is a folder"
                                                                   : "it is not an ordinary file");
    }
    QSaveFile output(QString::fromStdString(toUtf8(std::filesystem::absolute(file, ignored))));
    if (const QFileInfo existing(output.fileName()); existing.exists() && !existing.isWritable()) {
        throw failure("it is read-only");
    }
    const auto size = static_cast<qint64>(bytes.size());
    // Unbuffered, because commit() in some Qt 6 releases overlooks a failure to flush.
    if (!output.open(QIODevice::WriteOnly | QIODevice::Unbuffered) ||
        (size > 0 && output.write(bytes.data(), static_cast<qint64>(bytes.size())) != size) ||
        !output.commit()) {
        throw failure(output.errorString().toStdString());
    }
}

} // namespace tileweld
