#include "tileweld/weld/trace/Loops.h"

namespace tileweld {

void sortLoops(std::span<Loop> loops, const Point* points)
{
    const auto byPoints = [points](const Loop& first, const Loop& second) {
        return isBefore(first, second, points);
    };
    if (std::ranges::is_sorted(loops, byPoints)) {
        return;
    }
    // With the first points at hand. It is a merge sort, which gains from their being nearly in order.
    using Keyed = std::pair<std::int64_t, Loop>;
    std::vector<Keyed> keyed(loops.size());
    std::ranges::transform(loops, keyed.begin(), [points](const Loop& loop) {
        return Keyed(points[loop.range.first].key(), loop);
    });
    std::ranges::stable_sort(keyed, [&](const Keyed& first, const Keyed& second) {
        return first.first != second.first ? first.first < second.first
                                           : byPoints(first.second, second.second);
    });
    std::ranges::transform(keyed, loops.begin(), &Keyed::second);
}

void LoopCutter::cutAtRepeats(Point* points, RingRange walk, std::span<const SharedPoint> shared,
                              std::uint32_t run, std::vector<Loop>& loops)
{
    // The points up to `kept` are the walk so far, less the loops that it has closed.
    m_cutPoints.clear();
    m_cutSizes.clear();
    std::uint32_t kept = walk.first;
    std::uint32_t read = walk.first;
    const auto keepUpTo = [&](std::uint32_t end) {
        while (read < end) {
            points[kept++] = points[read++];
        }
    };
    for (const auto [position, number] : shared) {
        keepUpTo(position);
        if (number >= m_lastPosition.size()) {
            m_lastPosition.resize(std::size_t{number} * 2 + 1);
        }
        std::uint32_t& earlier = m_lastPosition[number];
        if (earlier >= walk.first && earlier < kept && points[earlier] == points[position]) {
            m_cutPoints.insert(m_cutPoints.end(), points + earlier, points + kept);
            m_cutSizes.push_back(kept - earlier);
            kept = earlier;
        }
        earlier = kept;
    }
    keepUpTo(walk.first + walk.size);

    std::ranges::copy(m_cutPoints, points + kept);
    addLoop(points, {walk.first, kept - walk.first}, run, loops);
    for (const std::uint32_t size : m_cutSizes) {
        addLoop(points, {kept, size}, run, loops);
        kept += size;
    }
}

} // namespace tileweld
