#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace tileweld::bench {

template <typename Work>
double millisecondsOf(const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// `share` is from 0 to 1. Of no samples, 0.
inline double percentile(std::vector<double> samples, double share)
{
    std::ranges::sort(samples);
    return samples.empty()
               ? 0
               : samples[static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1))];
}

} // namespace tileweld::bench
