#pragma once

#include "tileweld/base/Files.h"

#include <string>

// How one file names another.
namespace tileweld::io {

/// Absolute, without `.` and `..`. A symlink is followed only where `..` leads out of it.
std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Where a reference that stands in a file in `folder` leads. A web address, or a path on a drive that this
/// system does not have, comes back as it is.
std::filesystem::path resolveReference(std::string_view reference, const std::filesystem::path& folder);

/// False if its `..` leaves a symlinked folder, where the system goes elsewhere than the names suggest.
bool leadsThereOnDisk(const std::string& reference, const std::filesystem::path& folder);

/// How a file in `folder` refers to `path`.
std::string makeReference(const std::filesystem::path& path, const std::filesystem::path& folder);

/// A reference for a file in `to` that leads where this one does from `from`. Absolute ones stay.
std::string rebaseReference(const std::string& reference, const std::filesystem::path& from,
                            const std::filesystem::path& to);

/// An existing path that differs from this one only in letter case or in how accents are composed, or empty.
std::filesystem::path findInAnotherCase(const std::filesystem::path& path, const Files& files);

} // namespace tileweld::io
