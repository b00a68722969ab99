#include "FileWatch.h"

#include <thread>
#include <utility>

namespace tileweld::cli {

bool FileWatch::add(const std::vector<std::filesystem::path>& files)
{
    const std::size_t countBefore = m_stamps.size();
    for (const std::filesystem::path& file : files) {
        m_stamps.emplace(file, stampOf(file));
    }
    return m_stamps.size() > countBefore;
}

void FileWatch::waitForChange(Progress& progress)
{
    constexpr std::chrono::milliseconds interval(100);
    bool hasChanged = false;
    for (bool isAtRest = true; !hasChanged || !isAtRest;) {
        std::this_thread::sleep_for(interval);
        Progress::report(&progress, 0);
        isAtRest = true;
        for (auto& [file, stamp] : m_stamps) {
            const Stamp now = stampOf(file);
            isAtRest = std::exchange(stamp, now) == now && isAtRest;
        }
        hasChanged = hasChanged || !isAtRest;
    }
}

FileWatch::Stamp FileWatch::stampOf(const std::filesystem::path& file)
{
    std::error_code absent;
    return {std::filesystem::last_write_time(file, absent), std::filesystem::file_size(file, absent)};
}

} // namespace tileweld::cli
