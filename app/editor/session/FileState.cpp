#include "editor/session/FileState.h"

namespace tileweld {

FileVersion FileVersion::of(const std::filesystem::path& file)
{
    std::error_code error;
    const auto time = std::filesystem::last_write_time(file, error);
    return error ? FileVersion() : FileVersion{time, std::filesystem::file_size(file, error), true};
}

} // namespace tileweld
