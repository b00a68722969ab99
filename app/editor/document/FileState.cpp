#include "document/FileState.h"

namespace tileweld {

FileStamp FileStamp::of(const std::filesystem::path& file)
{
    std::error_code error;
    const auto time = std::filesystem::last_write_time(file, error);
    return error ? FileStamp() : FileStamp{time, std::filesystem::file_size(file, error), true};
}

} // namespace tileweld
