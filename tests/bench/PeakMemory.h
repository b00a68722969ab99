#pragma once

#include <QtGlobal>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <psapi.h>
#else
#include <sys/resource.h>
#endif

namespace tileweld {

/// Of this process, so far.
inline double peakMiB()
{
#ifdef Q_OS_WIN
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakWorkingSetSize) / (1024 * 1024);
#else
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    constexpr double unitsPerMiB = 1024 * 1024;
#else
    constexpr double unitsPerMiB = 1024;
#endif
    return static_cast<double>(usage.ru_maxrss) / unitsPerMiB;
#endif
}

} // namespace tileweld
