#include "cli/FileWatch.h"

#include "cli/Console.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/ProjectFile.h"
#include <csignal>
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

void watchUntilStopped(const std::filesystem::path& subject,
                       const std::function<bool(FileWatch&, Progress&)>& run)
{
    static Progress progress;
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { progress.cancel(); });
    }
    FileWatch files;
    files.add({subject});
    printMessage("watching " + toUtf8(subject) + "; Ctrl+C stops");
    try {
        while (true) {
            if (run(files, progress)) {
                files.waitForChange(progress);
            }
        }
    } catch (const Cancelled&) {
        printMessage("stopped");
    }
}

std::vector<std::filesystem::path> settingsFilesAbove(std::filesystem::path map)
{
    std::vector<std::filesystem::path> files;
    while (map.has_relative_path()) {
        map = map.parent_path();
        files.push_back(map / settingsFileName);
    }
    return files;
}

} // namespace tileweld::cli
