#include "cli/FileWatch.h"

#include <thread>
#include <utility>

namespace tileweld::cli {

bool FileWatch::add(const std::vector<std::filesystem::path>& files)
{
    const std::size_t countBefore = m_versions.size();
    for (const std::filesystem::path& file : files) {
        m_versions.emplace(file, versionOf(file));
    }
    return m_versions.size() > countBefore;
}

void FileWatch::waitForChange(Progress& progress)
{
    constexpr std::chrono::milliseconds interval(100);
    bool hasChanged = false;
    for (bool isAtRest = true; !hasChanged || !isAtRest;) {
        std::this_thread::sleep_for(interval);
        Progress::report(&progress, 0);
        isAtRest = true;
        for (auto& [file, version] : m_versions) {
            const Version now = versionOf(file);
            isAtRest = std::exchange(version, now) == now && isAtRest;
        }
        hasChanged = hasChanged || !isAtRest;
    }
}

FileWatch::Version FileWatch::versionOf(const std::filesystem::path& file)
{
    std::error_code absent;
    return {std::filesystem::last_write_time(file, absent), std::filesystem::file_size(file, absent)};
}

} // namespace tileweld::cli
