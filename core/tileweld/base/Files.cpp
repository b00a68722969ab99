#include "tileweld/base/Files.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"

#include "tileweld/base/Text.h"
#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <sstream>

namespace tileweld {
namespace {

Error noSuchFile(const std::filesystem::path& file)
{
    return Error({file, "", "there is no such file"});
}

class DiskFiles final : public Files {
public:
    std::unique_ptr<std::istream> open(const std::filesystem::path& file) const override
    {
        std::error_code error;
        const std::filesystem::file_status status = std::filesystem::status(file, error);
        if (status.type() == std::filesystem::file_type::not_found) {
            throw noSuchFile(file);
        }
        // Opening a pipe or reading a device may never end.
        if (!error && !is_regular_file(status)) {
            throw Error(
                {file, "",
                 is_directory(status) ? "this is a folder, not a file" : "this is not an ordinary file"});
        }
        auto input = std::make_unique<std::ifstream>(file, std::ios::binary);
        if (!*input) {
            throw Error({file, "", "cannot be read: " + std::generic_category().message(errno)});
        }
        return input;
    }

    bool exists(const std::filesystem::path& path) const override
    {
        std::error_code ignored;
        return path.is_absolute() && std::filesystem::exists(path, ignored);
    }

    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const override
    {
        std::vector<std::filesystem::path> entries;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
             entry.increment(error)) {
            entries.push_back(entry->path());
        }
        std::ranges::sort(entries);
        return entries;
    }

    std::filesystem::path realPath(const std::filesystem::path& path) const override
    {
        std::error_code error;
        const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
        return error ? path : real;
    }
};

} // namespace

std::string Files::read(const std::filesystem::path& file) const
{
    const std::unique_ptr<std::istream> input = open(file);
    const std::streamoff size = std::max<std::streamoff>(input->seekg(0, std::ios::end).tellg(), 0);
    if (size > limits::fileBytes) {
        throw Error({file, "", "the file has " + std::to_string(size) + " bytes; the limit is 2 GiB"});
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (input->seekg(0).read(bytes.data(), static_cast<std::streamsize>(size)).bad()) {
        throw Error({file, "", "cannot be read: " + std::generic_category().message(errno)});
    }
    bytes.resize(static_cast<std::size_t>(input->gcount()));
    return bytes;
}

const Files& diskFiles()
{
    static const DiskFiles files;
    return files;
}

std::unique_ptr<std::istream> MemoryFiles::open(const std::filesystem::path& file) const
{
    if (const auto found = contents.find(file); found != contents.end()) {
        return std::make_unique<std::istringstream>(found->second);
    }
    return m_beneath != nullptr ? m_beneath->open(file) : throw noSuchFile(file);
}

bool MemoryFiles::exists(const std::filesystem::path& path) const
{
    const auto next = contents.lower_bound(path);
    return (next != contents.end() && std::ranges::mismatch(path, next->first).in1 == path.end()) ||
           (m_beneath != nullptr && m_beneath->exists(path));
}

std::vector<std::filesystem::path> MemoryFiles::list(const std::filesystem::path& folder) const
{
    std::set<std::filesystem::path> entries;
    if (m_beneath != nullptr) {
        std::ranges::copy(m_beneath->list(folder), std::inserter(entries, entries.end()));
    }
    for (const auto& [file, bytes] : contents) {
        if (const auto [ours, theirs] = std::ranges::mismatch(folder, file);
            ours == folder.end() && theirs != file.end()) {
            entries.insert(folder / *theirs);
        }
    }
    return {entries.begin(), entries.end()};
}

std::filesystem::path MemoryFiles::realPath(const std::filesystem::path& path) const
{
    return m_beneath != nullptr ? m_beneath->realPath(path) : path;
}

FileVersion FileVersion::of(const std::filesystem::path& file)
{
    std::error_code error;
    const auto time = std::filesystem::last_write_time(file, error);
    return error ? FileVersion() : FileVersion{time, std::filesystem::file_size(file, error), true};
}

void walkFolders(std::vector<std::filesystem::path> starts, const Files& files,
                 const std::function<void(const std::filesystem::path&)>& visit)
{
    std::set<std::filesystem::path> seen;
    while (!starts.empty()) {
        const std::filesystem::path next = std::move(starts.back());
        starts.pop_back();
        if (seen.insert(files.realPath(next)).second) {
            visit(next);
            std::ranges::copy_if(files.list(next), std::back_inserter(starts),
                                 [](const std::filesystem::path& entry) {
                                     return !toUtf8(entry.filename()).starts_with('.');
                                 });
        }
    }
}

} // namespace tileweld
