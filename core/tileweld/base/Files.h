#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <vector>

namespace tileweld {

/// Everything that is read comes through here. Paths are absolute. Any thread may ask.
class Files {
public:
    Files() = default;
    Files(const Files&) = default;
    Files& operator=(const Files&) = default;
    virtual ~Files() = default;

    /// Throws Error, with the cause.
    virtual std::unique_ptr<std::istream> open(const std::filesystem::path& file) const = 0;
    /// A file or a folder.
    virtual bool exists(const std::filesystem::path& path) const = 0;
    /// The files and folders in it, sorted.
    virtual std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const = 0;
    /// With symlinks resolved, as far as it exists.
    virtual std::filesystem::path realPath(const std::filesystem::path& path) const = 0;

    /// The whole file. Throws Error, also past the limit on sizes.
    std::string read(const std::filesystem::path& file) const;
};

const Files& diskFiles();

/// Calls `visit` once for each of `starts` and all that is in them, however symlinks lead round. Hidden files
/// and folders are left out.
void walkFolders(std::vector<std::filesystem::path> starts, const Files& files,
                 const std::function<void(const std::filesystem::path&)>& visit);

/// Files in memory. They hide those of `beneath`, if that is given.
class MemoryFiles final : public Files {
public:
    explicit MemoryFiles(const Files* beneath = nullptr) : m_beneath(beneath) {}

    std::map<std::filesystem::path, std::string> contents;

    std::unique_ptr<std::istream> open(const std::filesystem::path& file) const override;
    bool exists(const std::filesystem::path& path) const override;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const override;
    std::filesystem::path realPath(const std::filesystem::path& path) const override;

private:
    const Files* m_beneath;
};

/// Tells whether a file on disk has been written since. One that is not there has a version too.
struct FileVersion {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;
    bool exists = false;

    static FileVersion of(const std::filesystem::path& file);
    bool operator==(const FileVersion&) const = default;
};
using FileVersions = std::map<std::filesystem::path, FileVersion>;

} // namespace tileweld
