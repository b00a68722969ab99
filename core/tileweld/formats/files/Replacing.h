#pragma once

#include "tileweld/base/Error.h"

#include <span>
#include <vector>

// Writing files so that a failure or a kill leaves the old ones whole. Symlinks and permissions are kept.
namespace tileweld {

/// Throws Error, with the cause.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

struct FileContent {
    std::filesystem::path path;
    std::string bytes;
};

/// Replaces all the files or, with an Error, none. While it runs it keeps a journal in `journalFolder`, which
/// no other save may be using.
void replaceFiles(std::span<const FileContent> files, const std::filesystem::path& journalFolder);

/// Those of the files that differ from what is on disk. Their folders are made. Throws Error.
std::vector<FileContent> prepareChangedFiles(std::vector<FileContent> files);

/// Takes back a save that was killed half-way, and clears up after it. Returns the files that it put back.
/// One that has been changed since is left alone. Throws Error.
std::vector<std::filesystem::path> takeBackInterruptedSave(const std::filesystem::path& journalFolder);

} // namespace tileweld
