#include "cli/FileWatch.h"

#include <thread>
#include <utility>

namespace tileweld::cli {

bool FileWatch::add(const std::vector<std::filesystem::path>& files)
{
    const std::size_t countBefore = m_versions.size();
    for (const std::filesystem::path& file : files) {
        m_versions.emplace(file, FileVersion::of(file));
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
            const FileVersion now = FileVersion::of(file);
            isAtRest = std::exchange(version, now) == now && isAtRest;
        }
        hasChanged = hasChanged || !isAtRest;
    }
}

} // namespace tileweld::cli
