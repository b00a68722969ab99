#include "tileweld/formats/files/Replacing.h"

#include "tileweld/base/Files.h"
#include "tileweld/base/Text.h"

#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <random>
#include <zlib.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tileweld {
namespace {

namespace fs = std::filesystem;

// The journal's name says how far a save has got. Only while it is this one may the files be of two sets.
constexpr std::string_view replacingJournal = "replacing.json";
constexpr std::string_view tidyingJournal = "tidying.json";

Error writeFailure(const fs::path& file, const std::string& cause)
{
    return Error({file, "", "cannot be written: " + cause});
}

void checkWritten(const fs::path& file, std::error_code error)
{
    if (error) {
        throw writeFailure(file, error == std::errc::no_space_on_device ? "the disk is full"
                                 : error == std::errc::no_such_file_or_directory
                                     ? "its folder does not exist"
                                     : asciiLowercase(error.message()));
    }
}

/// A device cannot be synchronised with the disk.
std::error_code writeBytes(const fs::path& file, std::string_view bytes, bool isDevice)
{
#ifdef _WIN32
    std::FILE* stream = _wfopen(file.c_str(), isDevice ? L"wb" : L"wbx");
    const auto synchronise = [stream] { return _commit(_fileno(stream)) == 0; };
#else
    std::FILE* stream = std::fopen(file.c_str(), isDevice ? "wb" : "wbx");
    // Some network file systems have no such call.
    const auto synchronise = [stream] {
        return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP;
    };
#endif
    const bool isWritten =
        stream != nullptr &&
        (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
        std::fflush(stream) == 0 && (isDevice || synchronise());
    int error = isWritten ? 0 : errno;
    if (stream != nullptr && std::fclose(stream) != 0 && isWritten) {
        error = errno;
    }
    return {error, std::generic_category()};
}

/// The bits count even for a user whom the system lets write anything.
bool isReadOnly(const fs::path& file, fs::perms permissions)
{
#ifndef _WIN32
    if (access(file.c_str(), W_OK) != 0) {
        return true;
    }
#endif
    return (permissions & (fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write)) ==
           fs::perms::none;
}

std::uint64_t checksumOf(std::string_view bytes)
{
    return std::uint64_t{bytes.size()} << 32 |
           crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// One file's part in a save. Its two helpers lie beside it, so that renaming them is atomic.
struct Replacement {
    fs::path named;  ///< For messages.
    fs::path target; ///< Where symlinks lead.
    std::string stem;
    bool existed = false;
    std::uint64_t checksum = 0; ///< Of the new content.

    static Replacement of(const fs::path& file)
    {
        std::error_code error;
        fs::path target = fs::absolute(file, error);
        constexpr int mostLinks = 40;
        for (int links = 0; links < mostLinks && fs::is_symlink(target, error); ++links) {
            target = target.parent_path() / fs::read_symlink(target, error);
        }
        const fs::file_status status = fs::status(target, error);
        if (status.type() != fs::file_type::not_found) {
            checkWritten(file, error);
            if (!is_regular_file(status)) {
                throw writeFailure(file,
                                   is_directory(status) ? "it is a folder" : "it is not an ordinary file");
            }
            if (isReadOnly(target, status.permissions())) {
                throw writeFailure(file, "it is read-only");
            }
        }
        return {file, target, ".tileweld-" + std::to_string(std::random_device()()), exists(status)};
    }

    fs::path fresh() const { return target.parent_path() / (stem + ".new"); }
    fs::path backup() const { return target.parent_path() / (stem + ".old"); }

    void prepare(std::string_view bytes) const
    {
        checkWritten(named, writeBytes(fresh(), bytes, false));
        if (std::error_code ignored; existed) {
            fs::permissions(fresh(), fs::status(target, ignored).permissions(), ignored);
        }
    }
    void keepBackup() const
    {
        std::error_code error;
        if (existed) {
            fs::create_hard_link(target, backup(), error);
        }
        if (error) {
            fs::copy_file(target, backup(), error);
        }
        checkWritten(named, error);
    }
    void replace() const
    {
        std::error_code error;
        fs::rename(fresh(), target, error);
        checkWritten(named, error);
    }
    /// False if the file does not hold the new content.
    bool takeBack() const
    {
        const Files& disk = diskFiles();
        if (disk.exists(fresh()) || !disk.exists(target) || (existed && !disk.exists(backup())) ||
            checksumOf(disk.read(target)) != checksum) {
            return false;
        }
        std::error_code error;
        if (existed) {
            fs::rename(backup(), target, error);
        } else {
            fs::remove(target, error);
        }
        checkWritten(named, error);
        return true;
    }
    void tidy() const
    {
        std::error_code ignored;
        fs::remove(fresh(), ignored);
        fs::remove(backup(), ignored);
    }
};

std::string journalOf(std::span<const Replacement> replacements)
{
    nlohmann::json entries = nlohmann::json::array();
    for (const Replacement& each : replacements) {
        // As numbers, since a path need not be UTF-8.
        const auto& path = each.target.native();
        entries.push_back({std::vector<fs::path::value_type>(path.begin(), path.end()), each.stem,
                           each.existed, each.checksum});
    }
    return entries.dump();
}

std::vector<Replacement> readJournal(const fs::path& journal)
{
    std::vector<Replacement> replacements;
    try {
        for (const nlohmann::json& entry : nlohmann::json::parse(diskFiles().read(journal))) {
            const auto path = entry.at(0).get<std::vector<fs::path::value_type>>();
            const fs::path target = fs::path::string_type(path.begin(), path.end());
            replacements.push_back({target, target, entry.at(1), entry.at(2), entry.at(3)});
        }
    } catch (const nlohmann::json::exception&) {
        replacements.clear(); // A damaged journal must not stop every later save.
    }
    return replacements;
}

void renameJournal(const fs::path& folder, std::string_view from, std::string_view to)
{
    std::error_code error;
    fs::rename(folder / from, folder / to, error);
    checkWritten(folder / to, error);
}

} // namespace

std::vector<FileContent> prepareChangedFiles(std::vector<FileContent> files)
{
    std::erase_if(files, [](const FileContent& file) {
        return FileVersion::of(file.path).size == file.bytes.size() &&
               diskFiles().read(file.path) == file.bytes;
    });
    for (const FileContent& file : files) {
        std::error_code ignored; // Writing the file says why.
        std::filesystem::create_directory(file.path.parent_path(), ignored);
    }
    return files;
}

void writeFileAtomically(const fs::path& file, std::string_view bytes)
{
    // A device such as /dev/null has no content to keep, and must not be replaced.
    if (std::error_code ignored; fs::is_character_file(file, ignored)) {
        checkWritten(file, writeBytes(file, bytes, true));
        return;
    }
    const Replacement replacement = Replacement::of(file);
    try {
        replacement.prepare(bytes);
        replacement.replace();
    } catch (...) {
        replacement.tidy();
        throw;
    }
}

void replaceFiles(std::span<const FileContent> files, const fs::path& journalFolder)
{
    takeBackInterruptedSave(journalFolder);
    if (files.size() == 1) {
        writeFileAtomically(files[0].path, files[0].bytes);
        return;
    }
    std::vector<Replacement> replacements;
    for (const FileContent& file : files) {
        replacements.emplace_back(Replacement::of(file.path)).checksum = checksumOf(file.bytes);
    }
    writeFileAtomically(journalFolder / tidyingJournal, journalOf(replacements));
    try {
        for (std::size_t index = 0; index < files.size(); ++index) {
            replacements[index].prepare(files[index].bytes);
            replacements[index].keepBackup();
        }
        renameJournal(journalFolder, tidyingJournal, replacingJournal);
        std::ranges::for_each(replacements, &Replacement::replace);
        renameJournal(journalFolder, replacingJournal, tidyingJournal);
    } catch (...) {
        takeBackInterruptedSave(journalFolder);
        throw;
    }
    takeBackInterruptedSave(journalFolder); // Now it only clears up.
}

std::vector<fs::path> takeBackInterruptedSave(const fs::path& journalFolder)
{
    std::vector<fs::path> restored;
    if (diskFiles().exists(journalFolder / replacingJournal)) {
        for (const Replacement& replacement : readJournal(journalFolder / replacingJournal)) {
            if (replacement.takeBack()) {
                restored.push_back(replacement.target);
            }
        }
        renameJournal(journalFolder, replacingJournal, tidyingJournal);
    }
    if (std::error_code ignored; diskFiles().exists(journalFolder / tidyingJournal)) {
        std::ranges::for_each(readJournal(journalFolder / tidyingJournal), &Replacement::tidy);
        fs::remove(journalFolder / tidyingJournal, ignored);
    }
    return restored;
}

} // namespace tileweld
